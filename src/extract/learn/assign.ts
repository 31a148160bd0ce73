// Gives each example its report.
import type { Source } from '../../model/blocks.js';
import type { Example } from '../../model/learned.js';
import { countOf, groupBy } from '../../model/numbers.js';
import { makeWarning, type Warning } from '../../model/warnings.js';
import { fileFinderOf } from './file-names.js';
import { locate } from './locate.js';
import { segmentsAt, textAt } from './place.js';
import type { CuedReport } from './report.js';

/** A report of the pile. */
export interface Member {
  file: string;
  /** From 1. */
  number: number;
  report: CuedReport;
}

export interface Assigned {
  member: Member;
  key: string;
  value: string;
  source?: Source;
}

/** A warning about the examples. */
export type Problem = Warning & { file: string };

/** How many of a row's examples a report holds. */
const supportOf = ({ report }: Member, row: readonly Example[]): number =>
  countOf(row, ({ value, source }) => {
    if (source) return segmentsAt(report.facts.segments, source).length > 0;
    const located = value ? locate(report, value) : undefined;
    return located !== undefined && located.candidates.length > 0 && !located.isApproximate;
  });

/** The report with the row's number, unless another holds more of its values: the user may count reports otherwise. */
function memberFor(row: readonly Example[], members: readonly Member[]): Member | 'ambiguous' | undefined {
  const number = row[0].report;
  if (members.length === 1 && (number ?? 1) === 1) return members[0];
  const supports = members.map((member) => supportOf(member, row));
  const most = supports.reduce((a, b) => Math.max(a, b), 0);
  const best = members.filter((_, i) => supports[i] === most);
  const numbered = best.filter((member) => member.number === (number ?? 1));
  if (most === 0 && numbered.length > 1) return 'ambiguous';
  return numbered[0] ?? (most > 0 ? best[0] : undefined);
}

/** Of two examples for one cell, the first is used. `membersOf` gives a file's reports. */
export function assign(
  examples: readonly Example[],
  files: readonly string[],
  membersOf: (file: string) => Member[],
): { assigned: Assigned[]; problems: Problem[] } {
  const find = fileFinderOf(files);
  const assigned: Assigned[] = [];
  const problems: Problem[] = [];
  const taken = new Map<Member, Map<string, string>>();
  /** The number that the first row about each report gave it. */
  const numbers = new Map<Member, number>();
  for (const row of groupBy(examples, ({ file, report }) => `${report}/${file}`).values()) {
    const [{ file, report = 1 }] = row;
    const complain = (warning: Warning): unknown => problems.push({ file, ...warning });
    const named = find(file);
    const member = memberFor(row, named.flatMap(membersOf));
    if (named.length === 0) complain(makeWarning('example-without-file'));
    else if (member === 'ambiguous')
      complain(makeWarning('example-of-many-files', { files: named.slice(0, 3).join(', ') }));
    else if (!member) complain(makeWarning('example-without-report', { report }));
    else if (member.report.facts.segments.length === 0) complain(makeWarning('example-without-text'));
    else {
      const values = taken.get(member) ?? new Map<string, string>();
      taken.set(member, values);
      let isRepeated = false;
      for (const { key, source, value: typed } of row) {
        const value = (typed ?? (source ? textAt(member.report.facts.segments, source) : '')).trim();
        if (values.has(key)) isRepeated ||= values.get(key) !== value;
        else assigned.push({ member, key, value, source });
        if (!values.has(key)) values.set(key, value);
      }
      const first = numbers.get(member) ?? report;
      numbers.set(member, first);
      if (isRepeated)
        complain(
          first === report ? makeWarning('example-repeated') : makeWarning('example-not-split', { first, report }),
        );
    }
  }
  const order = (a: Member, b: Member): number => (a.file === b.file ? a.number - b.number : a.file < b.file ? -1 : 1);
  return { assigned: assigned.sort((a, b) => order(a.member, b.member)), problems };
}
