const POINTS_IN: Record<string, number | undefined> = { pt: 1, pc: 12, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, px: 0.75 };

/** An OpenDocument length, such as 2.5cm. Not a number if there is none. */
export const pointsOf = (length = ''): number =>
  Number.parseFloat(length) * (POINTS_IN[length.slice(-2)] ?? Number.NaN);

export const EMUS_PER_POINT = 12_700;
export const TWIPS_PER_POINT = 20;
