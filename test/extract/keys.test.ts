import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeRecords } from '../../src/api/extract.js';
import { parseProfile } from '../../src/api/extract-profile.js';
import { stages } from '../../src/api/extract-stages.js';
import { codesIn, recordsOf, title, word } from '../support/forms.js';

const keyed = (record) => record.fields.map(({ key, value }) => `${key}=${value}`);
const first = async (profile, ...lines) => (await recordsOf(word(...lines), profile))[0];

describe('keys', () => {
  const PROFILE = 'keys: {owner: [宠物主人, Owner Name], sender: 发件人, staff: Employee, a: 初诊医生, b: 初诊医师}';

  test.each([
    '宠 物 主 人',
    '寵物主人',
    'OWNER  NAME',
    'Ｏｗｎｅｒ Ｎａｍｅ',
    '2. Owner name (in full)',
    '宠物主人/Keeper',
  ])('%s maps', async (label) => {
    const record = await first(PROFILE, `${label}: Hill Farm`);
    expect([keyed(record), codesIn(record)]).toEqual([['owner=Hill Farm'], []]);
  });

  test.each([
    ['宠物主入', 'owner', ['label-typo']],
    ['Ownr Name', 'owner', ['label-typo']],
    ['初诊医士', null, []],
    ['收件人', null, []],
    ['Employer', null, []],
  ])('one character off, %s is %s', async (label, key, codes) => {
    const record = await first(PROFILE, `${label}: Hill Farm`);
    expect([record.fields[0].key, codesIn(record)]).toEqual([key, codes]);
  });

  test.each([
    ['', ['weight=9', 'weight=11'], ['conflicting-values']],
    ['repeat: all', ['weight=9', 'weight=11'], []],
    ['repeat: first', ['weight=9'], []],
    ['repeat: last', ['weight=11'], []],
  ])('a repeated key with "%s"', async (option, fields, codes) => {
    const record = await first(`keys: {weight: {labels: Weight, ${option}}}`, 'Weight: 9', 'Weight: 11');
    expect([keyed(record), codesIn(record)]).toEqual([fields, codes]);
  });

  test('a required key that is empty or absent is a problem', async () => {
    const record = await first(
      'keys: {age: {required: yes}, breed: {required: yes}, colour: {required: yes}}',
      'Age:',
      'Breed: Pug',
    );
    expect(record.warnings.map(({ message }) => message)).toEqual(['age has no value', 'colour has no value']);
  });

  const TWO_TYPES = 'reports:\n  visit: Visit Record\n  card: {titles: Vaccination Card, keys: {given: Date}}\n';
  const twoReports = word(
    title('Visit Record'),
    'Date: 2 May',
    'Breed: Pug',
    'Weight: 9',
    title('Vaccination Card'),
    'Date: 3 May',
    'Breed: Pug',
    'Weight: 11',
  );

  test.each([
    ['', ['seen=2 May', 'breed=Pug', 'visit.weight=9', 'card.weight=11', 'given=3 May']],
    ['precedence: [card, visit]', ['seen=2 May', 'breed=Pug', 'weight=11', 'given=3 May']],
  ])('a key differs by type, and a file merges to one row with "%s"', async (option, fields) => {
    const profile = `${TWO_TYPES}keys: {seen: Date, breed: Breed, weight: Weight}\n${option}`;
    const merged = mergeRecords(await recordsOf(twoReports, profile), parseProfile(profile));
    expect([merged.reports, keyed(merged)]).toEqual([2, fields]);
  });
});

