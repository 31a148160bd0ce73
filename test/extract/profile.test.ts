import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { discover, survey } from '../../src/api/discover.js';
import { parseProfile } from '../../src/api/extract-profile.js';
import { pairsOf, title, word } from '../support/forms.js';

describe('reading a profile', () => {
  const clean = parseProfile('version: 1\nkeys:\n  seen:\n    labels: [日期, No]\n    type: date\n');

  test.each([
    '\ufeffversion: 1\r\nkeys:\r\n  seen:\r\n    labels: [日期, No]\r\n    type: date\r\n',
    'keys：\n\tseen：\n\t\tlabels：[日期，No]\n\t\ttype：date',
    'Version: 1.0\nKEYS:\n  seen: {Label:[“日期”、No]，Type:Date}',
    'keys:\n  seen:\n    labels:\n      - 日期\n      - No\n    type: date\n    pattern:\nreports:\n',
  ])('as typed: %j', (text) => expect(parseProfile(text)).toEqual(clean));

  test('one text stands for a list', () => expect(parseProfile('keys:\n  a: 1.0').keys.a.labels).toEqual(['1.0']));

  test('a text in quotes stays as typed', () => {
    expect(parseProfile('keys:\n  a:\u00a0["x，“y”，z"]').keys.a.labels).toEqual(['x，“y”，z']);
  });

  test('a list may be typed without its brackets', () => {
    expect(parseProfile('keys:\n  a:\n    labels: 日期，时间、Date').keys.a.labels).toEqual(['日期', '时间', 'Date']);
  });

  test.each([
    ['keys:\n  a:\n    lables: [x]', /line 3: keys.a.lables is not an option; did you mean "labels"/],
    ['keys:\n  a: x\n  b: {type: dat}', /line 3: keys.b.type must be one of text, date/],
    ['keys:\n  a: x\n  a: y', /line 3: .*unique/],
    ['keys:\n  notes: x\n  b:\n    from: note\n    pattern: x', /line 4: .*did you mean "notes"/],
    ["keys:\n  a:\n    pattern: '(x'", /line 3: keys.a.pattern cannot be used/],
    ['keys:\n  a: {labels: [x], after: y}', /line 2: keys.a needs oneOf or pattern/],
    ['\nversion: 2', /line 2: version must be 1/],
    ['keys: {}\nends: [*end*]', /line 2: .*quotes/],
  ])('refuses %j', (text, message) => expect(() => parseProfile(text, 'p.yaml')).toThrow(message));

  test('a damaged profile is read or refused with its line', () => {
    const text = readFileSync(new URL('../../examples/profile.yaml', import.meta.url), 'utf8');
    const edit = fc.tuple(fc.nat(text.length), fc.nat(6), fc.constantFrom(...'[]{}:,：，"\'*&!|-#\n\t '));
    fc.assert(
      fc.property(edit, ([at, cut, mark]) => {
        try {
          expect(parseProfile(text.slice(0, at) + mark + text.slice(at + cut)).version).toBe(1);
        } catch (error) {
          expect(error).toMatchObject({ code: 'invalid-profile', message: expect.stringMatching(/^line \d+: /) });
        }
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

describe('discover', () => {
  const pile = [1, 2, 3].map((n) =>
    word(
      title('Visit Record'),
      `Owner: Hill Farm ${n}`,
      `Seen on: ${n} May 2024`,
      `体　重：1${n} kg`,
      `Coat\t${['Glossy', 'Dull', 'Matted'][n - 1]}`,
      n === 1 ? 'Allergy: Wheat' : '',
      title('Vaccination Card'),
      `Keeper: Hill Farm ${n}`,
      `${'甲乙丙'[n - 1]}类疫苗接种后观察期间有无异常：无`,
    ),
  );
  const draft = async (options) => discover(await Promise.all(pile.map((file) => survey(file))), options);

  test('drafts types, typed keys and synonyms, and lists rare labels apart', async () => {
    const text = await draft({});
    const { reports, keys } = parseProfile(text);
    expect(Object.keys(reports).sort()).toEqual(['vaccination_card', 'visit_record']);
    expect(keys).toMatchObject({
      keeper: { labels: ['Keeper', 'Owner'] },
      seen_on: { type: 'date' },
      体重: { type: 'quantity' },
    });
    expect(Object.values(keys).filter(({ labels }) => labels.length === 3)).toHaveLength(1);
    expect(text).toMatch(/# e.g. 11 kg \| 12 kg[\s\S]*# {3}label Allergy: 1, e.g. Wheat/);
    expect(keys.allergy).toBeUndefined();
  });

  test('finds a label that only the pile shows to be one', async () => {
    const files = ['Glossy', 'Dull', 'Matted'].map((coat) => word(`Coat\t${coat}`));
    const profile = await discover(await Promise.all(files.map((file) => survey(file))));
    expect([await pairsOf(files[0]), await pairsOf(files[0], profile)]).toEqual([[], ['Coat=Glossy']]);
  });

  test.each([
    '# mine\nkeys:\n    when:   {labels: [Seen on]}  # keep\n    # coat: {labels: [Coat]}\nignore: 体重\n',
    '# mine\nkeys：\n\twhen：\n\t\tlabels：Seen on  # keep\nreports：\nignore: [体重, Coat]',
  ])('adds only what is new to %j', async (existing) => {
    const text = await draft({ existing });
    for (const line of existing.trim().split('\n')) expect(text.split('\n')).toContain(line);
    expect(Object.keys(parseProfile(text).keys).filter((key) => !key.includes('疫苗'))).toEqual(['when', 'keeper']);
    expect(await draft({ existing: text })).toBe(text);
  });

  test('adds to a section in braces', async () => {
    expect(parseProfile(await draft({ existing: 'keys: {when: Seen on}\nreports: {}' })).keys).toMatchObject({
      when: {},
      keeper: {},
    });
  });
});

test('discover keeps the form’s labels, and not what is filled in, always empty or in every row', async () => {
  const shows = ['Harbour Lights', 'Morning Tide', 'Night Ferry', 'Open Water', 'Salt Marsh', 'Low Tide'];
  const forms = Array.from({ length: 18 }, (_, n) =>
    word(
      `Client: Firm ${'ABCDEFGHIJKLMNOPQR'[n]}`,
      `Order No: K-10${n}`,
      `Slot\t${n + 1} May 2031`,
      `${shows[n % 6]}\t$${n + 1}00.00`,
      `Start Date\t${n + 2} May 2031`,
      '',
      ...[1, 2, 3, 4].map((week) => `Week: ${week + n}`),
      'Signature:',
    ),
  );
  const yaml = await discover(await Promise.all(forms.map((bytes) => survey(bytes))));
  expect(Object.keys(parseProfile(yaml).keys).sort()).toEqual(['client', 'order_no', 'slot', 'start_date']);
  expect(yaml).toMatch(/Always empty, and left out:\n# +label Signature: 18/);
});

test('a tab among indents of spaces stands where it fits', () => {
  const spaced = 'keys:\n  room:\n    labels: [Room]\n    type: number\n  guest:\n    labels: [Guest]\n';
  for (const line of ['    type', '  guest']) {
    expect(parseProfile(spaced.replace(line, `\t${line.trim()}`))).toEqual(parseProfile(spaced));
  }
});
