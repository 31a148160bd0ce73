import * as z from 'zod';
import type { Block, Footnote, Run } from '../../model/blocks.js';
import { defineDecision } from '../../model/decision.js';
import { heightOf, overlapX, widthOf } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { flatMap, groupBy } from '../../model/numbers.js';
import type { DrawnPage } from '../../model/page.js';
import { firstPlace, isOnPage } from '../../model/sources.js';
import { isNoteMark, leadingNoteMark, readMarker } from '../../text/markers.js';
import { isReferencesTitle } from '../../text/titles.js';
import { type DrawnParagraph, isPlainParagraph, lastLine, retyped } from '../drawn-blocks.js';
import { habitsOf } from '../habits.js';
import { columnOf } from '../line-shape.js';
import { withoutStart } from '../runs.js';
import { placeOfBlock } from './place.js';
import weights from './weights.json' with { type: 'json' };

/** A footnote is set no larger than this share of the body's size, unless its mark is raised. */
const SMALL = 0.96;
/** How far above the first note its rule stands, in font sizes. */
const RULE_REACH = 2.2;
/** Shares of the page's height. */
const LOWER_PART = 0.6;
const UPPER_PART = 0.3;
/** In font sizes. */
const CLEAR_SPACE = 0.8;
/** In characters. */
const LONGEST_TITLE = 30;
/** A bibliography has ended after more paragraphs than this without a number. */
const MOST_UNNUMBERED = 4;

/** In font sizes: how far below the top of the first note its rule may stand. */
const RULE_OVERLAP = 0.3;

/** The first of the small paragraphs that end a column. */
interface NoteCandidate {
  page: DrawnPage;
  block: DrawnParagraph;
  mark?: Mark;
  isCited: boolean;
  isInBibliography: boolean;
  /** The size of the text above it, in points, and the space up to that, in font sizes. */
  sizeAbove: number;
  spaceAbove: number;
}

interface Mark {
  text: string;
  /** Characters that it takes at the start of the note. */
  length: number;
  raised: boolean;
}

const hasRaisedMark = (runs: readonly Run[]): boolean =>
  runs.length > 1 && runs[0].script === 'super' && isNoteMark(runs[0].text.trim());

function markOf({ runs, lines }: DrawnParagraph): Mark | undefined {
  if (hasRaisedMark(runs)) return { text: runs[0].text.trim(), length: runs[0].text.length, raised: true };
  const text = leadingNoteMark(lines[0].text);
  if (!text || lines[0].text.length <= text.length + 1) return undefined;
  return { text, length: text.length + Number(/^[.)]\s/.test(lines[0].text.slice(text.length))), raised: false };
}

function hasRuleAbove({
  page,
  block: {
    lines: [line],
  },
}: NoteCandidate): boolean {
  const column = columnOf(line);
  return page.content.rules.some(
    (rule) =>
      heightOf(rule) < 2 &&
      widthOf(rule) > 2 * line.size &&
      rule.y0 < line.y0 + RULE_OVERLAP * line.size &&
      rule.y0 > line.y0 - RULE_REACH * line.size &&
      Math.abs(rule.x0 - column.x0) < 2 * line.size &&
      !page.content.tables.some((table) => Math.abs(firstPlace(table).box.y1 - rule.y0) < line.size / 2),
  );
}

const FOOTNOTE = defineDecision({
  id: 'footnote',
  ...weights.footnote,
  locate: ({ block }: NoteCandidate) => placeOfBlock(block),
  rejectIf: { reference: ({ isInBibliography, mark }) => isInBibliography && mark?.raised !== true },
  features: {
    ruleAbove: hasRuleAbove,
    opensWithMark: (c) => c.mark !== undefined,
    raisedMark: (c) => c.mark?.raised === true,
    citedOnThePage: (c) => c.isCited,
    smallerThanTextAbove: (c) => c.block.lines[0].size < SMALL * c.sizeAbove,
    spaceAbove: (c) => c.spaceAbove > CLEAR_SPACE,
    lowOnThePage: (c) => c.block.lines[0].y0 > LOWER_PART * c.page.height,
    unmarkedAndHigh: ({ mark, block, page }) => !mark && block.lines[0].y0 < UPPER_PART * page.height,
    unmarkedListing: ({ mark, block }) => !mark && block.runs[0].code === true,
  },
});

