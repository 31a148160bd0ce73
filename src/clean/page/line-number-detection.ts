import { z } from 'zod';
import { defineModule } from '../../model/module.js';
import { countOf, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { startsUnspaced } from '../../model/text.js';
import type { Words } from '../../model/words.js';
import { endsSentence, startsLowerCase } from '../../text/sentences.js';
import { makeLine, standLevel } from '../lines.js';

const FEWEST_IN_MARGIN = 6;
const MOST_LINES = 400;
/** Share of the page's width within which a manuscript's numbers stand. */
const MARGIN = 0.16;

/** A whole number that opens a line or stands alone, and the words of the nearest line beside it. */
interface Numbered {
  line: Line;
  value: number;
  beside: number[];
}

function numberedLines({ content: { words } }: DrawnPage, lines: Line[]): Numbered[] {
  return lines.flatMap((line) => {
    const [first] = line.words;
    if (line.turn !== 0 || !/^\d{1,4}$/.test(words.text[first])) return [];
    const rest = line.words.slice(1);
    if (rest.length && words.x0[rest[0]] - words.x1[first] < 0.5 * line.size) return [];
    const row = lines.filter((other) => other.x0 > line.x1 && standLevel(words, first, other.words[0]));
    const beside = rest.length ? rest : (row.sort((a, b) => a.x0 - b.x0)[0]?.words ?? []);
    return [{ line, value: Number(words.text[first]), beside }];
  });
}

/** Numbers that stand one under another, each stack from the top. */
function stacksOf(words: Words, numbered: Numbered[]): Numbered[][] {
  const right = ({ line }: Numbered): number => words.x1[line.words[0]];
  const stacks: Numbered[][] = [];
  numbered.sort((a, b) => right(a) - right(b));
  numbered.forEach((entry, k) => {
    if (k === 0 || right(entry) - right(numbered[k - 1]) > 0.7 * entry.line.size) stacks.push([]);
    stacks[stacks.length - 1].push(entry);
  });
  return stacks.map((stack) => stack.sort((a, b) => a.line.y0 - b.line.y0));
}

/** Set smaller or paler than the fixed-width text beside it. */
function numbersCode({ content: { words, fonts } }: DrawnPage, { line, beside }: Numbered): boolean {
  const [number, code] = [line.words[0], beside[0]];
  if (beside.length === 0 || !beside.every((i) => fonts[words.font[i]]?.monospace)) return false;
  const font = fonts[words.font[number]];
  return (
    words.x0[code] - words.x1[number] < 12 * line.size &&
    (words.size[number] < 0.92 * words.size[code] || (!font.monospace && font.color !== fonts[words.font[code]].color))
  );
}

/** Numbers that count evenly down the margin, beside lines that wrap: a list numbers only the first of those. */
function numberManuscript(page: DrawnPage, stack: Numbered[]): boolean {
  const { words } = page.content;
  if (stack.length < FEWEST_IN_MARGIN || words.x1[stack[0].line.words[0]] > MARGIN * page.width) return false;
  const step = stack[1].value - stack[0].value;
  if (
    (step !== 1 && step !== 5) ||
    countOf(stack, (entry, k) => k > 0 && entry.value - stack[k - 1].value !== step) > 1
  )
    return false;
  const skipsLine = ({ line }: Numbered, k: number): boolean =>
    k > 0 && (page.content.lines ?? []).some(({ y0, y1 }) => y0 > stack[k - 1].line.y1 && y1 < line.y0);
  if (step === 1 && shareOf(stack, skipsLine) > 0.5) return false;
  const texts = stack.filter(({ beside }) => beside.length).map(({ beside }) => makeLine(page, beside));
  const wraps = (line: Line): boolean =>
    line.x1 - line.x0 > page.width / 2 &&
    (startsLowerCase(line.text) ||
      (startsUnspaced(line.text) && !endsSentence(line.text) && line.text.length * line.size > page.width / 2));
  return shareOf(texts, wraps) > 0.15;
}

export const lineNumberDetection = defineModule({
  name: 'line-number-detection',
  description: "Labels the numbers beside the lines of a manuscript or a listing, in the page numbers' layer.",
  scope: 'page',
  needs: ['lines'],
  gives: ['line-numbers'],
  options: z.object({}),
  run(page) {
    const { lines = [], words } = page.content;
    if (lines.length > MOST_LINES) return;
    for (const stack of stacksOf(words, numberedLines(page, lines))) {
      const isListing = stack.some((entry) => numbersCode(page, entry));
      const numbers = numberManuscript(page, stack)
        ? stack
        : isListing
          ? stack.filter((entry) => entry.beside.length === 0 || numbersCode(page, entry))
          : [];
      for (const { line } of numbers) {
        const [number, ...rest] = line.words;
        if (rest.length) lines.push(makeLine(page, rest));
        Object.assign(line, makeLine(page, [number]), { layer: 'page-number' });
      }
    }
  },
});
