// Scores records against the rows that a person would type: a CSV file with `file`, perhaps `report`, and a column for each key.
import { parse } from 'csv-parse/sync';
import { f1, readText } from './tally.mjs';

const SURE = 0.9;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const LONGEST_DATE = 30;

export const readRows = (path) => parse(readText(path), { columns: true, bom: true, skip_empty_lines: true });

const squeeze = (text) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
const amount = (text) =>
  /^(?:[A-Z]{2,3}|[$€£¥￥])?\s*(-?[\d,]*\.?\d+)\s*(?:[A-Z]{3}|[$€£元])?$/.exec(text)?.[1].replaceAll(',', '');

/** Every day that a text could mean. */
function days(text) {
  const parts =
    text
      .toLowerCase()
      .replace(/(?<=\d)(?:st|nd|rd|th)\b|\bday of\b/g, '')
      .match(/\d+|[a-z]+/g) ?? [];
  if (parts.length !== 3 || text.length > LONGEST_DATE) return [];
  const named = parts.findIndex((part) => MONTHS.includes(part.slice(0, 3)));
  const numbers = parts.map((part, i) => (i === named ? MONTHS.indexOf(part.slice(0, 3)) + 1 : Number(part)));
  if (numbers.some(Number.isNaN)) return [];
  const yearLast = [
    [2, 0, 1],
    [2, 1, 0],
  ].filter(([, month]) => named < 0 || month === named);
  return (numbers[0] > 31 ? [[0, 1, 2]] : yearLast).map(
    ([y, m, d]) => `${numbers[y] % 100}-${numbers[m]}-${numbers[d]}`,
  );
}

/** Amounts and dates compare by what they mean; other text by its letters and digits. */
function same(wanted, got) {
  const [a, b] = [wanted, got].map((text) => amount(text.trim()));
  if (a !== undefined && b !== undefined) return Number(a) === Number(b);
  const [x, y] = [days(wanted), days(got)];
  if (x.length && y.length) return x.length > 1 && y.length > 1 ? x[0] === y[0] : x.some((day) => y.includes(day));
  return squeeze(wanted) === squeeze(got);
}

/** A cell is right if its key has its value and no other beside it. A cell of `?` is not scored. */
export function judgeCells(rows, records) {
  return rows.flatMap(({ file, report, ...row }) => {
    const fields = records
      .filter((record) => record.file === file && (!report || record.report === Number(report)))
      .flatMap((record) => record.fields);
    return Object.entries(row)
      .filter(([, wanted]) => wanted !== '?')
      .map(([key, wanted]) => {
        const filled = fields.filter((field) => field.key === key && squeeze(field.value ?? ''));
        const isRight = Boolean(filled.length && wanted) && filled.every((field) => same(wanted, field.value));
        return {
          key,
          isWanted: wanted !== '',
          isFound: filled.length > 0,
          confidence: filled[0]?.confidence ?? 0,
          isRight,
        };
      });
  });
}

/** `sure` is the share of the true values that were found with high confidence; `sureRight`, that of such finds that are right. */
export function scoreCells(cells) {
  const count = (test) => cells.filter(test).length;
  const [wanted, found, right] = ['isWanted', 'isFound', 'isRight'].map((name) => count((cell) => cell[name]));
  const sure = count(({ confidence }) => confidence >= SURE);
  const sureRight = count(({ confidence, isRight }) => confidence >= SURE && isRight);
  return {
    values: wanted,
    precision: found ? right / found : 0,
    recall: right / wanted,
    f1: f1({ right, wanted, found }),
    sure: sureRight / wanted,
    sureRight: sure ? sureRight / sure : null,
  };
}
