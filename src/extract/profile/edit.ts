// Edits a profile's YAML line by line, so that what does not change keeps its spelling and comments.
import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isNode, isScalar, LineCounter, Scalar, visit, type YAMLMap } from 'yaml';
import { PROFILE_VERSION } from '../../model/profile.js';
import { comparable } from '../../model/text.js';
import { parseProfile, profileDocument } from './parse.js';

type Data = Record<string, unknown>;

/** An entry of a block map, as indexes of lines: its comments begin at `first`, its key is at `key`, and `end` is past it. */
interface Entry {
  name: string;
  first: number;
  key: number;
  end: number;
  value: unknown;
}

const SECTIONS = ['reports', 'keys', 'columns'];
const INDENT = '  ';
/** Unquoted, these would be read as the punctuation of a Chinese keyboard. */
const NEEDS_QUOTES = /[，、：“”:]/;

const isData = (value: unknown): value is Data => typeof value === 'object' && value !== null && !Array.isArray(value);
const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
const indentOf = (line: string): string => /^[^\S\ufeff]*/.exec(line)?.[0] ?? '';

/** Without what is default, and with every scalar as text, as a profile's YAML is read. */
function withoutDefaults(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutDefaults);
  if (!isData(value)) return String(value);
  const isDefault = ([name, option]: [string, unknown]): boolean =>
    option === undefined || option === false || isEmpty(option) || (name === 'type' && option === 'text');
  const given = Object.entries(value).filter((entry) => !isDefault(entry));
  return Object.fromEntries(given.map(([name, option]) => [name, withoutDefaults(option)]));
}

function inOneLine(value: unknown): string {
  // Within a list, a lone text is quoted as it must be anywhere.
  const document = new Document([withoutDefaults(value)], { schema: 'failsafe', flow: true });
  visit(document, {
    Scalar(_, scalar) {
      if (NEEDS_QUOTES.test(`${scalar.value}`) || /\n/.test(`${scalar.value}`)) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document
    .toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true })
    .trim()
    .slice(1, -1);
}

/** One line of YAML that gives `name` the value. */
export const entryLine = (name: string, value: unknown): string => `${inOneLine(name)}: ${inOneLine(value)}`;

function entriesOf(map: YAMLMap, lines: string[], counter: LineCounter, limit: number, floor: number): Entry[] {
  const keyLines = map.items.map(({ key }) => counter.linePos(isNode(key) ? (key.range?.[0] ?? 0) : 0).line - 1);
  let first = floor;
  return map.items.map(({ key, value }, i) => {
    let end = keyLines[i + 1] ?? limit;
    while (end > keyLines[i] + 1 && /^\s*(?:#|$|\.\.\.$)/.test(lines[end - 1])) end--;
    const entry = { name: String(isScalar(key) ? key.value : key), first, key: keyLines[i], end, value };
    first = end;
    return entry;
  });
}

/** Finds a top-level option, in any spelling, and its own entries. A map in braces is first written out in lines. */
function locate(lines: string[], name: string): { lines: string[]; indent: string; option?: Entry; entries: Entry[] } {
  const counter = new LineCounter();
  const document = profileDocument(lines.join('\n'), counter);
  const root = document.contents;
  if (!isMap(root)) return { lines, indent: '', entries: [] };
  const spellings = [name, name.replace(/s$/, '')].map(comparable);
  const options = entriesOf(root, lines, counter, lines.length, 0);
  const option = options.find((each) => spellings.includes(comparable(each.name)));
  const map = SECTIONS.includes(name) && isMap(option?.value) ? option.value : undefined;
  if (root.flow || map?.flow) {
    for (const each of [root, map]) if (each) each.flow = false;
    if (option && map?.items.length === 0) root.delete(option.name);
    const opened = root.items.length ? document.toString({ lineWidth: 0, flowCollectionPadding: false }) : '';
    return locate(opened.trimEnd().split('\n'), name);
  }
  const entries = option && map ? entriesOf(map, lines, counter, option.end, option.key + 1) : [];
  return { lines, indent: indentOf(lines[options[0].key]), option, entries };
}

/** Replaces a section's lines by what `write` makes of its entries. A section that is missing is added at the end. */
function withSection(
  text: string[],
  section: string,
  write: (entries: Entry[], lines: string[], indent: string) => string[],
): string[] {
  const { lines, indent, option, entries } = locate(text, section);
  const written = write(entries, lines, entries.length ? indentOf(lines[entries[0].key]) : indent + INDENT);
  if (!option) return [...lines, '', `${indent}${section}:`, ...written];
  return [...lines.slice(0, option.key + 1), ...written, ...lines.slice(option.end)];
}

/** Adds lines, given without their indent, at the end of a section. */
export function appendToSection(text: string[], section: string, added: string[]): string[] {
  if (added.length === 0) return text;
  return withSection(text, section, (entries, lines, indent) => [
    ...entries.flatMap(({ first, end }) => lines.slice(first, end)),
    ...added.map((line) => indent + line),
  ]);
}

function rewriteSection(text: string[], section: string, before: Data, after: Data): string[] {
  return withSection(text, section, (entries, lines, indent) =>
    Object.entries(after).flatMap(([name, rule]) => {
      const old = entries.find((entry) => entry.name === name);
      if (old && isDeepStrictEqual(before[name], rule)) return lines.slice(old.first, old.end);
      return [...(old ? lines.slice(old.first, old.key) : []), indent + entryLine(name, rule)];
    }),
  );
}

function rewriteOption(text: string[], name: string, value: unknown): string[] {
  const { lines, indent, option } = locate(text, name);
  const line = indent + entryLine(name, value);
  return option ? [...lines.slice(0, option.key), line, ...lines.slice(option.end)] : [...lines, line];
}

/** Puts `lines` in the place of a top-level option, or at the end. */
export function replaceOption(yaml: string, name: string, lines: string[]): string {
  const { lines: old, indent, option } = locate(yaml.trimEnd().split(/\r\n?|\n/), name);
  const [before, after] = option ? [old.slice(0, option.key), old.slice(option.end)] : [[...old, ''], []];
  return [...before, ...lines.map((line) => indent + line), ...after, ''].join(yaml.includes('\r\n') ? '\r\n' : '\n');
}

function rewrite(yaml: string, after: Data): string {
  const before: Data = JSON.parse(JSON.stringify(parseProfile(yaml)));
  let lines = yaml.trim() ? yaml.trimEnd().split(/\r\n?|\n/) : [`version: ${PROFILE_VERSION}`];
  for (const [name, value] of Object.entries(after)) {
    if (JSON.stringify(before[name]) === JSON.stringify(value)) continue;
    lines =
      SECTIONS.includes(name) && isData(value)
        ? rewriteSection(lines, name, before[name] as Data, value)
        : rewriteOption(lines, name, value);
  }
  return [...lines, ''].join(yaml.includes('\r\n') ? '\r\n' : '\n');
}

/** Writes the options of `profile` into its YAML. Only those that differ get new lines. */
export function rewriteProfile(yaml: string, profile: Data): string {
  try {
    const text = rewrite(yaml, profile);
    profileDocument(text).toJS();
    return text;
  } catch {
    // An alias has lost its anchor with the entry that changed, so all is written anew.
    return rewrite('', profile);
  }
}
