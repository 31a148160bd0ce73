// Writes a drafted profile. An existing one gains lines and loses none, so that its edits and comments stay as typed.
import { isMap, isNode, isScalar, LineCounter } from 'yaml';
import { DocstitchError } from '../../model/errors.js';
import { PROFILE_VERSION } from '../../model/profile.js';
import { fold } from '../../text/labels.js';
import { parseProfile, profileDocument } from '../profile/parse.js';
import { draftOf } from './draft.js';
import type { Survey } from './survey.js';
import { Tally } from './tally.js';

export interface DiscoverOptions {
  /** The YAML of a profile to add to. Its edits and comments are kept. */
  existing?: string;
  /** Titles and labels seen less often are listed apart. 3 by default. */
  minCount?: number;
}

const INDENT = '  ';

const preamble = ({ files, reports }: Tally): string[] => [
  `# A docstitch profile, drafted from ${reports} reports in ${files} files. It works as it is. To improve it, rename`,
  '# types and keys, move synonyms into one list, and delete what you do not need.',
  '# A key’s type is text, date, number, quantity or choice; add "required: true" to one that must be there.',
  `version: ${PROFILE_VERSION}`,
];

/** Adds entries at the end of a section, which is made if there is none. */
function withEntries(lines: string[], section: string, entries: string[]): string[] {
  if (entries.length === 0) return lines;
  const counter = new LineCounter();
  const document = profileDocument(lines.join('\n'), counter);
  const root = isMap(document.contents) ? document.contents : undefined;
  const isSection = (key: unknown): boolean =>
    isScalar(key) && [section, section.slice(0, -1)].includes(fold(String(key.value)));
  const pair = root?.items.find(({ key }) => isSection(key));
  const map = isMap(pair?.value) ? pair.value : undefined;
  if (root?.flow || map?.flow) {
    // Lines cannot be added between braces, so that one map is written out anew.
    for (const each of [root, map]) if (each) each.flow = false;
    if (pair && map?.items.length === 0) root?.delete(pair.key);
    return withEntries(document.toString({ lineWidth: 0 }).trimEnd().split('\n'), section, entries);
  }
  const lineOf = (node: unknown, edge: 0 | 1): number =>
    counter.linePos(isNode(node) ? (node.range?.[edge] ?? 0) - edge : 0).line;
  const indentAt = (node: unknown): string => /^\s*/.exec(lines[lineOf(node, 0) - 1] ?? '')?.[0] ?? '';
  const outer = root ? indentAt(root.items[0]?.key).replace('\ufeff', '') : '';
  if (!pair) return [...lines, '', `${outer}${section}:`, ...entries.map((line) => outer + INDENT + line)];
  const indent = map ? indentAt(map.items[0].key) : outer + INDENT;
  const end = map ? lineOf(map, 1) : lineOf(pair.key, 0);
  return [...lines.slice(0, end), ...entries.map((line) => indent + line), ...lines.slice(end)];
}

/** The spellings in entries that were commented out. */
function declinedIn(text: string): string[] {
  const lists = [...text.matchAll(/^\s*#.*\b(?:labels|titles): *\[(.*?)\]/gm)];
  return lists.flatMap(([, list]) => list.split(','));
}

/** Drafts a profile, as commented YAML, from the surveys of a pile's files. */
export async function discover(
  surveys: Iterable<Survey> | AsyncIterable<Survey>,
  { existing = '', minCount = 3 }: DiscoverOptions = {},
): Promise<string> {
  if (!(minCount >= 1)) throw new DocstitchError('usage', 'the least count must be 1 or more');
  const profile = parseProfile(existing);
  const tally = new Tally();
  for await (const survey of surveys) tally.add(survey);
  const declined = new Set([...profile.ignore, ...declinedIn(existing)].map(fold));
  const { sections, rare } = draftOf(tally, { minCount, profile, declined });

  let lines = existing.trim() ? existing.trimEnd().split(/\r\n?|\n/) : preamble(tally);
  for (const [section, entries] of Object.entries(sections)) lines = withEntries(lines, section, entries);
  const unlisted = rare.filter((line) => !existing.includes(`#   ${line.slice(0, line.indexOf(': '))}: `));
  if (unlisted.length) {
    lines = [
      ...lines,
      '',
      `# Seen fewer than ${minCount} times, and left out:`,
      ...unlisted.map((line) => `#   ${line}`),
    ];
  }
  return [...lines, ''].join(existing.includes('\r\n') ? '\r\n' : '\n');
}
