// Finds the title of a slide that has no title placeholder, as in decks that are drawn with text boxes alone.
import { defineDecision } from '../../model/decision.js';
import { middleY, overlapY } from '../../model/geometry.js';
import { addTo, heaviest } from '../../model/numbers.js';
import { textOfRuns } from '../../model/text.js';
import { endsWithPunctuation } from '../../text/sentences.js';
import { isBold, widthOfText } from '../flow/headings.js';
import type { FlowParagraph, PlacedShape } from '../flow/items.js';
import weights from './weights.json' with { type: 'json' };

/** Points: of text that states no size, and from which text is set to be seen first. */
const DEFAULT_SIZE = 18;
const DISPLAY_SIZE = 24;
/** The share of the slide's height in which titles stand. */
const TOP_SHARE = 0.2;
/** In Latin characters. */
const LONGEST_TITLE = 90;
const MOST_LINES = 2;
/** A slide with more text boxes is a drawing, and comparing them all would be slow. */
const MOST_BOXES = 200;

interface TextBox {
  shape: PlacedShape;
  lines: FlowParagraph[];
  text: string;
  size: number;
  bold: boolean;
}

interface Candidate extends TextBox {
  others: TextBox[];
  bodySize: number;
  slideHeight: number;
}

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
    atTop: ({ shape, slideHeight }) => middleY(shape.box) < TOP_SHARE * slideHeight,
    largest: ({ size, others }) =>
      others.every((other) => other.size <= size) && others.some((other) => other.size < size),
    displaySize: ({ size }) => size >= DISPLAY_SIZE,
    bold: ({ bold, others }) => bold && !(others.length > 0 && others.every((other) => other.bold)),
    smallerThanBody: ({ size, bodySize }) => size < bodySize,
    // The headings of columns.
    besideItsLike: ({ shape, size, bold, others }) =>
      others.some(
        (other) => other.size === size && other.bold === bold && overlapY(other.shape.box, shape.box) > size / 2,
      ),
    belowOtherText: ({ shape, size, others }) =>
      others.some((other) => other.size >= size && middleY(other.shape.box) < shape.box.y0) && size < DISPLAY_SIZE,
    endsWithPunctuation: ({ text }) => endsWithPunctuation(text),
  },
});

function textBoxOf(shape: PlacedShape): TextBox[] {
  const lines = shape.items.filter((item) => item.kind === 'paragraph').filter(({ runs }) => textOfRuns(runs).trim());
  const text = lines.map(({ runs }) => textOfRuns(runs).trim()).join(' ');
  // A large number is an ornament, and no rival of the title.
  if (shape.hidden || !/\p{L}/u.test(text)) return [];
  return [{ shape, lines, text, size: lines[0].size || DEFAULT_SIZE, bold: lines.every(isBold) }];
}

/** Nothing if no text box stands out enough. */
export function guessedTitleOf(shapes: readonly PlacedShape[], slideHeight: number): PlacedShape | undefined {
  const boxes = shapes.flatMap(textBoxOf);
  if (boxes.length > MOST_BOXES) return undefined;
  const sizes = new Map<number, number>();
  for (const { size, text } of boxes) addTo(sizes, size, text.length);
  const bodySize = heaviest(sizes) ?? DEFAULT_SIZE;
  const [best] = boxes
    .map((box) => ({ ...box, others: boxes.filter((other) => other !== box), bodySize, slideHeight }))
    .map((candidate) => ({ ...candidate, score: SLIDE_TITLE.score(candidate) }))
    .filter(({ score }) => score >= SLIDE_TITLE.threshold)
    .sort((a, b) => b.score - a.score || a.shape.box.y0 - b.shape.box.y0);
  return best?.shape;
}
