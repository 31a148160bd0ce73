import { expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { textOfBlock } from '../../src/model/text.js';
import { word } from '../support/forms.js';
import { buildPdf } from '../support/pdf.mjs';
import { line, page } from '../support/tables.mjs';

const LINES = ['Amount due: 45.00', 'Breed; Beagle', 'Paid 20% and then 80%'];
const FILES = { pdf: buildPdf([page(...LINES.map((text, i) => line(text, 200 + 30 * i)))]), docx: word(...LINES) };

async function marksOf(format, module, options) {
  const { blocks } = await convert(FILES[format], { config: { cleaner: ['words-to-line-new', [module, options]] } });
  return blocks.flatMap((block) => {
    const part = (range) => range && textOfBlock(block).slice(range.start, range.end);
    return (block.annotations ?? []).map((mark) => [mark.label, part(mark), part(mark.key) ?? mark.groups]);
  });
}

test.each(['pdf', 'docx'])('key-value-detection marks values in a %s', async (format) => {
  const keyPatterns = { Total: ['Amounts due now'], Kind: 'Breed', Absent: ['Zip'] };
  expect(await marksOf(format, 'key-value-detection', { keyPatterns, thresholdRatio: 0.6 })).toEqual([
    ['Total', '45.00', 'Amount due'],
    ['Kind', 'Beagle', 'Breed'],
  ]);
});

test('regex-matcher marks matches and their groups', async () => {
  const queries = [
    { label: 'Percent', regex: '(\\d+)%' },
    { label: 'Dog', regex: 'BEAGLE' },
  ];
  expect(await marksOf('pdf', 'regex-matcher', { queries })).toEqual([
    ['Percent', '20%', ['20']],
    ['Percent', '80%', ['80']],
  ]);
  expect(await marksOf('docx', 'regex-matcher', { queries, isGlobal: false, isCaseSensitive: false })).toEqual([
    ['Dog', 'Beagle', []],
    ['Percent', '20%', ['20']],
  ]);
  await expect(marksOf('docx', 'regex-matcher', { queries: [{ label: 'x', regex: '(' }] })).rejects.toMatchObject({
    code: 'invalid-config',
  });
});
