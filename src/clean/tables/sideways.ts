// Tables printed sideways on a page whose other text is upright. They are found on a turned copy of the page.

import { type Box, type Turn, turned } from '../../model/geometry.js';
import { countOf, shareOf } from '../../model/numbers.js';
import { contentOf, type DrawnPage, makeImage, makeRule, makeShape } from '../../model/page.js';
import { isOnPage } from '../../model/sources.js';
import { WordFlag, wordBox } from '../../model/words.js';
import { freeWords, makeLine } from '../lines.js';
import { linesOfTable } from './block.js';
import { withoutWords } from './draft.js';

const FEWEST_WORDS = 12;
const SIDEWAYS: Turn[] = [1, 3];
/** With fewer of its words sideways, a table is upright and has turned titles. */
const SIDEWAYS_SHARE = 0.8;

const opposite = (turn: Turn): Turn => ((4 - turn) % 4) as Turn;

/** The page turned so that words of the given turn are upright; all others are of another turn there too. */
function turnedCopy(page: DrawnPage, turn: Turn, free: number[]): DrawnPage {
  const { words, fonts, tags, rules, shapes, images, lines } = page.content;
  const move = (box: Box): Box => turned(box, opposite(turn), page.width, page.height);
  const [x0, y0, x1, y1] = [words.x0, words.y0, words.x1, words.y1].map((values) => values.slice());
  const moved = { ...words, x0, y0, x1, y1, turn: words.turn.slice(), flags: words.flags.map(() => WordFlag.hidden) };
  for (const i of free) {
    ({ x0: x0[i], y0: y0[i], x1: x1[i], y1: y1[i] } = move(wordBox(words, i)));
    moved.turn[i] = words.turn[i] === turn ? 0 : opposite(turn);
    moved.flags[i] = words.flags[i];
  }
  const content = contentOf({
    words: moved,
    fonts,
    tags,
    rules: rules.map((rule) => makeRule(move(rule), rule.color)),
    shapes: shapes.map((shape) => makeShape(move(shape), shape.kind, shape.color)),
    images: images.map((image) => makeImage(move(image), image.id)),
  });
  const copy: DrawnPage = { ...page, width: page.height, height: page.width, content };
  copy.content.lines = lines
    ?.filter((line) => line.turn === turn && line.layer === 'body')
    .map((line) => makeLine(copy, line.words));
  return copy;
}

function hasMany(turns: Uint8Array, turn: Turn): boolean {
  let count = 0;
  for (let i = turns.indexOf(turn); i >= 0 && count < FEWEST_WORDS; i = turns.indexOf(turn, i + 1)) count++;
  return count === FEWEST_WORDS;
}

/** Calls `find` on a turned copy of the page, if it has enough sideways text, and takes over the tables found there. */
export function findSideways(page: DrawnPage, find: (copy: DrawnPage) => void): void {
  const { content } = page;
  const { words } = content;
  for (const turn of SIDEWAYS) {
    if (!hasMany(words.turn, turn)) continue;
    const free = freeWords(page);
    const isSideways = (i: number): boolean => words.turn[i] === turn && !(words.flags[i] & WordFlag.vertical);
    if (countOf(free, isSideways) < FEWEST_WORDS) continue;
    const copy = turnedCopy(page, turn, free);
    find(copy);
    for (const table of copy.content.tables) {
      const cells = table.rows.flatMap((row) => row.cells);
      const taken = linesOfTable(table);
      const takenWords = taken.flatMap((line) => line.words);
      if (shareOf(takenWords, isSideways) < SIDEWAYS_SHARE) continue;
      for (const { sources = [] } of [table, ...table.rows, ...cells]) {
        for (const source of sources.filter(isOnPage)) source.box = turned(source.box, turn, copy.width, copy.height);
      }
      for (const cell of cells) cell.lines &&= cell.lines.map((line) => makeLine(page, line.words));
      delete table.columnEdges;
      content.tables.push(table);
      content.lines &&= withoutWords(page, content.lines, taken);
    }
  }
}