/** The numbered paragraphs that follow a title such as References. */
function bibliographyIn(body: Block[]): Set<Block> {
  const entries = new Set<Block>();
  let unnumbered = Infinity;
  for (const block of body.filter(isPlainParagraph)) {
    const { text } = block.lines[0];
    if (text.length < LONGEST_TITLE && isReferencesTitle(text)) unnumbered = 0;
    else if (unnumbered > MOST_UNNUMBERED) continue;
    else if (readMarker(text)?.ordinal === undefined) unnumbered++;
    else {
      unnumbered = 0;
      entries.add(block);
    }
  }
  return entries;
}

function runsIn(block: Block): Run[] {
  return block.type === 'table' || block.type === 'list' ? [] : block.runs;
}

/** The raised runs, which may cite a note. */
const citationsIn = (blocks: Block[]): Run[] =>
  flatMap(blocks, (block) => runsIn(block).filter((run, k) => run.script === 'super' && k > 0));

/** The groups of small paragraphs that end a column in the lower half of the page. */
function columnFeet(blocks: Block[], page: DrawnPage, bodySize: number): DrawnParagraph[][] {
  const mayBeNote = (block: Block): block is DrawnParagraph =>
    isPlainParagraph(block) &&
    block.lines[0].turn === 0 &&
    (block.lines[0].size < SMALL * bodySize || hasRaisedMark(block.runs));
  if (!blocks.some(mayBeNote)) return [];
  const others = blocks
    .filter((block) => !mayBeNote(block) && block.type !== 'figure')
    .map((block) => firstPlace(block).box);
  const feet: DrawnParagraph[][] = [];
  blocks.forEach((block, k) => {
    if (!mayBeNote(block)) return;
    const { box } = firstPlace(block);
    if (others.some((other) => other.y0 > box.y0 && overlapX(other, box) > 0)) return;
    const foot = feet.at(-1);
    if (foot && foot[foot.length - 1] === blocks[k - 1] && lastLine(foot[foot.length - 1]).y0 < box.y0)
      foot.push(block);
    else feet.push([block]);
  });
  return feet.filter((foot) => lastLine(foot[foot.length - 1]).y1 > page.height / 2);
}

function notesOn(page: DrawnPage, blocks: Block[], bodySize: number, bibliography: Set<Block>): DrawnParagraph[] {
  const feet = columnFeet(blocks, page, bodySize);
  if (feet.length === 0) return [];
  const cited = new Set(citationsIn(blocks).flatMap((run) => run.text.split(/[,\s]+/)));
  return feet.flatMap((foot) => {
    const first = foot.findIndex((block) => {
      const above = blocks[blocks.indexOf(block) - 1];
      const lineAbove = isPlainParagraph(above) ? lastLine(above) : undefined;
      const mark = markOf(block);
      const [line] = block.lines;
      const spaceAbove = lineAbove ? (line.y0 - lineAbove.y1) / line.size : 1;
      const isCited = mark !== undefined && (cited.has(mark.text) || /[①-⑳]/.test(mark.text));
      const sizeAbove = lineAbove?.size ?? bodySize;
      const isInBibliography = bibliography.has(block);
      return FOOTNOTE.accepts({ page, block, mark, isCited, isInBibliography, sizeAbove, spaceAbove });
    });
    return first < 0 ? [] : foot.slice(first);
  });
}

export const footnoteDetection = defineModule({
  name: 'footnote-detection',
  description: 'Finds the notes at the foot of each column, and the marks that cite them.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions'],
  gives: ['footnotes'],
  options: z.object({}),
  run(document) {
    const { pages, bodySize } = habitsOf(document);
    const body = document.blocks.filter(
      (block) => block.layer === 'body' && block.sources.length > 0 && isOnPage(block.sources[0]),
    );
    const byPage = groupBy(body, (block) => firstPlace(block).page);
    const bibliography = bibliographyIn(body);
    const footnotes = new Map<Block, Footnote>();
    for (const page of pages.all) {
      const blocks = byPage.get(page.number) ?? [];
      for (const block of notesOn(page, blocks, bodySize, bibliography)) {
        const mark = markOf(block);
        const id = `note-${footnotes.size + 1}`;
        footnotes.set(
          block,
          retyped(block, {
            type: 'footnote',
            id,
            marker: mark?.text ?? '',
            runs: withoutStart(block.runs, mark?.length ?? 0),
          }),
        );
        const citation = citationsIn(blocks).find((run) => !run.note && run.text.trim() === mark?.text);
        if (citation) citation.note = id;
      }
    }
    if (footnotes.size) document.blocks = document.blocks.map((block) => footnotes.get(block) ?? block);
  },
});
