// What the commands that take a table of rows have in common.
import type { ConvertOptions } from '../api/convert.js';
import { type Learning, loadExamples } from '../api/learn.js';
import { type Encodings, rulesFor } from '../jobs/inputs/encodings.js';
import type { Inputs } from '../jobs/inputs/find.js';
import { identityOf } from '../jobs/outputs/output-folder.js';
import type { Examples } from '../model/learned.js';
import { say, warningLine } from './messages.js';

const MOST_PROBLEMS_PRINTED = 50;
const HEADINGS = ['expected', 'examples found', 'type'];
const COLUMN_WIDTH = 16;

export function readExamples(path: string, options: ConvertOptions & Encodings): Promise<Examples> {
  const encoding = rulesFor(options.encodingRules, path).at(-1)?.encoding ?? options.encoding;
  return loadExamples(path, { ...options, encoding });
}

/** The table often lies among the reports, and is none. A pattern of --encoding that names it is not unused. */
export function withoutExamples(inputs: Inputs, path: string, { encodingRules }: Encodings): Inputs {
  const identity = identityOf(path);
  const patterns = rulesFor(encodingRules, path).map(({ pattern }) => pattern);
  return {
    ...inputs,
    files: inputs.files.filter((file) => identityOf(file.path) !== identity),
    warnings: inputs.warnings.filter(
      ({ reason, file }) => reason !== 'unused-encoding-pattern' || !patterns.includes(file),
    ),
  };
}

// Names come last, where their width, which a terminal doubles for Chinese, moves no column.
const row = (cells: string[], name: string): string =>
  `${cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join('')}  ${name}`;

export function sayLearning({ columns, problems, next }: Omit<Learning, 'recordsOf'>, { hasReports }: Examples): void {
  for (const problem of problems.slice(0, MOST_PROBLEMS_PRINTED)) say(warningLine(problem.file, problem));
  if (problems.length > MOST_PROBLEMS_PRINTED) say(`and ${problems.length - MOST_PROBLEMS_PRINTED} more such warnings`);
  say('learned, with the accuracy to expect on the other reports:');
  say(row(HEADINGS, 'column'));
  for (const { key, type, examples, found, expected } of columns)
    say(row([expected === null ? '-' : `${Math.round(100 * expected)}%`, `${found} of ${examples}`, type], key));
  if (next.length) say('type these next; they would teach the most:');
  for (const { file, report, keys } of next)
    say(`  ${file}${hasReports ? `, report ${report}` : ''} (${keys.join(', ')})`);
}
