import { expect, test } from 'vitest';
import { ERROR_CODES } from '../../src/model/errors.js';
import { makeWarning, WARNINGS } from '../../src/model/warnings.js';
import { HTTP_ERROR_CODES } from '../../src/server/http-error.js';
import { TEXTS, textOfWarning } from '../../web/src/text/index.js';

const { en, zh } = TEXTS;
const namesIn = (template) => template.match(/\{\w+\}/g) ?? [];

test('every warning has Chinese in web/src/text/zh-warnings.ts', () => {
  expect(Object.keys(zh.reasons).sort()).toEqual(Object.keys(WARNINGS).sort());
});

test("the page's wording of a warning has only that warning's parameters, and names no flag", () => {
  for (const [reason, template] of [en, zh].flatMap(({ reasons }) => Object.entries(reasons))) {
    expect(namesIn(WARNINGS[reason][1]), reason).toEqual(expect.arrayContaining(namesIn(template)));
    expect(template).not.toContain('--');
  }
});

test('every error has Chinese', () => {
  expect([...Object.keys(ERROR_CODES), ...HTTP_ERROR_CODES].filter((code) => !zh.codes[code])).toEqual([]);
});

test("a warning is filled in, and a plugin's stays as it is", () => {
  expect(textOfWarning(makeWarning('wrong-type', { key: '日期', value: '下周', type: 'date' }), zh)).toBe(
    '日期“下周”不是日期',
  );
  expect(textOfWarning({ code: 'no-text', message: 'my own' }, zh)).toBe('my own');
});
