// Small forms for the extraction tests.
import { extract } from '../../src/api/extract.js';
import { parseProfile } from '../../src/api/extract-profile.js';
import { docx, p, run } from './word.js';

const withTabs = (text) =>
  run(text.replaceAll('<', '&lt;')).replaceAll('\t', '</w:t><w:tab/><w:t xml:space="preserve">');

export const bold = (text) => p(run(text, '<w:b/>'));
export const title = (text) => p(run(text, '<w:b/><w:sz w:val="36"/>'), '<w:jc w:val="center"/>');

/** Each line is a text, or the XML of a paragraph or table. */
export const word = (...lines) =>
  docx(lines.map((line) => (line.startsWith('<w:') ? line : p(withTabs(line)))).join(''), {
    styles: '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/></w:rPr></w:rPrDefault></w:docDefaults>',
  });

export const boxed = (value, more = {}) => ({ value, border: true, ...more });
export const head = (value) => boxed(value, { bold: true });
export const sheetTitle = (value) => [{ value, bold: true, size: 18, align: 'center' }];

export const recordsOf = async (bytes, profile = undefined) =>
  (await extract(bytes, { name: 'firm/form', ocr: 'off', profile: profile && parseProfile(profile) })).records;

export const pairsIn = (record) => record.fields.map(({ label, value }) => `${label}=${value}`);
export const pairsOf = async (bytes, profile = undefined) => (await recordsOf(bytes, profile)).flatMap(pairsIn);
export const codesIn = (record) => record.warnings.map(({ code }) => code);
