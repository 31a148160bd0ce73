// Values as xls and xlsb store them.

const ERRORS: Record<number, string | undefined> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
};
const RK_FLAGS = { hundredths: 1, integer: 2 };
const scratch = Buffer.alloc(8);

export const BOLD_WEIGHT = 600;
export const SOLID_PATTERN = 1;

export const errorText = (code: number): string => ERRORS[code] ?? '#N/A';

/** A number packed in four bytes: an integer or the top of a double, perhaps in hundredths. */
export function packedNumber(data: Buffer, at: number): number {
  const packed = data.readInt32LE(at);
  scratch.writeInt32LE(packed & ~3, 4);
  const number = packed & RK_FLAGS.integer ? packed >> 2 : scratch.readDoubleLE(0);
  return packed & RK_FLAGS.hundredths ? number / 100 : number;
}
