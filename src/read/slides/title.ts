// Finds the title of a slide that has no title placeholder, as in decks that are drawn with text boxes alone.
import { defineDecision } from '../../model/decision.js';
import { middleY, overlapX, overlapY } from '../../model/geometry.js';
import { addTo, heaviest } from '../../model/numbers.js';
import { endsWithPunctuation } from '../../text/sentences.js';
import { widthOfText } from '../flow/headings.js';
import type { FlowItem, PlacedShape } from '../flow/items.js';
import { DEFAULT_SIZE, hasLetters, isNumber, type TextBox, textBoxesOf } from './text-boxes.js';
import weights from './weights.json' with { type: 'json' };

/** Points: of the smallest usual title, and of one on a cover or between sections. */
const DISPLAY_SIZE = 24;
const POSTER_SIZE = 40;
/** Times a text's size. Smaller text above it is a kicker. */
const RIVAL_SIZE = 0.75;
/** The share of the slide's height in which titles stand. */
const TOP_SHARE = 0.2;
/** In Latin characters. */
const LONGEST_TITLE = 90;
const MOST_LINES = 2;

interface Candidate extends TextBox {
  others: TextBox[];
  bodySize: number;
  slideHeight: number;
  /** Whether several boxes hold only a number, as those of a list of contents do. */
  hasNumbers: boolean;
}

const isAtTop = ({ box }: PlacedShape, slideHeight: number): boolean => middleY(box) < TOP_SHARE * slideHeight;

const SLIDE_TITLE = defineDecision({
  id: 'slide-title',
  ...weights.slideTitle,
  locate: ({ text }: Candidate) => ({ text }),
  rejectIf: {
    long: ({ text, lines }) => lines.length > MOST_LINES || widthOfText(text) > LONGEST_TITLE,
    listItem: ({ lines }) => lines.some(({ label }) => label),
    oneLetter: ({ text }) => !/\p{L}.*\p{L}/su.test(text),
  },
  features: {
    atTop: ({ shape, slideHeight }) => isAtTop(shape, slideHeight),
    largest: ({ size, others }) =>
      others.every((other) => other.size <= size) &&
      (others.length === 0 ? size >= DISPLAY_SIZE : others.some((other) => other.size < size)),
    displaySize: ({ size }) => size >= DISPLAY_SIZE,
    posterSize: ({ size }) => size >= POSTER_SIZE,
    bold: ({ bold, others }) => bold && !(others.length > 0 && others.every((other) => other.bold)),
    smallerThanBody: ({ size, bodySize }) => size < Math.min(bodySize, DISPLAY_SIZE),
    // The headings of columns.
    besideItsLike: ({ shape, size, bold, others }) =>
      others.some(
        (other) => other.size === size && other.bold === bold && overlapY(other.shape.box, shape.box) > size / 2,
      ),
    // The entries of a list.
    amongItsLikes: ({ shape, size, bold, others, hasNumbers }) =>
      others
        .filter((other) => other.size === size && other.bold === bold)
        .filter((other) => hasNumbers || Math.abs(other.shape.box.x0 - shape.box.x0) < size).length > 1,
    belowLikelyTitle: ({ shape, size, others, slideHeight }) =>
      others.some(
        (other) =>
          isAtTop(other.shape, slideHeight) &&
          other.size >= RIVAL_SIZE * size &&
          middleY(other.shape.box) < shape.box.y0,
      ),
    endsWithPunctuation: ({ text }) => endsWithPunctuation(text),
  },
});

/** The shapes, with a large first line at the top of the slide parted from the smaller text in its box. */
export function withTitleLineParted<Shape extends PlacedShape>(shapes: Shape[], slideHeight: number): Shape[] {
  return shapes.flatMap((shape) => {
    const [first, ...rest] = shape.items;
    const size = (first?.kind === 'paragraph' && !first.label && first.size) || 0;
    const isSmaller = (item: FlowItem): boolean =>
      item.kind === 'paragraph' && (item.size || DEFAULT_SIZE) < RIVAL_SIZE * size;
    if (size < DISPLAY_SIZE || rest.length === 0 || !rest.every(isSmaller) || shape.box.y0 > TOP_SHARE * slideHeight)
      return shape;
    const cut = Math.min(shape.box.y0 + size, shape.box.y1);
    return [
      { ...shape, items: [first], box: { ...shape.box, y1: cut } },
      { ...shape, items: rest, box: { ...shape.box, y0: cut } },
    ];
  });
}

/** Nothing if no text box stands out enough. */
export function guessedTitleOf(shapes: readonly PlacedShape[], slideHeight: number): PlacedShape | undefined {
  // A large number is an ornament, and no rival of the title.
  const all = textBoxesOf(shapes);
  const boxes = all.filter(hasLetters);
  const hasNumbers = all.filter(isNumber).length > 2;
  const sizes = new Map<number, number>();
  for (const { size, text } of boxes) addTo(sizes, size, text.length);
  const bodySize = heaviest(sizes) ?? 0;
  const [best] = boxes
    .map((box) => ({ ...box, others: boxes.filter((other) => other !== box), bodySize, slideHeight, hasNumbers }))
    .map((candidate) => ({ ...candidate, score: SLIDE_TITLE.score(candidate) }))
    .filter(({ score }) => score >= SLIDE_TITLE.threshold)
    .sort((a, b) => b.score - a.score || a.shape.box.y0 - b.shape.box.y0);
  return best?.shape;
}

/** Whether a shape is a line of text just above the title. */
export function isKickerOf(title: PlacedShape, { box, items }: PlacedShape): boolean {
  const isJustAbove = middleY(box) < title.box.y0 && title.box.y0 - box.y1 < DISPLAY_SIZE;
  return items.length === 1 && items[0].kind === 'paragraph' && isJustAbove && overlapX(box, title.box) > 0;
}
