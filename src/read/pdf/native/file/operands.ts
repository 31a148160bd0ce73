import { DocstitchError } from '../../../../model/errors.js';

const USUAL_COUNT = 64;
const MAX_COUNT = 2 ** 21;

/** The numbers before an operator of page content, among them the kerns in an array of strings. */
export class Operands {
  count = 0;
  numbers = new Float64Array(USUAL_COUNT);
  /** For each number, how many bytes of strings came before it. */
  textOffsets = new Int32Array(USUAL_COUNT);
  /** The numbers from `arrayStart` up to `arrayEnd` stand in an array. */
  arrayStart = 0;
  arrayEnd = 0;

  clear(): void {
    this.count = 0;
    this.arrayStart = 0;
    this.arrayEnd = 0;
  }

  grow(): void {
    const { count, numbers, textOffsets } = this;
    if (count >= MAX_COUNT) throw new DocstitchError('limit-exceeded', `an operator has over ${MAX_COUNT} operands`);
    this.numbers = new Float64Array(2 * count);
    this.textOffsets = new Int32Array(2 * count);
    this.numbers.set(numbers);
    this.textOffsets.set(textOffsets);
  }
}
