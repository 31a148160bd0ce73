import { MAX_DEPTH } from '../engine.js';
import { asDict, type Dict, type Value } from './file/objects.js';

const MAX_TERMS = MAX_DEPTH * 4;

/** Optional content, as a viewer first shows it. */
export class Layers {
  private readonly off = new Set<Value>();

  constructor(catalog: Dict | undefined) {
    const properties = catalog?.dict('OCProperties');
    const view = properties?.dict('D');
    if (!properties || !view) return;
    if (view.name('BaseState') === 'OFF') for (const layer of properties.list('OCGs')) this.off.add(layer);
    for (const layer of view.list('ON')) this.off.delete(layer);
    for (const layer of view.list('OFF')) this.off.add(layer);
    for (const layer of properties.list('OCGs')) {
      if (asDict(layer)?.dict('Usage')?.dict('View')?.name('ViewState') === 'OFF') this.off.add(layer);
    }
  }

  hiddenNames(): Set<string> {
    return new Set(Array.from(this.off, (layer) => asDict(layer)?.text('Name') ?? ''));
  }

  /** `dict` is a layer, or a condition on several. */
  isHidden(dict: Dict | undefined): boolean {
    if (!dict) return false;
    if (dict.name('Type') !== 'OCMD') return this.off.has(dict);
    let terms = 0;
    const holds = (term: Value): boolean => {
      if (!Array.isArray(term) || ++terms > MAX_TERMS) return !this.off.has(term);
      const [operator, ...operands] = term.map((item) => dict.file.resolve(item));
      if (operator === 'Not') return !holds(operands[0]);
      return operator === 'And' ? operands.every(holds) : operands.some(holds);
    };
    if (dict.entries.has('VE')) return !holds(dict.get('VE'));
    const policy = dict.name('P') || 'AnyOn';
    const met = dict.list('OCGs').map((layer) => holds(layer) === policy.endsWith('On'));
    return met.length > 0 && (policy.startsWith('All') ? met.includes(false) : !met.includes(true));
  }
}
