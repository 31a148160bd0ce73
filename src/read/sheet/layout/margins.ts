import type { Paragraph } from '../../../model/blocks.js';
import type { Sheet } from '../sheet.js';

/** Fields that only printing fills in, by the names that Excel's editor shows for them. */
const FIELDS: Record<string, string | undefined> = {
  P: '&[Page]',
  N: '&[Pages]',
  D: '&[Date]',
  T: '&[Time]',
  F: '&[File]',
  Z: '&[Path]',
  '&': '&',
  L: '\t',
  C: '\t',
  R: '\t',
};
/** A font, a colour, a size or one letter. */
const CODE = /&("[^"]*"|K[\dA-F+-]{6}|\d+|.)/gi;

/** The sheet's printed headers or footers, with tabs between their left, middle and right parts. */
export function marginBlocks(sheet: Sheet, layer: 'header' | 'footer'): Paragraph[] {
  const texts = sheet.margins
    .filter((margin) => margin.layer === layer)
    .map(({ code }) => code.replace(CODE, (_, name) => (name === 'A' ? sheet.name : (FIELDS[name] ?? ''))).trim());
  return [...new Set(texts)]
    .filter(Boolean)
    .map((text) => ({ type: 'paragraph', layer, sources: [{ sheet: sheet.name, cell: 'A1' }], runs: [{ text }] }));
}
