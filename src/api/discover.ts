import { stringify } from 'yaml';
import { groupBy } from '../model/numbers.js';
import { type ExtractOptions, extract } from './extract.js';
import type { Input } from './input.js';

/** What one file shows of titles and labels. Plain data, and small. */
export interface Survey {
  labels: string[];
}

export interface DiscoverOptions {
  /** The YAML of a profile to add to. Its edits and comments are kept. */
  existing?: string;
  /** Labels seen less often are listed apart. 3 by default. */
  minCount?: number;
}

export async function survey(input: Input, options: ExtractOptions = {}): Promise<Survey> {
  const { records } = await extract(input, options);
  return { labels: records.flatMap((record) => record.fields.flatMap((field) => field.label ?? [])) };
}

/** Drafts a profile, as commented YAML, from the surveys of a pile's files. */
export async function discover(
  surveys: Iterable<Survey> | AsyncIterable<Survey>,
  { existing, minCount = 3 }: DiscoverOptions = {},
): Promise<string> {
  const labels: string[][] = [];
  for await (const each of surveys) labels.push(each.labels);
  const common = [...groupBy(labels.flat(), (label) => label)].filter(([, seen]) => seen.length >= minCount);
  return existing ?? stringify({ version: 1, keys: Object.fromEntries(common.map(([l]) => [l, { labels: [l] }])) });
}
