// Takes the strip of a page that lies along a line's core, straightened and made black on white.
import { type GrayImage, WHITE } from '../../image/raster.js';
import type { Core } from './cores.js';
import { histogramOf, levelAt } from './tones.js';

/** An image, and where a point of the deskewed page lies in it. */
export interface Surface {
  image: GrayImage;
  locate(x: number, y: number): [x: number, y: number];
}

export interface Strip {
  image: GrayImage;
  /** Where its first pixel would be on the page, were the line horizontal. */
  x0: number;
  y0: number;
  /** The centre of its core, about which it was turned. */
  pivot: { x: number; y: number };
  /** The first row of the core, and the row past its last. */
  coreTop: number;
  coreBottom: number;
}

/** How far a strip reaches beyond its core, in core thicknesses. */
const REACH_ACROSS = 1.25;
export const REACH_ALONG = 2.2;
/** A line that rises or bends by less than this share of its core's thickness is taken as it is, which is sharper. */
const LEAST_RISE = 0.3;
/** Grey levels. */
const LEAST_CONTRAST = 40;

/** `core` is wide, and may be at any angle. What lies outside the image repeats its edge. */
export function takeStrip({ image, locate }: Surface, core: Core): Strip {
  const angle = Math.abs(core.angle) * core.width > LEAST_RISE * core.height ? core.angle : 0;
  const bend = Math.abs(core.bend) > LEAST_RISE * core.height ? core.bend : 0;
  const [reachX, reachY] = [core.width / 2 + REACH_ALONG * core.height, (0.5 + REACH_ACROSS) * core.height];
  const [x0, y0] = [Math.round(core.x - reachX), Math.round(core.y - reachY)];
  const [width, height] = [Math.ceil(2 * reachX), Math.ceil(2 * reachY)];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const place = (along: number, across: number): [number, number] =>
    locate(core.x + along * cos - across * sin, core.y + along * sin + across * cos);
  const [from, to] = [place(0, 0), place(0, 1)];
  const [downX, downY] = [to[0] - from[0], to[1] - from[1]];
  const data = new Uint8ClampedArray(width * height);
  const { data: source, width: stride } = image;
  const [lastX, lastY] = [stride - 1.001, image.height - 1.001];
  for (let x = 0; x < width; x++) {
    const along = x0 + x + 0.5 - core.x;
    const [topX, topY] = place(along, y0 + 0.5 - core.y + bend * ((2 * along) / core.width) ** 2);
    for (let y = 0; y < height; y++) {
      const u = Math.max(0, Math.min(lastX, topX - 0.5 + y * downX));
      const v = Math.max(0, Math.min(lastY, topY - 0.5 + y * downY));
      const at = (v | 0) * stride + (u | 0);
      const upper = source[at] + (source[at + 1] - source[at]) * (u - (u | 0));
      const lower = source[at + stride] + (source[at + stride + 1] - source[at + stride]) * (u - (u | 0));
      data[y * width + x] = upper + (lower - upper) * (v - (v | 0));
    }
  }
  const coreTop = Math.floor(core.y - core.height / 2 - y0);
  const coreBottom = Math.ceil(core.y + core.height / 2 - y0);
  return { image: { width, height, data: new Uint8Array(data.buffer) }, x0, y0, pivot: core, coreTop, coreBottom };
}

const rowsOf = ({ width, data }: GrayImage, from: number, to: number): Uint8Array =>
  data.subarray(from * width, to * width);

/** The grey level of the paper: the usual one above and below the core. */
const paperOf = ({ image, coreTop, coreBottom }: Strip): number =>
  levelAt(histogramOf([rowsOf(image, 0, coreTop), rowsOf(image, coreBottom, image.height)]), 0.5);

export function isLightOnDark(strip: Strip): boolean {
  const tones = histogramOf([rowsOf(strip.image, strip.coreTop, strip.coreBottom)]);
  const paper = paperOf(strip);
  const [darker, lighter] = [paper - levelAt(tones, 0.05), levelAt(tones, 0.95) - paper];
  return lighter > Math.max(LEAST_CONTRAST / 2, 1.5 * darker);
}

/** Makes the strip's paper white and its ink black, in place. */
export function stretchContrast(strip: Strip, invert: boolean): Strip {
  const { data } = strip.image;
  if (invert) for (let i = 0; i < data.length; i++) data[i] = WHITE - data[i];
  const paper = paperOf(strip);
  const tones = histogramOf([rowsOf(strip.image, strip.coreTop, strip.coreBottom)]);
  const ink = Math.min(levelAt(tones, 0.03), paper - LEAST_CONTRAST);
  const stretched = Uint8ClampedArray.from(tones, (_, level) => (WHITE * (level - ink)) / (paper - ink));
  for (let i = 0; i < data.length; i++) data[i] = stretched[data[i]];
  return strip;
}
