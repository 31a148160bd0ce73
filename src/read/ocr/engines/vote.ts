// Makes one reading of several. A network's errors change with the size at which it sees a line, so a vote removes many.
import { addTo, heaviest } from '../../../model/numbers.js';
import type { OcrText } from '../options.js';

/** What each reading has at one place; undefined where it has nothing. */
type Slot = (OcrText | undefined)[];

/** The weight of a reading's having nothing at a place, against the confidence of one that has a character. */
const ABSENCE_WEIGHT = 0.75;

/** Adds a reading to the slots, by the alignment with the fewest edits. */
function align(slots: Slot[], reading: OcrText[], earlier: number): Slot[] {
  const columns = reading.length + 1;
  const costs = new Uint16Array((slots.length + 1) * columns);
  const change = (i: number, j: number): number =>
    slots[i - 1].some((text) => text?.text === reading[j - 1].text) ? 0 : 3;
  for (let i = 0; i <= slots.length; i++) {
    for (let j = 0; j < columns; j++) {
      const at = i * columns + j;
      costs[at] =
        i && j
          ? Math.min(costs[at - columns - 1] + change(i, j), costs[at - columns] + 2, costs[at - 1] + 2)
          : 2 * (i + j);
    }
  }
  const aligned: Slot[] = [];
  for (let i = slots.length, j = reading.length; i > 0 || j > 0; ) {
    const at = i * columns + j;
    if (i && j && costs[at] === costs[at - columns - 1] + change(i, j)) aligned.push([...slots[--i], reading[--j]]);
    else if (i && costs[at] === costs[at - columns] + 2) aligned.push([...slots[--i], undefined]);
    else aligned.push([...new Array(earlier).fill(undefined), reading[--j]]);
  }
  return aligned.reverse();
}

export const alignReadings = (readings: OcrText[][]): Slot[] => readings.reduce(align, []);

/** A character's confidence becomes its mean over all readings, those that lack it counting as none. */
export function vote(readings: OcrText[][]): OcrText[] {
  const winners: OcrText[] = [];
  let spaceLost = false;
  for (const slot of alignReadings(readings)) {
    const weights = new Map<string | undefined, number>();
    for (const text of slot) addTo(weights, text?.text, text?.confidence ?? ABSENCE_WEIGHT);
    const best = heaviest(weights);
    const agreeing = slot.flatMap((text) => (text && text.text === best ? [text] : []));
    if (agreeing.length === 0) {
      spaceLost ||= slot[0]?.joined === false;
      continue;
    }
    const spaces = agreeing.filter((text) => !text.joined).length;
    const joined =
      2 * spaces < agreeing.length + Number(!spaceLost && agreeing[0].joined === true) && !(spaceLost && spaces);
    winners.push({ ...agreeing[0], confidence: (weights.get(best) ?? 0) / readings.length, joined });
    spaceLost = false;
  }
  return winners;
}
