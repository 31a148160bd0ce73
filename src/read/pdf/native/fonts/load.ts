import { describeFace } from '../../page/face.js';
import type { PdfFile } from '../file/file.js';
import { asDict, type Dict } from '../file/objects.js';
import { isCambriaMath } from './cambria-math.js';
import { compositeTable } from './composite.js';
import { EmbeddedFont } from './embedded.js';
import { Font, ONE_BYTE } from './font.js';
import { checkedByShape } from './shape-check.js';
import { SimpleTable } from './simple.js';
import { looksItalic, NUMBERED_FONTS } from './slant.js';
import { standardWidths } from './standard.js';
import { parseToUnicode } from './to-unicode.js';

export function loadFont(file: PdfFile, font: Dict): Font {
  const glyphs = font.name('Subtype') === 'Type0' ? asDict(font.list('DescendantFonts')[0]) : undefined;
  if (font.name('Subtype') === 'Type0' && !glyphs) return lostFont();
  const descriptor = (glyphs ?? font).dict('FontDescriptor');
  const map = font.dict('ToUnicode');
  const toUnicode = map && parseToUnicode(file.dataOf(map));
  const face = describeFace({
    name: Buffer.from((glyphs ?? font).name('BaseFont') || (descriptor?.name('FontName') ?? ''), 'latin1'),
    flags: descriptor?.number('Flags') ?? 0,
    isSlanted: (descriptor?.number('ItalicAngle') ?? 0) < 0,
    stemWidth: descriptor?.number('StemV') ?? 0,
    program: () => file.dataOf(descriptor?.dict('FontFile2')),
  });
  // Windows' PDF printer numbers its fonts.
  if (glyphs && face.name.startsWith('CIDFont+') && isCambriaMath(toUnicode)) face.name = 'CambriaMath';
  const embedded = new EmbeddedFont(file, descriptor);
  const table = glyphs
    ? compositeTable(file, font, glyphs, { name: face.name, toUnicode, embedded })
    : new SimpleTable(font, { name: face.name, toUnicode, embedded });
  if (!glyphs && NUMBERED_FONTS.test(face.name)) face.italic ||= looksItalic(table, toUnicode);
  return new Font(face, checkedByShape(table, face.name, embedded));
}

/** Stands for a font that is not in the file. Its codes may still read as ASCII. */
export function lostFont(): Font {
  const face = { name: 'missing', bold: false, italic: false, monospace: false };
  return new Font(face, {
    leastLead: ONE_BYTE,
    textOf: () => undefined,
    outlineOf: () => [],
    widthOf: (code) => (standardWidths('Times-Roman').get(String.fromCharCode(code)) ?? 500) / 1000,
  });
}
