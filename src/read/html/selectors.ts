// CSS selectors of tags, classes, ids and attributes, joined as ancestors or parents.
import type { Attributes } from '../container/xml.js';

/** An open element. */
export interface Subject {
  tag: string;
  attributes: Attributes;
  classes: string[];
  parent?: Subject;
}

/** A selector by which to find an element, such as `div.note`. */
export const nameOf = ({ tag, attributes: { id }, classes: [first] }: Subject): string =>
  tag + (id ? `#${id}` : first ? `.${first}` : '');

type Test = (subject: Subject) => boolean;

export interface Selector {
  /** The id, class or tag that a matching element must have, as `#a`, `.a` or `a`; else `*`. */
  key: string;
  specificity: number;
  /** False if it has parts that are not tested, such as :hover or a sibling. It then matches more than it should. */
  isExact: boolean;
  /** From the right. In each chain, a test is of the parent of the one before; between chains, of any ancestor. */
  chains: Test[][];
}

const TOKEN = /\s*[>+~]\s*|\s+|\[[^\]]*\]|::?[\w-]+|[.#]?(?:\\.|[^\s.#:[>+~\\])+/g;
const ATTRIBUTE = /^\[\s*([\w-]+)\s*(?:=\s*["']?([^"'\]]*)["']?\s*)?\]$/;
const SPECIFICITY = { id: 10_000, class: 100, tag: 1 };

/** Nothing for a part that cannot be tested. */
function testOf(token: string): Test | undefined {
  const name = token.slice(1).replaceAll('\\', '');
  if (token === '*') return () => true;
  if (token === ':root') return ({ tag }) => tag === 'html';
  if (token[0] === '.') return ({ classes }) => classes.includes(name);
  if (token[0] === '#') return ({ attributes }) => attributes.id === name;
  if (token[0] === ':') return undefined;
  if (token[0] !== '[') return ({ tag }) => tag === token.toLowerCase();
  const [, attribute, value] = ATTRIBUTE.exec(token) ?? [];
  if (!attribute) return undefined;
  return ({ attributes }) => (value === undefined ? attribute in attributes : attributes[attribute] === value);
}

/** `written` has no arguments in brackets, as :not(a) would. */
export function selectorOf(written: string): Selector {
  const selector: Selector = { key: '*', specificity: 0, isExact: true, chains: [] };
  let compounds: Test[][][] = [[[]]];
  for (const [token] of written.trim().matchAll(TOKEN)) {
    const combinator = /^[\s>+~]/.test(token) ? token.trim() : undefined;
    if (combinator !== undefined) {
      selector.key = '*';
      if (combinator === '>') compounds[0].unshift([]);
      else if (combinator === '') compounds.unshift([[]]);
      else [compounds, selector.isExact] = [[[[]]], false];
      continue;
    }
    const test = testOf(token);
    if (test) compounds[0][0].push(test);
    else selector.isExact = false;
    const kind = token[0] === '#' ? 'id' : '.[:'.includes(token[0]) ? 'class' : 'tag';
    if (token !== '*') selector.specificity += SPECIFICITY[kind];
    if (!'[:'.includes(token[0])) selector.key = kind === 'tag' ? token.toLowerCase() : token.replaceAll('\\', '');
  }
  selector.chains = compounds.map((chain) => chain.map((tests) => (subject) => tests.every((test) => test(subject))));
  return selector;
}

/** The outermost element of a chain that matches from `subject` upward. */
function endOfChain(chain: Test[], subject: Subject): Subject | undefined {
  let element: Subject | undefined = subject;
  for (const [index, test] of chain.entries()) {
    if (index > 0) element = element.parent;
    if (!element || !test(element)) return undefined;
  }
  return element;
}

export function matches({ chains }: Selector, subject: Subject): boolean {
  let reached = endOfChain(chains[0], subject);
  for (let index = 1; reached && index < chains.length; index++) {
    let ancestor: Subject | undefined = reached.parent;
    for (reached = undefined; ancestor && !reached; ancestor = ancestor.parent)
      reached = endOfChain(chains[index], ancestor);
  }
  return reached !== undefined;
}
