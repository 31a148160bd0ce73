// Reads a picture: finds which way is up, hands its lines to the engine, and keeps what is text.
import { type Box, heightOf, holdsMiddleOf, type Turn, widthOf } from '../../model/geometry.js';
import type { PageContent } from '../../model/page.js';
import { type GrayImage, turnImage } from '../image/raster.js';
import type { ReadContext } from '../reader.js';
import { contentOf, inPoints } from './content.js';
import { engineFor } from './engines/index.js';
import { confidenceOf, meritOf, type Read, type ReadLine, readerOf, readLines, spellingOf } from './reading.js';
import { runsDown } from './scan/cores.js';
import { createDetector } from './scan/detect.js';
import { mergePictures, type Scan, scanSheet } from './scan/index.js';
import { type FoundLine, linesAlong, placeOf } from './scan/lines.js';
import { prepareSheet, type Sheet } from './scan/sheet.js';
import { hasIdeograph } from './type.js';

export interface Recognition {
  engine: string;
  /** Quarter turns that were given to the picture. Boxes are those after them. */
  turn: Turn;
  content: PageContent;
  /** The mean over its characters, those that were left out included. */
  confidence: number;
  /** Lines that were detected but could not be read, and were left out. */
  illegible: Box[];
  /** How many were detected. */
  lines: number;
}

/** Several times those of a broadsheet newspaper. Only the longest are read. */
export const MOST_LINES = 4000;
const SAMPLE_LINES = 4;
/** A line with a lower mean confidence is also read the other way up. */
const SURELY_UPRIGHT = 0.85;
const SURELY_UPRIGHT_PAGE = 0.9;
/** What a reading the other way up needs: a lead in mean confidence, and more than one good character. */
const LEAST_LEAD = 0.08;
const LEAST_MERIT = 1.5;
/** Mean confidences that a line needs: any line, one of a few letters, and one that may be part of a drawing. */
const LEGIBLE = 0.55;
const LEGIBLE_IF_SHORT = 0.5;
const LEGIBLE_IN_PICTURE = 0.85;
const LEGIBLE_IF_STRAY = 0.9;
/** In letters. */
const LONGEST_SHORT_LINE = 3;
const SHORTEST_SENTENCE = 12;
/** In glyph sizes. What is higher, and reads badly, is a drawing. */
const OUTSIZE = 2.5;
const SPARE_STRAYS = 20;
/** A line that is at least this many times as wide as high is worth a warning if it is left out. */
const SHORTEST_MISSED = 4;

const longestOf = (lines: readonly FoundLine[], count: number): FoundLine[] =>
  lines.toSorted((a, b) => b.parts[0].spans.length - a.parts[0].spans.length).slice(0, count);

/** Whether another reading is clearly the better one. */
const beats = (other: ReadLine['texts'], first: ReadLine['texts']): boolean =>
  confidenceOf(other) > confidenceOf(first) + LEAST_LEAD && meritOf(other) > Math.max(LEAST_MERIT, meritOf(first) + 1);

/** Reads a few long lines, and if they read badly, the same upside down. */
async function scanUpright(sheet: Sheet, read: Read): Promise<Scan> {
  const turn = runsDown(sheet.cores) ? 3 : 0;
  const scan = scanSheet(sheet, turn, true);
  const horizontal = scan.lines.filter(({ parts }) => parts[0].turn === 0);
  const sample = longestOf(horizontal, SAMPLE_LINES).map(({ parts }) => parts[0].image);
  const upright = (await read(sample)).flat();
  if (confidenceOf(upright) >= SURELY_UPRIGHT_PAGE) return scan;
  const inverted = (await read(sample.map((image) => turnImage(image, 2)))).flat();
  return beats(inverted, upright) ? scanSheet(sheet, ((turn + 2) & 3) as Turn, true) : scan;
}

