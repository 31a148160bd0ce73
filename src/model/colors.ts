// Colours are numbers of the form 0xRRGGBB.

export const BLACK = 0;
export const WHITE = 0xffffff;

/** Red, green and blue, each from 0 to 255. */
export const channelsOf = (color: number): number[] => [(color >> 16) & 0xff, (color >> 8) & 0xff, color & 0xff];

/** The greatest difference in red, green or blue between two colours, from 0 to 255. */
export const colorDistance = (a: number, b: number): number =>
  Math.max(
    Math.abs(((a >> 16) & 0xff) - ((b >> 16) & 0xff)),
    Math.abs(((a >> 8) & 0xff) - ((b >> 8) & 0xff)),
    Math.abs((a & 0xff) - (b & 0xff)),
  );

/** Whether no channel is more than `tolerance`, of 255, from white's. */
export const isNearlyWhite = (color: number, tolerance: number): boolean => colorDistance(color, WHITE) <= tolerance;
