// Scores converted Markdown against pass/fail statements, most of them about page and column breaks.
import { join } from 'node:path';
import { readBlocks, squeeze } from './markdown.mjs';
import { mean, readLines, readText } from './tally.mjs';

const holding = (blocks, text) => blocks.filter((block) => block.key.includes(text));
const rowKeys = (table) => table.rows.map((row) => squeeze(row.map((cell) => cell.text).join(' '))).filter(Boolean);
const tables = (blocks) => blocks.filter((block) => block.kind === 'table');
const cellKeys = (table) => table.rows.flat().map((cell) => squeeze(cell.text));
const filled = (texts) => texts.map(squeeze).filter(Boolean).join('|');

function apart(blocks, { before, after }) {
  const [first, second] = [holding(blocks, before), holding(blocks, after)];
  return first.length > 0 && second.length > 0 && !first.some((block) => second.includes(block));
}

const KINDS = {
  joined: (blocks, { before, after }) =>
    blocks
      .flatMap((block) => (block.kind === 'table' ? cellKeys(block) : [block.key]))
      .some((key) => key.includes(before + after)),
  apart,
  'same-table': (blocks, { before, after }) =>
    tables(blocks)
      .map(rowKeys)
      .some((rows) => rows.some((row, i) => row.includes(before) && rows[i + 1]?.includes(after))),
  'other-table': (blocks, check) => apart(tables(blocks), check),
  row: (blocks, { cells }) =>
    tables(blocks)
      .flatMap((table) => table.rows)
      .some((row) => filled(row.map((cell) => cell.text)) === filled(cells)),
  present: (blocks, { text }) => holding(blocks, text).length > 0,
  absent: (blocks, { text }) => blocks.length > 0 && holding(blocks, text).length === 0,
  heading: (blocks, { text }) => blocks.some((block) => block.kind === 'heading' && block.key === text),
  order(blocks, { before, after }) {
    const whole = blocks.map((block) => block.key).join('');
    return whole.includes(before) && whole.lastIndexOf(after) > whole.indexOf(before);
  },
  matches: (_, { pattern, markdown }) => new RegExp(pattern, 'mu').test(markdown),
  count: (_, { pattern, count, markdown }) => (markdown.match(new RegExp(pattern, 'gmu')) ?? []).length === count,
};

/**
 * `seams` weighs the four kinds of break alike, so that neither always joining nor never joining pays.
 * `whole` is the share of documents that pass every check.
 */
export function scoreChecks(checksFile, outputDir) {
  const outputs = new Map();
  const results = readLines(checksFile).map((check) => {
    const markdown = readText(join(outputDir, `${check.file}.md`));
    if (!outputs.has(check.file)) outputs.set(check.file, readBlocks(markdown));
    const [before, after, text] = [check.before, check.after, check.text].map((s) => squeeze(s ?? ''));
    return { check, passed: KINDS[check.kind](outputs.get(check.file), { ...check, before, after, text, markdown }) };
  });
  const rate = (kind) => mean(results.filter((r) => r.check.kind === kind).map((r) => Number(r.passed)));
  const rates = Object.keys(KINDS)
    .map((kind) => [kind, rate(kind)])
    .filter(([, value]) => value !== null);
  const seams = mean(['joined', 'apart', 'same-table', 'other-table'].map(rate));
  const whole = mean(
    [...outputs.keys()].map((file) => Number(results.every((r) => r.passed || r.check.file !== file))),
  );
  return {
    details: results.filter((r) => !r.passed).map((r) => r.check),
    figures: {
      checks: results.length,
      ...Object.fromEntries(rates),
      seams,
      all: mean(results.map((r) => Number(r.passed))),
      whole,
    },
  };
}
