import { describe, expect, test } from 'vitest';
import { withoutCommonTypos } from '../../src/api/extract.js';
import { parseProfile } from '../../src/api/extract-profile.js';
import { boxed, codesIn, head, recordsOf, title, word } from '../support/forms.js';
import { xlsx } from '../support/workbook.mjs';

const keyed = (record) => record.fields.flatMap(({ key, value }) => (key ? `${key}=${value}` : []));
const first = async (profile, ...lines) => (await recordsOf(word(...lines), profile))[0];

describe('a part of a value', () => {
  test.each([
    ['12/30/19 - 03/29/20', '12/30/19', '03/29/20'],
    ['2024-03-05-2024-03-08', '2024-03-05', '2024-03-08'],
    ['2024年3月5日至8日', '2024年3月5日', '2024年3月8日'],
    ['2024年3月5日～4月8日', '2024年3月5日', '2024年4月8日'],
    ['March 5-8, 2024', 'March 5, 2024', 'March 8, 2024'],
    ['5 March to 8 April 2024', '5 March 2024', '8 April 2024'],
    ['3～5 mm', '3 mm', '5 mm'],
    ['Leeds to York', 'Leeds', 'York'],
    ['5 March 2024', '5 March 2024', '5 March 2024'],
  ])('the ends of %s', async (range, start, end) => {
    const shared = 'keys: {a: {labels: Stay, take: start}, b: {labels: Stay, take: end}}';
    expect(keyed(await first(shared, `Stay: ${range}`))).toEqual([`a=${start}`, `b=${end}`]);
  });

  test('the first line, of a key or from another', async () => {
    const bytes = xlsx([{ rows: [[head('Owner'), boxed('Hill Farm\n4 Mill Lane\nLeeds')]] }]);
    const [record] = await recordsOf(
      bytes,
      'keys: {town: {from: owner, take: last line}, name: {labels: Owner, take: first-line}, owner: Owner}',
    );
    expect(keyed(record)).toEqual(['name=Hill Farm', 'owner=Hill Farm\n4 Mill Lane\nLeeds', 'town=Leeds']);
  });
});

test('a cell of an item table, by its row and column', async () => {
  const rows = [
    ['项目', '单位', '结果'].map(head),
    ...[
      ['色度', '度', '5'],
      ['pH', '-', '7.2'],
      ['浊度', 'NTU', '0.4'],
    ].map((row) => row.map((text) => boxed(text))),
  ];
  const [record] = await recordsOf(xlsx([{ rows }]), 'keys: {ph: {row: PH, column: 结果, type: number}}');
  expect(record.fields).toMatchObject([{ key: 'ph', parsed: 7.2, source: { cell: 'C3' } }]);
  expect(() => parseProfile('keys: {ph: {row: pH}}')).toThrow('needs both row and column');
});

test('with split: no, a file is one report', async () => {
  const bytes = word(title('Visit Record'), 'Breed: Pug', 'Age: 3', title('Vaccination Card'), 'Dose: 2');
  expect([(await recordsOf(bytes)).length, (await recordsOf(bytes, 'split: no')).length]).toEqual([2, 1]);
});

describe('patterns', () => {
  test.each([
    ["'编号：(\\S+)'", 'A-17'],
    ["'编号: (\\S+)'", 'A-17'],
    ["'Order No :(\\d+)'", '44'],
    ["'Hill Vets\\n(.+)'", 'Leeds'],
  ])('%s sees the text as it is printed', async (pattern, value) => {
    const record = await first(
      `keys:\n  x:\n    pattern: ${pattern}`,
      'Hill Vets',
      'Leeds',
      '编号：A-17',
      'Order No :44',
    );
    expect(keyed(record)).toEqual([`x=${value}`]);
  });

  test('of several matches the most frequent is taken, with doubt', async () => {
    const lines = ['See HV-1.', 'Case HV-2', 'Close HV-2 today.'];
    const [one, all] = [
      await first("keys: {x: {pattern: 'HV-\\d'}}", ...lines),
      await first("keys: {x: {pattern: 'HV-\\d', repeat: all}}", ...lines),
    ];
    expect([keyed(one), codesIn(one), one.fields.at(-1).confidence]).toEqual([
      ['x=HV-2'],
      ['conflicting-values'],
      0.63,
    ]);
    expect([keyed(all), codesIn(all)]).toEqual([['x=HV-1', 'x=HV-2'], []]);
  });

  test('from reads a key that a pattern found, in any order, and a cycle ends', async () => {
    const profile =
      "keys: {year: {from: case, pattern: '\\d{4}'}, case: {pattern: 'HV-\\S+'}, a: {from: b, take: start}, b: {from: a, take: end}}";
    expect(keyed(await first(profile, 'Hill Vets 1999', 'HV-2024-7'))).toEqual(['year=2024', 'case=HV-2024-7']);
  });
});

describe('labels that are alike', () => {
  test.each([
    ['Contract $', "'Contract #'", null],
    ['Contract #', "'Contract $'", null],
    ['Total $', 'Total', 'x'],
    ['Contact', 'Contract', null],
    ['Lender', 'Sender', null],
    ['Contrct', 'Contract', 'x'],
    ['Address 2', 'Address 1', null],
    ['收样日期', '采样日期', null],
    ['抽样日期', '采样日期', null],
    ['采样曰期', '采样日期', 'x'],
  ])('%s with the label %s has the key %s', async (label, spelling, key) => {
    expect((await first(`keys: {x: [${spelling}]}`, `${label}: 12`)).fields[0].key).toBe(key);
  });
});

test('a label that much of the pile has is no typo', async () => {
  const yaml =
    'keys: {sampled: {labels: 采样日期, type: date, required: yes}, year: {from: sampled, pattern: "^\\\\d{4}"}}';
  const keysOf = async (labels) => {
    async function* files() {
      for (const label of labels) yield await recordsOf(word(`${label}：2024年3月5日`), yaml);
    }
    const results = [];
    for await (const [record] of withoutCommonTypos(files(), parseProfile(yaml), {
      get: (records) => records,
      set: (_, records) => records,
    }))
      results.push([...record.fields.map(({ key }) => key), ...codesIn(record)]);
    return results;
  };
  expect((await keysOf(['留样日期', '采样日期', '采样日期']))[0]).toEqual(['sampled', 'year', 'label-typo']);
  expect((await keysOf(['留样日期', '采样日期', '留样日期', '留样日期']))[0]).toEqual([null, 'missing-required']);
});
