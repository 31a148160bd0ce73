import { type EvaluateOptions, type Evaluation, evaluate, loadRecords } from '../api/evaluate.js';
import { loadExamples } from '../api/learn.js';
import { printOut } from '../jobs/outputs/print.js';
import { extensionOf } from '../read/formats.js';
import { withEscapedControls } from '../write/control-characters.js';
import { EXIT, printable } from './messages.js';

type Scores = Evaluation['byKey'][string];
type Miss = Evaluation['misses'][number];

const MEASURES = ['accuracy', 'completeness', 'precision', 'recall', 'f1'] as const;
const TABLE_EXTENSIONS = ['csv', 'tsv', 'xlsx', 'xlsm', 'xls', 'ods', 'et'];
const COLUMN_WIDTH = 13;
const MOST_MISSES_PRINTED = 50;

// Names come last, where their width, which a terminal doubles for Chinese, moves no column.
const row = (cells: readonly string[], name: string): string =>
  `${cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join('')}  ${name}`;

function table(title: string, scores: Record<string, Scores>): string[] {
  const rows = Object.entries(scores)
    .sort((a, b) => a[1].f1 - b[1].f1)
    .map(([name, each]) => row([`${each.pairs}`, ...MEASURES.map((measure) => each[measure].toFixed(3))], name));
  return rows.length ? ['', row(['pairs', ...MEASURES], title), ...rows] : [];
}

function describe({ file, report, key, expected, found }: Miss): string {
  const quote = (text: string | undefined): string => (text === undefined ? 'nothing' : JSON.stringify(text));
  return `  ${file}, report ${report}, ${key}: expected ${quote(expected)}, found ${quote(found)}`;
}

function linesOf(evaluation: Evaluation): string[] {
  const { misses, blind } = evaluation;
  return [
    `${evaluation.pairs} true pairs, compared by ${blind ? 'label' : 'key'}`,
    ...MEASURES.map((measure) => `${measure.padEnd(COLUMN_WIDTH)} ${evaluation[measure].toFixed(3)}`),
    ...table('report type', evaluation.byType),
    ...table(blind ? 'label' : 'key', evaluation.byKey),
    '',
    `misses: ${misses.length}`,
    ...misses.slice(0, MOST_MISSES_PRINTED).map(describe),
    ...(misses.length > MOST_MISSES_PRINTED ? ['  --json lists the rest'] : []),
  ];
}

export async function run(
  records: string,
  truth: string,
  flags: EvaluateOptions & { json?: boolean; encoding?: string },
): Promise<number> {
  const isTable = TABLE_EXTENSIONS.includes(extensionOf(truth));
  const evaluation = evaluate(
    await loadRecords(records),
    await (isTable ? loadExamples(truth, flags) : loadRecords(truth)),
    flags,
  );
  const lines = flags.json
    ? [withEscapedControls(JSON.stringify({ version: 1, ...evaluation }))]
    : linesOf(evaluation).map(printable);
  await printOut(lines.map((line) => `${line}\n`));
  return EXIT.ok;
}
