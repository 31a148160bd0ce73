// Rewrites a few idioms into plain forms that do the same, in the code that runs for every line of a page.
// A conversion is over before V8 has optimized most of that code. Until then `for…of` and `[a, b] =` go through
// iterator objects, and their bulky bytecode keeps the optimizer busy; and Node 20 gives each `{ ...a, b }` a hidden
// class of its own. The one difference: a loop that is left early does not close a generator, so none of these files
// may count on a generator's `finally`.
import { readFileSync } from 'node:fs';
import { parseAst } from 'vite';

/** V8's own takes five times as long. */
export const FLAT_MAP = `function $flatMap(items, map) {
  const all = [];
  for (let i = 0; i < items.length; i++) {
    if (items[i] === undefined && !(i in items)) continue;
    const part = map ? map(items[i], i, items) : items[i];
    if (!Array.isArray(part)) all.push(part);
    else for (let k = 0; k < part.length; k++) if (part[k] !== undefined || k in part) all.push(part[k]);
  }
  return all;
}`;

export const HOT_FILES = /src[\\/](?:clean|model|read[\\/]pdf|write[\\/]markdown)[\\/].*\.ts$/;

const childrenOf = (node) =>
  Object.values(node)
    .flat()
    .filter((value) => typeof value?.type === 'string')
    .sort((a, b) => a.start - b.start || b.end - a.end);

const isSimple = (item) => !['RestElement', 'AssignmentPattern', 'SpreadElement'].includes(item?.type);

/** `value` is code. Anything but an array is still taken apart by its iterator. */
function declarators(pattern, value, print) {
  if (pattern.type !== 'ArrayPattern' || !pattern.elements.every(isSimple)) return `${print(pattern)} = ${value}`;
  const [source, array] = [`$source${pattern.start}`, `$array${pattern.start}`];
  const slots = `[${pattern.elements.map((_, i) => `$${i}`)}]`;
  return [
    `${source} = ${value}`,
    `${array} = Array.isArray(${source}) ? ${source} : ((${slots}) => ${slots})(${source})`,
    ...pattern.elements.flatMap((element, i) => (element ? declarators(element, `${array}[${i}]`, print) : [])),
  ].join(', ');
}

/** By type of node: its plain form, if it has one. */
const REWRITES = {
  ForOfStatement({ left, right, body, start, await: waits }, print) {
    if (waits || left.type !== 'VariableDeclaration') return undefined;
    const [items, iterator, at, item] = ['items', 'iterator', 'at', 'item'].map((name) => `$${name}${start}`);
    return `for (var ${items} = (${print(right)}), ${at} = 0, ${item},
      ${iterator} = Array.isArray(${items}) ? undefined : ${items}[Symbol.iterator](); ; ) {
      if (${iterator} === undefined) { if (${at} >= ${items}.length) break; ${item} = ${items}[${at}++]; }
      else { ${item} = ${iterator}.next(); if (${item}.done) break; ${item} = ${item}.value; }
      ${left.kind} ${declarators(left.declarations[0].id, item, print)};
      ${print(body)}
    }`;
  },
  VariableDeclarator({ id, init }, print) {
    if (id.type !== 'ArrayPattern' || !init) return undefined;
    const values = init.type === 'ArrayExpression' ? init.elements : [];
    const isPaired =
      values.length === id.elements.length && [...values, ...id.elements].every((item) => item && isSimple(item));
    if (!isPaired) return declarators(id, `(${print(init)})`, print);
    return id.elements.map((element, i) => declarators(element, `(${print(values[i])})`, print)).join(', ');
  },
  CallExpression({ callee, arguments: given, optional }, print) {
    const method = callee.type === 'MemberExpression' && !callee.computed ? callee.property.name : '';
    if (method !== ['flat', 'flatMap'][given.length] || optional || print(callee).includes('?.')) return undefined;
    return `$flatMap(${[callee.object, ...given].map(print).join(', ')})`;
  },
  ObjectExpression({ properties }, print) {
    if (properties.length < 2 || properties[0].type !== 'SpreadElement') return undefined;
    // Only a spread that comes first is cloned in the slow way.
    return `{ ...null, ${properties.map(print).join(', ')} }`;
  },
};

export function inPlainForms(source) {
  function print(node) {
    const rewritten = REWRITES[node.type]?.(node, print);
    if (rewritten) return rewritten;
    let text = '';
    let at = node.start;
    for (const child of childrenOf(node)) {
      // The key and the value of a shorthand property are one piece of text.
      if (child.start < at) continue;
      text += source.slice(at, child.start) + print(child);
      at = child.end;
    }
    return text + source.slice(at, node.end);
  }
  return print(parseAst(source, { lang: 'ts' }));
}

const done = new Map();

/** For esbuild. */
export const plainForms = {
  name: 'plain-forms',
  setup(bundler) {
    bundler.onLoad({ filter: HOT_FILES }, ({ path }) => {
      if (path.includes('node_modules')) return undefined;
      if (!done.has(path)) done.set(path, inPlainForms(readFileSync(path, 'utf8')));
      return { contents: `import { $flatMap } from 'plain:flat-map'; ${done.get(path)}`, loader: 'ts' };
    });
    bundler.onResolve({ filter: /^plain:flat-map$/ }, ({ path }) => ({ path, namespace: 'plain' }));
    bundler.onLoad({ filter: /./, namespace: 'plain' }, () => ({ contents: `export ${FLAT_MAP}` }));
  },
};
