import fc from 'fast-check';
import { format } from 'numfmt';
import { expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { NumberFormats } from '../../src/read/sheet/number-format.js';
import { xlsx } from '../support/workbook.mjs';

const MARCH_5_2024 = 45356;
const formatOf = (code, formats = new NumberFormats()) =>
  typeof code === 'number' ? formats.byId(code) : formats.byPattern(code);

test.each([
  [14, MARCH_5_2024, '3/5/2024'],
  [31, MARCH_5_2024, '2024年3月5日'],
  [55, 0.6, '下午2时24分'],
  [0, 0.1 + 0.2, '0.3'],
  [0, 6901234567892, '6901234567892'],
  ['G/通用格式"吨"', 2.5, '2.5吨'],
  ['0.00元', 3, '3.00元'],
  ['0.00', 1.005, '1.01'],
  ['m月d日 aaaa', MARCH_5_2024, '3月5日 星期二'],
  ['[DBNum1][$-804]yyyy"年"m"月"d"日"', MARCH_5_2024 + 10, '二〇二四年三月十五日'],
  ['[$-1E000804]yyyy"年"m"月"d"日"', MARCH_5_2024, '二〇二四年三月五日'],
  ['[DBNum2][$-804]General', 100_205_000.5, '壹亿零贰拾万伍仟.伍'],
  ['[$-404]e/m/d', MARCH_5_2024, '113/3/5'],
  ['[$-411]ggge"年"m"月"', MARCH_5_2024, '令和6年3月'],
  ['"No. "@', 'A7', 'No. A7'],
  ['[h]:mm', -1.25, '-30:00'],
  ['[h]:mm;([h]:mm)', -0.25, '(6:00)'],
  ['[broken', 5, '5'],
])('format %s shows %s as %s', (code, value, shown) => {
  expect(formatOf(code).show(value)).toBe(shown);
});

test('the quick way of showing plain formats agrees with numfmt', () => {
  const patterns = fc.constantFrom('0', '0.00', '#,##0', '#,##0.000', '0.0000_ ', '#,##0.00_);(#,##0.00)');
  const values = fc.oneof(
    fc.double({ min: -1e12, max: 1e12, noNaN: true }),
    fc.integer().map((n) => n / 1000),
  );
  const formats = new NumberFormats();
  const agrees = fc.property(patterns, values, (pattern, value) => {
    expect(formatOf(pattern, formats).show(value).trim()).toBe(format(pattern, value).trim());
  });
  fc.assert(agrees, { seed: 1, numRuns: 3000 });
});

test('the raw value of a date or time is ISO 8601, and of a duration its days', () => {
  const raws = [
    [22, MARCH_5_2024 + 0.5],
    [20, 0.25],
    [46, 1.5],
  ].map(([id, value]) => formatOf(id).raw(value));
  expect(raws).toEqual(['2024-03-05T12:00:00', '06:00:00', 1.5]);
});

test('dates follow the date system and the locale', async () => {
  const bytes = xlsx([{ rows: [['Due', { value: MARCH_5_2024 - 1462, format: 14 }]] }], { from1904: true });
  const dueIn = async (locale) => (await convert(bytes, { locale })).blocks[0].rows[0].cells[1];
  expect(await dueIn(undefined)).toMatchObject({ text: '3/5/2024', raw: '2024-03-05' });
  expect((await dueIn('en-GB')).text).toBe('05/03/2024');
  expect((await dueIn('zh-CN')).text).toBe('2024/3/5');
  await expect(dueIn('nowhere')).rejects.toMatchObject({ code: 'usage' });
});

test('a value that its format makes invisible is hidden', async () => {
  const { blocks } = await convert(xlsx([{ rows: [['Margin', { value: 42, format: ';;;' }]] }]));
  expect(blocks[0].rows[0].cells[1]).toMatchObject({ text: '42', hidden: true });
});
