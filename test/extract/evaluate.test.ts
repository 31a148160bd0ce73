import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate, loadRecords } from '../../src/api/evaluate.js';
import { extract } from '../../src/api/extract.js';
import { loadProfile } from '../../src/api/extract-profile.js';

const EXAMPLES = join(import.meta.dirname, '../../examples');
const record = (fields) => ({
  file: 'a',
  type: 'visit',
  fields: Object.entries(fields).map(([key, value]) => ({ key, label: key, value })),
});

test('an empty truth is refused', () => expect(() => evaluate([], [])).toThrow('the truth has no records'));

test('scores and misses', () => {
  const truth = [record({ breed: 'Pug', owner: 'Hill', colour: 'Tan', age: '3', chip: '', notes: null })];
  const found = [record({ breed: ' P u g', owner: 'Hall', color: 'Tan', notes: 'any', vet: 'Room 2' })];
  const result = evaluate(found, truth);
  expect(result).toMatchObject({
    pairs: 4,
    completeness: 0.5,
    precision: 0.25,
    recall: 0.25,
    f1: 0.25,
    byKey: { breed: { f1: 1 } },
    byType: { visit: { pairs: 4 } },
  });
  expect(result.accuracy).toBeCloseTo((1 + (0.5 + 0.375) + (0.5 * (5 / 6) + 0.5) + 0) / 4);
  expect(evaluate(found, truth, { keyWeight: 0 }).accuracy).toBeCloseTo((1 + 0.75 + 1) / 4);
  expect(result.misses.map(({ key, expected, found }) => [key, expected, found])).toEqual([
    ['owner', 'Hill', 'Hall'],
    ['colour', 'Tan', 'color: Tan'],
    ['age', '3', undefined],
    ['vet', undefined, 'Room 2'],
  ]);
});

test('a file that holds no records is refused with its line', async () => {
  await expect(loadRecords(join(EXAMPLES, 'profile.yaml'))).rejects.toThrow(/profile.yaml: line 1: not JSON Lines/);
});

test.each([true, false])('the example pile is extracted exactly; with its profile: %s', async (withProfile) => {
  const profile = withProfile ? await loadProfile(join(EXAMPLES, 'profile.yaml')) : undefined;
  const names = readdirSync(join(EXAMPLES, 'reports'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.includes('.'),
  );
  const results = await Promise.all(names.map((name) => extract(join(EXAMPLES, 'reports', name), { name, profile })));
  const records = results.flatMap((result) => result.records);
  expect(evaluate(records, await loadRecords(join(EXAMPLES, 'truth.jsonl')))).toMatchObject({
    misses: [],
    f1: 1,
    blind: !withProfile,
  });
  expect(records.flatMap(({ tables }) => tables.flatMap(({ rows }) => rows))).toHaveLength(15);
});
