// Finds the files that a typed name stands for: with or without folder and extension, in any letter case.
import { groupBy } from '../../model/numbers.js';

const EXTENSION = /\.[a-z][a-z\d]{1,4}$/;

const stepsOf = (name: string): string[] =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^["']|["']$/g, '')
    .split(/[/\\]/)
    .map((step) => step.replace(/\s+/g, ' ').trim())
    .filter((step) => step !== '' && step !== '.');

/** A file's name without its extension, and without the leading zeros that a spreadsheet drops from 007. */
const stemOf = (base: string): string => base.replace(EXTENSION, '').replace(/^0+(?=\d+$)/, '');

/** Gives the files that fit a name best: several if it does not tell them apart, and none if no file fits. */
export function fileFinderOf(files: readonly string[]): (typed: string) => string[] {
  const all = new Set(files);
  const entries = files.map((file) => ({ file, steps: stepsOf(file) }));
  const byBase = groupBy(entries, ({ steps }) => steps.at(-1));
  const byStem = groupBy(entries, ({ steps }) => stemOf(steps.at(-1) ?? ''));
  return (typed) => {
    if (all.has(typed)) return [typed];
    const wanted = stepsOf(typed);
    const base = wanted.at(-1) ?? '';
    const named = byBase.get(base) ?? byStem.get(base) ?? byStem.get(stemOf(base)) ?? [];
    const shared = named.map(({ steps }) => {
      let folders = 0;
      while (folders + 2 <= steps.length && steps.at(-2 - folders) === wanted.at(-2 - folders)) folders++;
      return folders;
    });
    const most = shared.reduce((a, b) => Math.max(a, b), 0);
    return named.filter((_, i) => shared[i] === most).map(({ file }) => file);
  };
}
