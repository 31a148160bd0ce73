import { expect, test } from 'vitest';
import { languageCodesOf } from '../../src/read/ocr/engines/languages.js';

test.each([
  ['chi_sim', ['ch', 'zh', 'zh-CN', 'zh_cn', 'CHI-SIM', 'chi', 'Chinese', 'Simplified Chinese', '中文']],
  ['chi_tra', ['zh-TW', 'zh-Hant', 'zh-HK', 'chinese_cht']],
  ['eng', ['en', 'ENG', 'en-GB', 'English', '英文']],
  ['deu', ['de', 'ger', 'German', '德语']],
  ['jpn', ['ja', 'jp', 'japan', 'Japanese']],
  ['srp_latn', ['srp_latn']],
])('the usual spellings of %s', (code, spellings) => {
  expect(languageCodesOf(spellings)).toEqual([code]);
});
