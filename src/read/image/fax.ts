// CCITT fax coding (ITU-T T.4 and T.6). The TIFF package's own decoder takes minutes over a damaged page.

/** The codes for runs of 0 to 63 pixels, then of 64, 128… 2560. Each is in hexadecimal, behind a leading 1 bit. */
const WHITE_CODES = `
  135 47 17 18 1b 1c 1e 1f 33 34 27 28 48 43 74 75 6a 6b a7 8c 88
  97 83 84 a8 ab 93 a4 98 102 103 11a 11b 112 113 114 115 116 117 128 129 12a
  12b 12c 12d 104 105 10a 10b 152 153 154 155 124 125 158 159 15a 15b 14a 14b 132 133
  134 3b 32 57 b7 136 137 164 165 168 167 2cc 2cd 2d2 2d3 2d4 2d5 2d6 2d7 2d8 2d9
  2da 2db 298 299 29a 58 29b 808 80c 80d 1012 1013 1014 1015 1016 1017 101c 101d 101e 101f`;
const BLACK_CODES = `
  437 a 7 6 b 13 12 23 45 44 84 85 87 104 107 218 417 418 408 867 868
  86c 837 828 817 818 10ca 10cb 10cc 10cd 1068 1069 106a 106b 10d2 10d3 10d4 10d5 10d6 10d7 106c 106d
  10da 10db 1054 1055 1056 1057 1064 1065 1052 1053 1024 1037 1038 1027 1028 1058 1059 102b 102c 105a 1066
  1067 40f 10c8 10c9 105b 1033 1034 1035 206c 206d 204a 204b 204c 204d 2072 2073 2074 2075 2076 2077 2052
  2053 2054 2055 205a 205b 2064 2065 808 80c 80d 1012 1013 1014 1015 1016 1017 101c 101d 101e 101f`;

const RUNS = [WHITE_CODES, BLACK_CODES].map(
  (codes) =>
    new Map(
      codes
        .trim()
        .split(/\s+/)
        .map((code, i) => [Number.parseInt(code, 16), i < 64 ? i : (i - 63) * 64]),
    ),
);
const PASS = 8;
const HORIZONTAL = 9;
/** With the same leading bit. The values from -3 to 3 are how far a change of colour is from the one above it. */
const MODES = new Map([
  [0b1_1, 0],
  [0b1_011, 1],
  [0b1_010, -1],
  [0b1_000011, 2],
  [0b1_000010, -2],
  [0b1_0000011, 3],
  [0b1_0000010, -3],
  [0b1_0001, PASS],
  [0b1_001, HORIZONTAL],
]);
const LONGEST_CODE = 13;
const END_OF_LINE_ZEROS = 11;

export interface FaxLayout {
  width: number;
  rows: number;
  /** TIFF's numbers: 2 for bare runs, 3 for Group 3, and 4 for Group 4. */
  compression: number;
  /** Whether a row of Group 3 may refer to the one above. */
  twoDimensional: boolean;
  lowBitFirst: boolean;
}

class Bits {
  at = 0;

  constructor(
    readonly bytes: Uint8Array,
    readonly lowBitFirst: boolean,
  ) {}

  next(): number {
    if (this.at >= 8 * this.bytes.length) throw new Error('its fax data ends early');
    const place = this.at++ & 7;
    return (this.bytes[(this.at - 1) >> 3] >> (this.lowBitFirst ? place : 7 - place)) & 1;
  }

  code(table: Map<number, number>): number {
    for (let code = 1; code < 1 << LONGEST_CODE; ) {
      code = (code << 1) | this.next();
      const value = table.get(code);
      if (value !== undefined) return value;
    }
    throw new Error('its fax data has a wrong code');
  }

  run(colour: number): number {
    for (let total = 0; ; ) {
      const part = this.code(RUNS[colour]);
      total += part;
      if (part < 64) return total;
    }
  }

  skipEndOfLine(): void {
    for (let zeros = 0; ; ) {
      if (this.next() === 0) zeros++;
      else if (zeros >= END_OF_LINE_ZEROS) return;
      else zeros = 0;
    }
  }
}

/** A row is the columns at which its colour changes, first from white to black. */
function readRuns(bits: Bits, width: number): number[] {
  const changes: number[] = [];
  for (let x = 0; x < width; changes.push(x)) x += bits.run(changes.length & 1);
  return changes;
}

function readAgainst(above: number[], bits: Bits, width: number): number[] {
  const changes: number[] = [];
  for (let x = -1, k = 0; x < width; ) {
    const colour = changes.length & 1;
    while (k > 0 && above[k - 1] > x) k--;
    while (k < above.length && above[k] <= x) k++;
    const next = k + ((k & 1) ^ colour);
    const mode = bits.code(MODES);
    if (mode === PASS) {
      x = above[next + 1] ?? width;
    } else if (mode === HORIZONTAL) {
      const middle = Math.max(0, x) + bits.run(colour);
      x = middle + bits.run(1 - colour);
      changes.push(middle, x);
    } else {
      x = Math.max(x, (above[next] ?? width) + mode);
      changes.push(x);
    }
  }
  return changes;
}

function readRow(above: number[], bits: Bits, { width, compression, twoDimensional }: FaxLayout): number[] {
  if (compression === 4) return readAgainst(above, bits, width);
  if (compression === 2) {
    bits.at = (bits.at + 7) & ~7;
    return readRuns(bits, width);
  }
  bits.skipEndOfLine();
  const start = bits.at;
  try {
    return twoDimensional && bits.next() === 0 ? readAgainst(above, bits, width) : readRuns(bits, width);
  } catch {
    // Noise on the telephone line. Like a fax machine, repeat the last row and go on from the next.
    bits.at = start;
    return above;
  }
}

/** Gives eight pixels a byte, black as 1, each row padded to whole bytes. */
export function decodeFax(bytes: Uint8Array, layout: FaxLayout): Uint8Array {
  const rowBytes = Math.ceil(layout.width / 8);
  const pixels = new Uint8Array(rowBytes * layout.rows);
  const bits = new Bits(bytes, layout.lowBitFirst);
  let changes: number[] = [];
  for (let y = 0; y < layout.rows; y++) {
    changes = readRow(changes, bits, layout);
    for (let i = 0; i < changes.length; i += 2) {
      const end = Math.min(layout.width, changes[i + 1] ?? layout.width);
      for (let x = Math.max(0, changes[i]); x < end; x++) pixels[y * rowBytes + (x >> 3)] |= 0x80 >> (x & 7);
    }
  }
  return pixels;
}
