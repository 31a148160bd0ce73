// The page's own style sheets, and which of their declarations apply to an element.
import type { Attributes } from '../container/xml.js';
import { matches, type Selector, type Subject, selectorOf } from './selectors.js';

export type Declarations = Record<string, string | undefined>;

interface Rule {
  selector: Selector;
  declarations: Declarations;
  order: number;
}

/** For <font size>, from 1. */
const FONT_SIZES = [7.5, 10, 12, 13.5, 18, 24, 36];
const ALWAYS = /^\s*(?:@media\s+)?(?:only\s+)?(?:all|screen)\s*(?:,[^()]*)?$|^\s*@layer/i;
/** What a rule that may or may not apply does to a property: it can make text visible, but never hide it. */
const DOUBTED: Declarations = {
  color: 'unknown',
  '-webkit-text-fill-color': 'unknown',
  'background-color': 'unknown',
  opacity: '1',
  display: 'unknown',
  visibility: 'visible',
};
const HIDING_VALUE = /^(?:0|none|hidden)$/;
const PSEUDO_ELEMENT = /::|:before|:after/;
const GENERATED_BOX = /^(.*?)::?(before|after)$/;

function declarationsOf(text: string): Declarations {
  const declarations: Declarations = {};
  for (const declaration of text.toLowerCase().split(';')) {
    const [written, value] = declaration.split(':');
    const name = written.trim();
    if (!value) continue;
    declarations[name] = value.replace('!important', '').trim();
    // A shorthand overrides its longhands in earlier rules.
    if (name === 'background') declarations['background-color'] = declarations[name];
    if (name === 'text-decoration') declarations['text-decoration-line'] = declarations[name];
    if (name === 'font') declarations['font-size'] = /(?:^|\s)(0|[\d.]+[a-z%]+)(?=[\s/])/.exec(value)?.[1];
  }
  return declarations;
}

/** The old attributes that stand for a style. */
function presentationOf(
  tag: string,
  { align, bgcolor, background, color, text, hidden, size, face }: Attributes,
): Declarations {
  const declarations: Declarations = {};
  const textColor = tag === 'font' ? color : tag === 'body' ? text : undefined;
  if (align && tag !== 'table') declarations['text-align'] = align.toLowerCase();
  if (bgcolor) declarations['background-color'] = bgcolor.toLowerCase();
  if (background) declarations['background-image'] = 'url';
  if (textColor) declarations.color = textColor.toLowerCase();
  if (hidden !== undefined) declarations.display = 'none';
  if (tag === 'font' && face) declarations['font-family'] = face;
  if (tag === 'font' && size)
    declarations['font-size'] = `${FONT_SIZES[Number(size) + (/^[+-]/.test(size) ? 2 : -1)]}pt`;
  return declarations;
}

/** Of an element's ::before or ::after, only the background bears on the element's own text. */
function doubted(declarations: Declarations, selector: string): Declarations {
  const result: Declarations = {};
  for (const name of PSEUDO_ELEMENT.test(selector) ? ['background-color'] : Object.keys(DOUBTED))
    if (!HIDING_VALUE.test(declarations[name] ?? 'none')) result[name] = DOUBTED[name];
  if (!PSEUDO_ELEMENT.test(selector))
    for (const name of Object.keys(declarations)) if (name.startsWith('--')) result[name] = 'unknown';
  if (declarations['background-image']) result['background-color'] = 'unknown';
  return result;
}

/** The declarations of an element's ::before or ::after, which stand among its own as `after:color`. Nothing if it has no such box. */
export function declarationsOfPseudo(all: Declarations, pseudo: 'before' | 'after'): Declarations | undefined {
  if ((all[`${pseudo}:content`] ?? 'none') === 'none') return undefined;
  const own = Object.entries(all).filter(([name]) => name.startsWith(`${pseudo}:`));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(pseudo.length + 1), value]));
}

export class StyleSheet {
  /** Whether the page has styles in other files, which may put any colour behind its text. */
  isIncomplete = false;
  private readonly rules = new Map<string, Rule[]>();
  private count = 0;

  /** `media` is the condition on the whole sheet, if it has one. */
  add(css: string, media = 'all'): void {
    this.isIncomplete ||= css.includes('@import');
    const blocks: { prelude: string; isCertain: boolean }[] = [
      { prelude: '@', isCertain: ALWAYS.test(media || 'all') },
    ];
    let text = '';
    for (const piece of css.replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, '').split(/([{}])/)) {
      const { prelude, isCertain } = blocks[blocks.length - 1];
      if (piece === '{') {
        const own = text.slice(text.lastIndexOf(';') + 1).trim();
        blocks.push({
          prelude: own,
          isCertain: isCertain && prelude[0] === '@' && (own[0] !== '@' || ALWAYS.test(own)),
        });
      } else if (piece === '}' && blocks.length > 1) {
        if (prelude[0] !== '@') this.addRule(prelude, declarationsOf(text), isCertain);
        blocks.pop();
      } else text = piece;
    }
  }

  /** What applies to an element, in the order of the cascade. */
  of(subject: Subject): Declarations {
    const { tag, classes, attributes } = subject;
    const declarations = presentationOf(tag, attributes);
    if (this.count > 0) {
      const keys = new Set(['*', tag, `#${attributes.id}`, ...classes.map((name) => `.${name}`)]);
      const rules = [...keys].flatMap(
        (key) => this.rules.get(key)?.filter((rule) => matches(rule.selector, subject)) ?? [],
      );
      rules.sort((a, b) => a.selector.specificity - b.selector.specificity || a.order - b.order);
      for (const rule of rules) Object.assign(declarations, rule.declarations);
    }
    if (attributes.hidden !== undefined) declarations.display = 'none';
    return Object.assign(declarations, attributes.style && declarationsOf(attributes.style));
  }

  private addRule(selectors: string, stated: Declarations, isCertain: boolean): void {
    for (const written of selectors.replace(/\([^()]*(?:\([^()]*\)[^()]*)*\)/g, '').split(',')) {
      const selector = selectorOf(written);
      const declarations = isCertain && selector.isExact ? stated : doubted(stated, written);
      if (written.trim()) this.keep(selector, declarations);
      const [, owner, pseudo] = GENERATED_BOX.exec(written.trim()) ?? [];
      const ofOwner = pseudo && isCertain ? selectorOf(owner || '*') : undefined;
      if (ofOwner?.isExact)
        this.keep(
          ofOwner,
          Object.fromEntries(Object.entries(stated).map(([name, value]) => [`${pseudo}:${name}`, value])),
        );
    }
  }

  private keep(selector: Selector, declarations: Declarations): void {
    if (Object.keys(declarations).length === 0) return;
    const rule = { selector, declarations, order: this.count++ };
    if (!this.rules.get(selector.key)?.push(rule)) this.rules.set(selector.key, [rule]);
  }
}