describe('parsing', () => {
  test.each([
    ['2024年3月5日', '2024-03-05'],
    ['二〇二四年十二月二十日', '2024-12-20'],
    ['２０２４．３．５', '2024-03-05'],
    ['20240305', '2024-03-05'],
    ['March 5th, 2024', '2024-03-05'],
    ['5-Mar-24', '2024-03-05'],
    ['Tuesday 5 Sept 2024', '2024-09-05'],
    ['25/03/2024', '2024-03-25'],
    ['3/25/2024 2:30 PM', '2024-03-25T14:30'],
    ['2024年3月', '2024-03'],
    ['2024-03-05T08:00:10', '2024-03-05T08:00:10'],
    ['贰零贰肆年零叁月贰拾伍日', '2024-03-25'],
    ['24.3.5', '2024-03-05'],
    ['24.03.05', undefined],
    ['2024-02-30', undefined],
    ['soon', undefined],
    ['2024年3月5日至3月8日', undefined],
  ])('the date %s', (text, iso) => expect(stages.parseValue(text, 'date').reading.parsed).toBe(iso));

  test('an ambiguous date is flagged, unless the profile gives the order', async () => {
    const read = (option) => first(`keys: {seen: {labels: Date, type: date}}\n${option}`, 'Date: 03/04/2024');
    const [unsure, sure] = [await read(''), await read('dateOrder: DMY')];
    expect([unsure.fields[0].parsed, codesIn(unsure)]).toEqual([undefined, ['ambiguous-value']]);
    expect(sure.fields[0]).toMatchObject({ value: '03/04/2024', parsed: '2024-04-03' });
  });

  test.each([
    ['1,234.5', { parsed: 1234.5 }],
    ['1.234,5 kg', { parsed: 1234.5, unit: 'kg' }],
    ['0,250', { parsed: 0.25 }],
    ['−3 °C', { parsed: -3, unit: '°C' }],
    ['£1 200', { parsed: 1200, unit: '£' }],
    ['(45.00)', { parsed: -45 }],
    ['1.02 t/m³', { parsed: 1.02, unit: 't/m³' }],
    ['１２公斤', { parsed: 12, unit: '公斤' }],
    ['<0.01', { parsed: 0.01, comparator: '<' }],
    ['不大于5%', { parsed: 5, unit: '%', comparator: '<=' }],
    ['3～5 mm', { range: [3, 5], unit: 'mm' }],
    ['10±0.2', { parsed: 10, range: [9.8, 10.2] }],
    ['1.2×10⁻³ g', { parsed: 0.0012, unit: 'g' }],
    ['2024-03-05', {}],
    ['1:4', {}],
    ['1/2', {}],
    ['about ten', {}],
  ])('the amount %s', (text, reading) => expect(stages.parseValue(text, 'quantity').reading).toEqual(reading));

  test('a printed number or date reads back, and no text throws', () => {
    const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
    fc.assert(
      fc.property(
        fc.integer(),
        dates,
        fc.string({ unit: fc.constantFrom(...'0123456789.,-/: 年月十<~±eMay') }),
        (cents, date, noise) => {
          expect(stages.parseValue((cents / 100).toLocaleString('en-US'), 'number').reading.parsed).toBe(cents / 100);
          for (const locale of ['en-US', 'en-GB', 'zh-CN']) {
            const text = date.toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });
            expect(stages.parseValue(text, 'date').reading.parsed).toBe(date.toISOString().slice(0, 10));
          }
          for (const type of ['date', 'number']) expect(stages.parseValue(noise, type).reading.parsed).not.toBeNaN();
        },
      ),
      { seed: 7, numRuns: 200 },
    );
  });
});

describe('entities', () => {
  test('by dictionary and cue words', async () => {
    const rank = (cue) => `{from: story, oneOf: [青铜, 白银, 王者], after: ${cue}}`;
    const record = await first(
      `keys: {story: 经历, was: ${rank('两年前')}, now: ${rank('已经是')}}`,
      '经历：两年前我还是青铜，上个月已经是王者了',
    );
    expect(record.fields.slice(1)).toMatchObject([
      { key: 'was', label: null, value: '青铜' },
      { key: 'now', value: '王者' },
    ]);
  });

  test('a pattern finds a value that has no label', async () => {
    const record = await first("keys: {case: {pattern: 'HV\\-(\\d+)'}}", 'Hill Vets', 'HV-2207');
    expect(record.fields).toMatchObject([{ key: 'case', value: '2207', source: { paragraph: 2 } }]);
  });

  test('a pattern that never ends is stopped', async () => {
    await expect(first("keys: {case: {pattern: '(a+)+b'}}", 'a'.repeat(60))).rejects.toMatchObject({
      code: 'invalid-profile',
      file: 'firm/form',
    });
  });
});
