import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { correctorOf, parseCorrections, textOfCorrections } from '../../src/api/corrections.js';
import { extract } from '../../src/api/extract.js';
import { parseProfile } from '../../src/api/extract-profile.js';
import { stampOf } from '../../src/jobs/stamp.js';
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
  writeFileSync(join(folder, 'c.json'), '{"version": 2, "corrections": []}');
  const refused = await docstitch(folder, line);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/c\.json: version: .*invalid-records/) });
});
