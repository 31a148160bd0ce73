// The boxes that rules draw around free text on a page, where they make no table: a form's fields, each with a caption.
import { type Box, heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { countOf, groupBy } from '../../model/numbers.js';
import type { DrawnPage } from '../../model/page.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { type Piece, piecesOf, type Row } from './piece.js';

/** A rule as its position across and its extent along. */
interface Stroke {
  at: number;
  from: number;
  to: number;
}

/** In points: strokes are filed in strips of this width, and meet if they come this close. */
const STRIP = 40;
const JOIN = 1.5;
/** A page with more rules is a drawing. */
const MOST_RULES = 5000;
/** In font sizes: a taller box is a frame around a part of the page, and no field. */
const TALLEST_BOX = 10;
/** How many of a report's boxes must clearly have captions, and what share of them, for the rest to be read so too. */
const HABIT = { count: 3, share: 0.5 };

class Strokes {
  private readonly strips = new Map<number, Stroke[]>();

  add(stroke: Stroke): void {
    for (let strip = Math.floor(stroke.from / STRIP); strip <= stroke.to / STRIP; strip++) {
      const list = this.strips.get(strip) ?? [];
      list.push(stroke);
      this.strips.set(strip, list);
    }
  }

  /** The positions of the strokes that a line across them at `along` meets. */
  crossing(along: number): number[] {
    const strip = this.strips.get(Math.floor(along / STRIP)) ?? [];
    return strip.flatMap(({ at, from, to }) => (from <= along && along <= to ? at : []));
  }
}

/** The nearest positions before and after `middle`; infinite where there is none. */
const nearestAround = (positions: number[], middle: number): [number, number] => [
  Math.max(...positions.filter((at) => at < middle)),
  Math.min(...positions.filter((at) => at > middle)),
];

export class PageBoxes {
  private readonly vertical = new Strokes();
  private readonly horizontal = new Strokes();
  private readonly boxes = new Map<string, Box>();

  constructor(
    { content: { rules }, width, height }: DrawnPage,
    private readonly fontSize: number,
  ) {
    for (const rule of rules.length > MOST_RULES ? [] : rules) {
      if (heightOf(rule) > widthOf(rule))
        this.vertical.add({ at: middleX(rule), from: Math.max(0, rule.y0), to: Math.min(height, rule.y1) });
      else this.horizontal.add({ at: middleY(rule), from: Math.max(0, rule.x0), to: Math.min(width, rule.x1) });
    }
  }

  /** Whether a vertical rule runs between two words of a line, and well past them, as the edge of a tick box does not. */
  areParted(a: Box, b: Box): boolean {
    const [atTop, atFoot] = [a.y0, a.y1].map((y) => this.vertical.crossing(y));
    return atTop.some((x) => x > a.x1 - JOIN && x < b.x0 + JOIN && atFoot.some((other) => Math.abs(other - x) < JOIN));
  }

  /** The box around a text; the same object for all texts in it. */
  around(text: Box): Box | undefined {
    const [x0, x1] = nearestAround(
      this.vertical.crossing(middleY(text)),
      text.x0 + Math.min(widthOf(text) / 2, this.fontSize),
    );
    if (!Number.isFinite(x1 - x0)) return undefined;
    // An underline is no side of the box, as it does not reach both of its ends.
    const atRight = this.horizontal.crossing(x1 - JOIN);
    const sides = this.horizontal
      .crossing(x0 + JOIN)
      .filter((y) => atRight.some((other) => Math.abs(other - y) < JOIN));
    const [y0, y1] = nearestAround(sides, middleY(text));
    if (!(y1 - y0 <= TALLEST_BOX * this.fontSize)) return undefined;
    const id = [x0, y0].map(Math.round).join();
    if (!this.boxes.has(id)) this.boxes.set(id, { x0, y0, x1, y1 });
    return this.boxes.get(id);
  }
}

/** Whether a box's first line is clearly the label of its other lines, only may be, or is not. */
function captionOf([first, ...rest]: Piece[], vocabulary: Vocabulary): 'clear' | 'possible' | undefined {
  if (rest[0].row === first.row || rest.some((piece) => piece.delimited || vocabulary.isKnown(piece.text)))
    return undefined;
  if (first.delimited || vocabulary.isKnown(first.text)) return 'clear';
  const [own, next] = [first, rest[0]].map(({ text }) => vocabulary.wording(text));
  const isRestyled = first.bold !== rest[0].bold || first.size < rest[0].size;
  if (own < 0) return undefined;
  return own >= CLEAR_WORDING && (next <= -CLEAR_WORDING || (isRestyled && next < CLEAR_WORDING))
    ? 'clear'
    : 'possible';
}

/** Gives each piece in a box with a caption that caption. */
export function markCaptions(rows: readonly Row[], vocabulary: Vocabulary): void {
  const boxed = piecesOf(rows).filter((piece) => piece.drawnBox);
  const boxes = [...groupBy(boxed, (piece) => piece.drawnBox).values()].filter((pieces) => pieces.length > 1);
  for (const onPage of groupBy(boxes, ([first]) => first.row.part).values()) {
    const kinds = onPage.map((pieces) => captionOf(pieces, vocabulary));
    const isHabit =
      countOf(kinds, (kind) => kind === 'clear') >= HABIT.count &&
      countOf(kinds, Boolean) >= HABIT.share * kinds.length;
    onPage.forEach((pieces, i) => {
      if (kinds[i] === 'clear' || (kinds[i] && isHabit)) for (const piece of pieces) piece.caption = pieces[0];
    });
  }
}
