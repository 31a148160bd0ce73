// Histograms of grey levels.

export function histogramOf(parts: Uint8Array[]): Uint32Array {
  const histogram = new Uint32Array(256);
  for (const part of parts) for (let i = 0; i < part.length; i++) histogram[part[i]]++;
  return histogram;
}

export const countIn = (histogram: Uint32Array, from: number, to: number): number =>
  histogram.subarray(Math.max(0, from), Math.max(0, to)).reduce((sum, count) => sum + count, 0);

/** The level that `share` of the pixels below `end` do not pass. */
export function levelAt(histogram: Uint32Array, share: number, end = 256): number {
  let rest = share * countIn(histogram, 0, end);
  return histogram.findIndex((count) => {
    rest -= count;
    return rest <= 0;
  });
}
