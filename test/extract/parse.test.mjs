import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/api/extract-stages.js';
import { codesIn, recordsOf, word } from '../support/forms.js';

const { parseValue } = stages;

describe('amounts', () => {
  test.each([
    ['3万5千元', 35_000, '元'],
    ['3万5', 35_000],
    ['三万零五', 30_005],
    ['1.1万元', 11_000, '元'],
    ['3 (万元)', 30_000, '元'],
    ['1亿2000万', 120_000_000],
    ['1,200万美元', 12_000_000, '美元'],
    ['两百吨', 200, '吨'],
    ['十二点五', 12.5],
    ['百分之五', 5, '%'],
    ['3千克', 3, '千克'],
    ['5两', 5, '两'],
    ['3块5', 3.5, '元'],
    ['伍佰陆拾伍圆整', 565, '元'],
    ['人民币壹万零贰拾元零柒分', 10_020.07, '元'],
    ['壹佰元伍角', 100.5, '元'],
    ['¥500.00（伍佰元整）', 500, '¥'],
    ['$1.5M', 1_500_000, '$'],
    ['£2bn', 2e9, '£'],
    ['1.5M USD', 1_500_000, 'USD'],
    ['1,5 Mio. €', 1_500_000, '€'],
    ['2.5 million tonnes', 2_500_000, 'tonnes'],
    ['1.234,- €', 1234, '€'],
    ['Rp 1.500.000', 1_500_000, 'Rp'],
    ['1,5 Milliarden Euro', 1.5e9, 'Euro'],
    ['($1.5M)', -1_500_000, '$'],
    ['2兆帕', 2, '兆帕'],
    ['40k', 40_000],
    ['5 m', 5, 'm'],
    ['$12/hr', 12, '$/hr'],
    ['100.00-', -100],
    ['45 %RH', 45, '%RH'],
    ['3 mg/100g', 3, 'mg/100g'],
    ['95 °C (203 °F)', 95, '°C'],
    ['88 °C / 191 °F', 88, '°C'],
    ['Closed cup: 53.9°C (129°F)', 53.9, '°C'],
    ['12 kg, damp', 12, 'kg'],
    ['0.30000000000000004', 0.30000000000000004],
  ])('%s is read whole', (text, parsed, unit) => {
    expect(parseValue(text, 'quantity').reading).toEqual({ parsed, unit });
  });

  test.each([
    ['3-5万元', { range: [30_000, 50_000], unit: '元' }],
    ['5000-1万元', { range: [5000, 10_000], unit: '元' }],
    ['$1-2M', { range: [1e6, 2e6], unit: '$' }],
    ['-5 to 10 °C', { range: [-5, 10], unit: '°C' }],
    ['200 V ± 5%', { parsed: 200, range: [190, 210], unit: 'V' }],
    ['3万多元', { parsed: 30_000, unit: '元', comparator: '>' }],
    ['18岁以上', { parsed: 18, unit: '岁', comparator: '>=' }],
    ['5 kg max', { parsed: 5, unit: 'kg', comparator: '<=' }],
    ['5 kg or more', { parsed: 5, unit: 'kg', comparator: '>=' }],
  ])('%s is a range or a bound', (text, reading) => expect(parseValue(text, 'quantity').reading).toEqual(reading));

  test.each([
    ...[
      '3吨半',
      '5 ft 3 in',
      '5 ft, 3 in',
      '1小时30分',
      '2 dozen',
      '3 years and a half',
      '1 1/2 in',
      '2½ kg',
      '两三百',
    ],
    ...['一般', '万一', '十几个', '3成', '500 g - 1 kg', '5 or 6', '12,34,5', '1.2.3', '$5 x', '3 x 4 m'],
    ...['1兆円', '3.5w元', '5만원', '120 T€', '10³', '2x3', '15.000 VND', '1.234 kr'],
    ...['6222021234567890123', '1,234,567,890,123,456,789.50'],
  ])('%s has no reading', (text) => {
    expect(parseValue(text, 'quantity')).toMatchObject({ problem: expect.anything() });
    expect(parseValue(text, 'quantity').reading).toEqual({});
  });

  test('a capital letter after a plain number may be a scale', () => {
    expect(parseValue('1.5M', 'number').problem.reason).toBe('ambiguous-scale');
  });

  test.each([
    [['Net: 1.234 €', 'Gross: 1.468,46 €'], '', 1234, []],
    [['Net: 1,234 kg', 'Tare: 0,25 kg'], '', 1.234, []],
    [['Net: 1.234 kg'], '', 1.234, []],
    [['Net: 1.234 €', 'Gross: 1,468.46 €'], '', 1.234, []],
    [['Net: 1.234 €'], '', undefined, ['ambiguous-value']],
    [['Net: 1.234 €'], 'decimalMark: comma', 1234, []],
    [['Net: 1,234', 'Gross: 1.468,46', 'Tax: 12.50'], '', undefined, ['ambiguous-value']],
  ])('the decimal mark of %j with "%s"', async (lines, option, parsed, codes) => {
    const [record] = await recordsOf(word(...lines), `keys: {net: {type: number}}\n${option}`);
    expect([record.fields[0].parsed, codesIn(record)]).toEqual([parsed, codes]);
  });

  test('any number in Chinese numerals reads back', () => {
    const spelled = (n) => {
      const [size, name] =
        [
          [1e8, '亿'],
          [1e4, '万'],
          [1e3, '仟'],
          [100, '佰'],
          [10, '拾'],
        ].find(([size]) => n >= size) ?? [];
      if (!size) return '零壹贰叁肆伍陆柒捌玖'[n];
      const rest = n % size;
      return spelled(Math.floor(n / size)) + name + (rest ? (rest < size / 10 ? '零' : '') + spelled(rest) : '');
    };
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 9e11 }), fc.nat(6), (n, zeros) => {
        const round = n - (n % 10 ** zeros) || n;
        expect(parseValue(`${spelled(round)}元整`, 'number').reading.parsed).toBe(round);
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});

describe('dates', () => {
  test.each(['1445/08/24', '2024年三月初五', 'the twenty-first of March 2024'])('%s is not read in part', (text) => {
    expect(parseValue(text, 'date')).toEqual({ reading: {}, problem: { reason: 'wrong-type' } });
  });

  test.each([
    ['令和6年3月5日', '2024-03-05'],
    ['令和元年5月1日', '2019-05-01'],
    ['平成三十年十二月一日', '2018-12-01'],
    ['H30.12.1', '2018-12-01'],
    ['中華民國113年3月5日', '2024-03-05'],
    ['民国99年3月5日', '2010-03-05'],
    ['民國113/03/05', '2024-03-05'],
    ['24年3月5日', '2024-03-05'],
    ['2024年3月5日（星期二）下午3点半', '2024-03-05T15:30'],
    ['the 5th day of March, 2024 at 3 pm', '2024-03-05T15:00'],
    ['2024-03-05T08:00:00Z', '2024-03-05T08:00:00'],
    ['05MAR2024', '2024-03-05'],
    ['光绪24年3月5日', undefined],
    ['113年3月5日', undefined],
    ['6年3月5日', undefined],
    ['农历2024年3月5日', undefined],
    ['5/3/2567', undefined],
    ['5-8 March 2024', undefined],
    ['5 March - 8 April 2024', undefined],
    ['March - April 2024', undefined],
    ['2024-03-05 to 2024-03-08', undefined],
    ['1.2.3.2024', undefined],
  ])('%s', (text, iso) => expect(parseValue(text, 'date').reading.parsed).toBe(iso));

  test('a typed key takes the part that has its type, and keeps the whole', async () => {
    const [record] = await recordsOf(word('Seen: 2 May 2024 by Dr Hale'), 'keys: {seen: {type: date}}');
    expect(record.fields).toMatchObject([
      { value: '2 May 2024', whole: '2 May 2024 by Dr Hale', parsed: '2024-05-02' },
    ]);
  });
});
