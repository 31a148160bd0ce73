// Writes a drafted profile. An existing one gains lines and loses none, so that its edits and comments stay as typed.

import { DocstitchError } from '../../model/errors.js';
import { PROFILE_VERSION } from '../../model/profile.js';
import { fold } from '../../text/labels.js';
import { appendToSection } from '../profile/edit.js';
import { parseProfile } from '../profile/parse.js';
import { DEFAULT_MIN_COUNT, draftOf } from './draft.js';
import type { Survey } from './survey.js';
import { Tally } from './tally.js';

export interface DiscoverOptions {
  /** The YAML of a profile to add to. Its edits and comments are kept. */
  existing?: string;
  /** Titles and labels in fewer reports are listed apart. By default 3, and in a large pile a share of the reports. */
  minCount?: number;
}

const preamble = ({ files, reports }: Tally): string[] => [
  `# A docstitch profile, drafted from ${reports} reports in ${files} files. It works as it is. To improve it, rename`,
  '# types and keys, move synonyms into one list, and delete what you do not need.',
  '# A key’s type is text, date, number, quantity or choice; add "required: true" to one that must be there.',
  `version: ${PROFILE_VERSION}`,
];

/** The spellings in entries that were commented out. */
function declinedIn(text: string): string[] {
  const lists = [...text.matchAll(/^\s*#.*\b(?:labels|titles): *\[(.*?)\]/gm)];
  return lists.flatMap(([, list]) => list.split(','));
}

/** Drafts a profile, as commented YAML, from the surveys of a pile's files. */
export async function discover(
  surveys: Iterable<Survey> | AsyncIterable<Survey>,
  { existing = '', minCount }: DiscoverOptions = {},
): Promise<string> {
  if (minCount !== undefined && !(minCount >= 1))
    throw new DocstitchError('usage', 'the least count must be 1 or more');
  const profile = parseProfile(existing);
  const tally = new Tally();
  for await (const survey of surveys) tally.add(survey);
  const declined = new Set([...profile.ignore, ...declinedIn(existing)].map(fold));
  const { sections, omitted } = draftOf(tally, { minCount, profile, declined });

  let lines = existing.trim() ? existing.trimEnd().split(/\r\n?|\n/) : preamble(tally);
  for (const [section, entries] of Object.entries(sections)) lines = appendToSection(lines, section, entries);
  const headings = {
    rare: `Seen fewer than ${minCount ?? DEFAULT_MIN_COUNT} times${minCount ? '' : ' or in few of the reports'}`,
    empty: 'Always empty',
    constant: 'Always the same passage',
    repeated: 'With many values in each report',
  };
  for (const [omission, all] of omitted) {
    const unlisted = all.filter((line) => !existing.includes(`#   ${line.slice(0, line.indexOf(': '))}: `));
    if (unlisted.length)
      lines = [...lines, '', `# ${headings[omission]}, and left out:`, ...unlisted.map((line) => `#   ${line}`)];
  }
  return [...lines, ''].join(existing.includes('\r\n') ? '\r\n' : '\n');
}
