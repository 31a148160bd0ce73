// XML as a stream of events, for large parts, and as a tree, for small ones. A DTD's entities are never expanded.
import { TextDecoder } from 'node:util';
import { Parser } from 'htmlparser2';
import { DocstitchError } from '../../model/errors.js';
import { decoderFor, encodingOfMark } from './encoding.js';

const DEEPEST_NESTING = 1000;

export type Attributes = Record<string, string | undefined>;

/** Names are as written, with their prefixes. Text may come in several pieces. Every element opened is closed. */
export interface XmlHandler {
  open(name: string, attributes: Attributes): void;
  text(text: string): void;
  close(name: string): void;
}

export interface XmlElement {
  /** As written, such as `w:p`. */
  name: string;
  /** Without its prefix. */
  local: string;
  attributes: Attributes;
  children: (XmlElement | string)[];
}

export function localName(name: string): string {
  const colon = name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}

interface XmlParser {
  write(text: string): void;
  /** Says whether the XML was whole, with every element closed. */
  end(): boolean;
}

function parserFor(handler: XmlHandler): XmlParser {
  let depth = 0;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > DEEPEST_NESTING) {
          throw new DocstitchError('limit-exceeded', `its XML is nested more than ${DEEPEST_NESTING} deep`);
        }
        handler.open(name, attributes);
      },
      ontext: (text) => handler.text(text),
      onclosetag(name) {
        // A tag that the end of the data cuts short is closed without having been opened.
        if (depth === 0) return;
        depth--;
        handler.close(name);
      },
    },
    { xmlMode: true },
  );
  return {
    write: (text) => parser.write(text),
    end() {
      const isWhole = depth === 0;
      parser.end();
      return isWhole;
    },
  };
}

function decoderOfXml(start: Uint8Array): TextDecoder {
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(new TextDecoder().decode(start.subarray(0, 100)));
  return decoderFor(encodingOfMark(start) ?? declared?.[1] ?? 'utf-8');
}

/** Whole elements in their commonest spelling, which a pattern reads several times faster than the parser. */
export interface Shortcut {
  /** Global. */
  pattern: RegExp;
  take(match: RegExpMatchArray): void;
}

/** Says whether the XML was whole. */
export async function streamXml(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  handler: XmlHandler,
  shortcut?: Shortcut,
): Promise<boolean> {
  const parser = parserFor(handler);
  let decoder: TextDecoder | undefined;
  let isPlain = true;
  for await (const chunk of chunks) {
    decoder ??= decoderOfXml(chunk);
    const text = decoder.decode(chunk, { stream: true });
    let done = 0;
    // In a comment or CDATA, what looks like an element is none.
    isPlain &&= !text.includes('<!');
    for (const match of shortcut && isPlain ? text.matchAll(shortcut.pattern) : []) {
      if (match.index > done) parser.write(text.slice(done, match.index));
      shortcut?.take(match);
      done = match.index + match[0].length;
    }
    parser.write(text.slice(done));
  }
  return parser.end();
}

export const elementNamed = (
  name: string,
  attributes: Attributes = {},
  children: XmlElement['children'] = [],
): XmlElement => ({ name, local: localName(name), attributes, children });

/**
 * A handler that builds a tree of each outermost element that `wanted` accepts, and hands it over when it closes.
 * What stands outside those goes to `rest`. So a long part is read one paragraph or row at a time.
 */
export function subtrees(
  wanted: (name: string) => boolean,
  take: (element: XmlElement) => void,
  rest: Partial<XmlHandler> = {},
): XmlHandler {
  const open: XmlElement[] = [];
  return {
    open(name, attributes) {
      if (open.length === 0 && !wanted(name)) return rest.open?.(name, attributes);
      const element = elementNamed(name, attributes);
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    text(text) {
      if (open.length === 0) return rest.text?.(text);
      const { children } = open[open.length - 1];
      if (typeof children.at(-1) === 'string') children[children.length - 1] += text;
      else children.push(text);
    },
    close(name) {
      const element = open.pop();
      if (!element) rest.close?.(name);
      else if (open.length === 0) take(element);
    },
  };
}

/** The root element. A missing or empty part gives one with no name and no children. */
export function parseXml(bytes: Uint8Array | undefined, ifCutShort?: () => void): XmlElement {
  const roots: XmlElement[] = [];
  const handler = subtrees(
    () => true,
    (root) => roots.push(root),
  );
  const parser = parserFor(handler);
  if (bytes) parser.write(decoderOfXml(bytes).decode(bytes));
  if (!parser.end()) ifCutShort?.();
  return roots[0] ?? elementNamed('');
}

/** Gives a handler the events of a tree. */
export function walkXml(element: XmlElement, handler: XmlHandler): void {
  handler.open(element.name, element.attributes);
  for (const child of element.children) {
    if (typeof child === 'string') handler.text(child);
    else walkXml(child, handler);
  }
  handler.close(element.name);
}

/** The child elements, or those of one local name. */
export function childrenOf(parent: XmlElement | undefined, local?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child): child is XmlElement => typeof child !== 'string' && (local === undefined || child.local === local),
  );
}

/** Follows a path of local names, taking the first child that matches at each step. */
export function childOf(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  let element = parent;
  for (const local of path) {
    element = element?.children.find(
      (child): child is XmlElement => typeof child !== 'string' && child.local === local,
    );
  }
  return element;
}

/** The outermost elements of a local name, at any depth, in document order. */
export function descendantsOf(parent: XmlElement | undefined, local: string, found: XmlElement[] = []): XmlElement[] {
  for (const child of childrenOf(parent)) {
    if (child.local === local) found.push(child);
    else descendantsOf(child, local, found);
  }
  return found;
}

/** The value of an attribute that has a prefix, whichever that is: `r:id` for `id`. */
export function prefixedAttribute(attributes: Attributes | undefined, local: string): string | undefined {
  for (const name in attributes) if (name.endsWith(`:${local}`)) return attributes[name];
  return undefined;
}

export function textOf(node: XmlElement | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textOf).join('') ?? '');
}
