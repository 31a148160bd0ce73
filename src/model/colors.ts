// Colours are numbers of the form 0xRRGGBB.

export const BLACK = 0;
export const WHITE = 0xffffff;

/** Red, green and blue, each from 0 to 255. */
export const channelsOf = (color: number): number[] => [(color >> 16) & 0xff, (color >> 8) & 0xff, color & 0xff];
