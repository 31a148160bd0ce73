// Colours only tell styles apart and white from ink, so profiles are ignored and tints are estimated.
import { GRADIENT_COLOR } from '../../page/paint.js';
import { asDict, type Resolver, type Value } from '../file/objects.js';

/** 0xRRGGBB for the first `count` components. */
export type ColorSpace = (components: Float64Array, count: number) => number;

const channel = (share: number): number => Math.round(Math.min(Math.max(share, 0), 1) * 255) | 0;
const rgb = (red: number, green: number, blue: number): number =>
  (channel(red) << 16) | (channel(green) << 8) | channel(blue);
const grey = (share: number): number => channel(share) * 0x010101;

export const deviceColor: ColorSpace = (parts, count) => {
  if (count === 3) return rgb(parts[0], parts[1], parts[2]);
  if (count !== 4) return grey(parts[0]);
  const light = 1 - parts[3];
  return rgb((1 - parts[0]) * light, (1 - parts[1]) * light, (1 - parts[2]) * light);
};

const pattern: ColorSpace = () => GRADIENT_COLOR;
const lightness: ColorSpace = (parts) => grey(parts[0] / 100);
const inks: ColorSpace = (parts, count) => grey(1 - parts.subarray(0, count).reduce((sum, part) => sum + part, 0));

/** `definition` is a name, or an array that begins with one. */
export function colorSpaceOf(definition: Value, file: Resolver): ColorSpace {
  const items = Array.isArray(definition) ? definition : [definition];
  const family = items[0];
  if (family === 'Pattern' || family === 'Indexed') return pattern;
  if (family === 'Lab') return lightness;
  if (family !== 'Separation' && family !== 'DeviceN') return deviceColor;
  const tint = asDict(file.resolve(items[3]));
  const [none, full] = [tint?.numbers('C0') ?? [], tint?.numbers('C1') ?? []];
  if (full.length === 0 || none.length !== full.length || none[0] > 1) return inks;
  return (parts) =>
    deviceColor(
      Float64Array.from(full, (end, i) => none[i] + parts[0] * (end - none[i])),
      full.length,
    );
}
