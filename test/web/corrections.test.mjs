import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { correctorOf, parseCorrections, targetOf, textOfCorrections } from '../../src/api/corrections.js';
import { extract } from '../../src/api/extract.js';
import { parseProfile } from '../../src/api/extract-profile.js';
import { stampOf } from '../../src/jobs/stamp.js';
import { landmarksOf } from '../../src/model/corrections.js';
import { docstitch, folderWith } from '../support/command.mjs';

const YAML =
  'reports: {visit: [Visit Report]}\nkeys: {day: {labels: [Date], type: date}, fee: {labels: [Fee], required: true}}';
const profile = parseProfile(YAML);
const TEXT = 'Visit Report\n\nDate: soon\n\nGuest: Ann\n\nVisit Report\n\nDate: 2025-01-02\n\nGuest: Bo\n';
const stamp = stampOf(Buffer.from(TEXT));
const { records } = await extract(Buffer.from(TEXT), { name: 'a/x.txt', profile });
const base = {
  file: 'a/x.txt',
  stamp,
  report: 1,
  reports: 2,
  key: 'day',
  label: 'Date',
  was: 'soon',
  value: '3 May 2025',
};
const corrected = (change, now = stamp) => correctorOf([{ ...base, ...change }], profile)(records, now);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

test('a correction is parsed like any value, settles its warning, and leaves its input alone', () => {
  const before = structuredClone(records);
  const [first, second] = corrected();
  expect(first.fields[0]).toMatchObject({ key: 'day', parsed: '2025-05-03', confidence: 1, original: 'soon' });
  expect([codesOf(records[0]), codesOf(first)]).toEqual([['unparsed-value', 'missing-required'], ['missing-required']]);
  expect(second).toEqual(records[1]);
  expect(records).toEqual(before);
  expect(codesOf(corrected({ value: 'later' })[0])).toContain('unparsed-value');
});

test('a correction fills a gap', () => {
  const [, second] = corrected({ report: 2, key: 'fee', label: null, was: '', value: '12' });
  expect(second.fields.at(-1)).toMatchObject({ key: 'fee', value: '12', original: '' });
  expect(second.warnings).toEqual([]);
});

test.each([
  ['its key has another name', { key: 'when' }],
  ['it was made with no profile', { key: null }],
  ['the file was split otherwise', { report: 3, reports: 3 }],
  ['the input is a folder further up', { file: 'x.txt' }],
])('a correction finds its field though %s', (_, change) => {
  expect(corrected(change)[0].fields.map(({ key, value }) => [key, value])).toEqual([
    ['day', '3 May 2025'],
    [null, 'Ann'],
  ]);
});

test.each([
  ['the file has changed', {}, 'another'],
  ['its report cannot be told any more', { reports: 3, was: 'gone' }, stamp],
])('a correction is flagged and not applied if %s', (_, change, now) => {
  const [first] = corrected(change, now);
  expect(first.fields).toEqual(records[0].fields);
  expect(codesOf(first)).toContain('stale-correction');
});

test('a value typed into a gap goes to the key that its label has since been given', () => {
  for (const key of [null, 'price']) {
    const [, second] = corrected({ report: 2, key, label: 'Fee', was: '', value: '12' });
    expect(second.fields.at(-1)).toMatchObject({ key: 'fee', value: '12' });
  }
});

test('a confirmed value is certain, and has no original', () => {
  const [, second] = corrected({ report: 2, was: '2025-01-02', value: '2025-01-02' });
  expect(second.fields[0]).toEqual({ ...records[1].fields[0], confidence: 1 });
});

test('landmarks find a report that has another number, and no report that only has its number', async () => {
  const gap = { ...base, key: 'fee', label: 'Fee', was: '', landmarks: landmarksOf(records[0], records) };
  const targetIn = async (text) =>
    targetOf(gap, (await extract(Buffer.from(text), { name: 'x.txt', profile })).records, 'new', profile);
  const first = 'Visit Report\n\nDate: 2024-12-30\n\nGuest: Ann\n\n';
  expect(await targetIn(first + TEXT)).toMatchObject({ report: 2, isReportFound: true, obstacle: 'file-changed' });
  expect(await targetIn(first + first)).toMatchObject({ isReportFound: false });
});

test('an item is corrected in its row, also after the rows have moved, and flagged if it is gone', () => {
  const columns = ['Part', 'Count'].map((label) => ({ key: null, label }));
  const correction = {
    ...base,
    key: null,
    label: 'Count',
    item: { table: 1, row: 2, column: 2 },
    was: 'I2',
    value: '12',
  };
  const after = (...rows) =>
    correctorOf([correction])([{ ...records[0], warnings: [], tables: [{ columns, rows }] }, records[1]], stamp)[0];
  expect(after(['Pin', 'I2'], ['Felt', 'I2']).tables[0].rows.flat()).toEqual(['Pin', 'I2', 'Felt', '12']);
  expect(after(['Felt', 'I2']).tables[0].rows.flat()).toEqual(['Felt', '12']);
  expect(codesOf(after(['Pin', '3']))).toEqual(['stale-correction']);
});

test('the file of corrections keeps any text, and a damaged one is refused with a code', () => {
  const text = textOfCorrections([base]);
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(text.length - 1), (value, at) => {
      expect(parseCorrections(textOfCorrections([{ ...base, value }]))).toEqual([{ ...base, value }]);
      let corrections = [];
      try {
        corrections = parseCorrections(text.slice(0, at) + value.slice(0, 1) + text.slice(at + 1));
      } catch (error) {
        expect(error.code).toBe('invalid-records');
      }
      expect(correctorOf(corrections, profile)(records, stamp)).toHaveLength(2);
    }),
    { seed: 9, numRuns: 300 },
  );
});

test('extract --corrections applies them to merged rows and to a resumed run, and refuses a newer file', async () => {
  const folder = folderWith({ 'in/a/x.txt': TEXT, 'p.yaml': YAML, 'c.json': `\ufeff${textOfCorrections([base])}` });
  const line = 'extract in --profile p.yaml --corrections c.json';
  expect((await docstitch(folder, `${line} --per file`)).stdout).toContain('"parsed":"2025-05-03"');
  expect((await docstitch(folder, 'extract in --profile p.yaml -o x.csv')).stderr).toContain('unparsed-value');
  expect((await docstitch(folder, `${line} -o x.csv`)).stderr).not.toContain('unparsed-value');
  writeFileSync(join(folder, 'c.json'), '{"version": 3, "corrections": []}');
  const refused = await docstitch(folder, line);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/c\.json: version: .*invalid-records/) });
});
