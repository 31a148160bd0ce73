import { expect, test } from 'vitest';
import { convertPages, prose, stack, textsOf, wrap } from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

test('the rows of a filled form stay apart, though each reaches the margin', async () => {
  const rows = [
    ['Name of the boat', 'Sea Lark'],
    ['Name of her master', 'Ann Lee'],
  ];
  const field = (value, k) => {
    const [x, y] = [520 - measure(value), 842 - 200 - 13 * k];
    return `<< /Subtype /Widget /FT /Tx /T (f${k}) /V (${value}) /DA (/Helv 10 Tf 0 g) /Rect [${x - 2} ${y - 3} 524 ${y + 10}] >>`;
  };
  const texts = [
    ...stack(wrap(prose(9))),
    ...stack(
      rows.map(([label]) => label),
      { y: 200 },
    ),
  ];
  const document = await convertPages([{ texts, annots: rows.map(([, value], k) => field(value, k)).join(' ') }]);
  expect(textsOf(document).slice(1)).toEqual(rows.map((row) => row.join(' ')));
});
