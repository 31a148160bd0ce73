import { type GrayImage, padded, resize } from '../../image/raster.js';
import type { OcrLine } from '../options.js';

/** How a line is laid in a network's window. */
export interface Fit {
  /** Pixels. */
  height: number;
  margin: number;
  /** Share of the height that the line fills. */
  fill: number;
  /** Of its width, beyond that. */
  stretch: number;
}

/** The image for the network, and a function from its columns back to the line's. */
export function fitLine(line: OcrLine, fit: Fit): { image: GrayImage; columnOf(x: number): number } {
  const scale = (fit.fill * fit.height) / line.height;
  const scaled = resize(line, line.width * scale * fit.stretch, line.height * scale);
  const top = (fit.height - scaled.height) >> 1;
  return {
    image: padded(scaled, fit.margin, top, fit.height - scaled.height - top),
    columnOf: (x) => ((x - fit.margin) * line.width) / scaled.width,
  };
}