/** Each line with its superscripts, in whichever direction it reads better. */
async function readEitherWay(scan: Scan, lines: readonly FoundLine[], read: Read): Promise<ReadLine[][]> {
  await readLines(
    read,
    lines.flatMap(({ parts }) => parts),
  );
  const readings = await Promise.all(lines.map(({ parts }) => readLines(read, parts)));
  const doubtful = lines.flatMap(({ core, parts: [line] }, i) => {
    const isLong = widthOf(line) > 2 * heightOf(line);
    if (!isLong || confidenceOf(readings[i][0].texts) >= SURELY_UPRIGHT) return [];
    return linesAlong(scan, core, ((line.turn + 2) & 3) as Turn).map((reversed) => ({ i, reversed }));
  });
  const others = await readLines(
    read,
    doubtful.map(({ reversed }) => reversed),
  );
  doubtful.forEach(({ i }, k) => {
    if (beats(others[k].texts, readings[i][0].texts) && confidenceOf(others[k].texts) >= SURELY_UPRIGHT)
      readings[i] = [others[k]];
  });
  return readings;
}

const lettersIn = ({ texts }: ReadLine): number => spellingOf(texts).replace(/[^\p{L}\p{N}]/gu, '').length;

function isText(scan: Scan, one: ReadLine): boolean {
  const [letters, confidence] = [lettersIn(one), confidenceOf(one.texts)];
  const isInPicture = scan.photographs.some((box) => holdsMiddleOf(box, placeOf(one.line)));
  if (isInPicture && letters < SHORTEST_SENTENCE) return letters > 0 && confidence >= LEGIBLE_IN_PICTURE;
  if (letters > LONGEST_SHORT_LINE) return confidence >= LEGIBLE;
  const isOutsize = heightOf(one.line) > OUTSIZE * scan.glyph;
  if (isOutsize || one.line.turn !== 0)
    return confidence >= LEGIBLE_IN_PICTURE && letters >= (hasIdeograph(spellingOf(one.texts)) ? 1 : 2);
  return one.texts.length > 0 && confidence >= LEGIBLE_IF_SHORT;
}

/**
 * `scale` is in points a pixel. With `isUpright`, the picture is neither turned nor deskewed. Undefined if it is blank.
 */
export async function recognize(
  picture: GrayImage,
  scale: number,
  isUpright: boolean,
  { options, signal }: ReadContext,
): Promise<Recognition | undefined> {
  const engine = await engineFor(options);
  const sheet = await prepareSheet(picture, await createDetector(options, signal));
  if (!sheet) return undefined;
  const read = readerOf(engine, signal);
  const scan = isUpright ? scanSheet(sheet, 0, false) : await scanUpright(sheet, read);

  const lines = scan.lines.length > MOST_LINES ? longestOf(scan.lines, MOST_LINES) : scan.lines;
  const readings = await readEitherWay(scan, lines, read);
  const kept = readings.filter(([line]) => isText(scan, line));
  const rejected = readings.map(([line]) => line).filter((line) => !isText(scan, line));
  // Where strays outnumber the lines, they are the grain of a drawing.
  const strays =
    scan.strays.length > SPARE_STRAYS + lines.length
      ? []
      : await readLines(
          read,
          scan.strays.map(({ parts }) => parts[0]),
        );
  const sureStrays = strays.filter((one) => lettersIn(one) > 0 && confidenceOf(one.texts) >= LEGIBLE_IF_STRAY);

  const drawings = rejected
    .filter(({ line }) => heightOf(line) > OUTSIZE * scan.glyph)
    .map(({ line }) => placeOf(line));
  const pictures = mergePictures([...scan.pictures, ...drawings], scan.glyph);
  const found = [...kept.flat().filter(({ texts }) => texts.length > 0), ...sureStrays];
  const pointsAPixel = scale / sheet.scale;
  const illegible = rejected.filter(({ line }) => widthOf(line) >= SHORTEST_MISSED * heightOf(line));
  return {
    engine: engine.name,
    turn: scan.turn,
    content: contentOf(scan, found, pictures, pointsAPixel),
    confidence: confidenceOf([...found, ...illegible].flatMap(({ texts }) => texts)),
    illegible: illegible.map(({ line }) => inPoints(scan, placeOf(line), pointsAPixel)),
    lines: scan.lines.length,
  };
}
