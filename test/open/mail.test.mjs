import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { attachments, convert, render } from '../../src/index.js';
import { attached, compound, eml, packedRtf, properties, textPart } from '../support/carriers.mjs';
import { contentsOf, docstitch, folderWith, formOf } from '../support/command.mjs';
import { expectToSurviveDamage } from '../support/damage.mjs';
import { buildPdf, stream } from '../support/pdf.mjs';
import { serve } from '../support/server.mjs';
import { docx, p } from '../support/word.js';
import { zipOf } from '../support/workbook.mjs';

const reasonsOf = ({ warnings }) => warnings.map(({ reason }) => reason);
const REPORT = formOf('Guest: One', 'Room: 12');
const TABLE = '<table><tr><th>Item</th><th>Count</th></tr><tr><td>Rope</td><td>12</td></tr></table>';
const MAIL = eml(
  '三月报告',
  textPart(`<table><tr><td><p>Stock below.</p>${TABLE}<img src="cid:logo"></td></tr></table>`, 'html'),
  ['Content-Type: image/png\r\nContent-ID: <logo>', 'no picture'],
  attached('../报告.pdf', REPORT),
  attached('more.zip', zipOf({ 'in/b.txt': 'Guest: Two' })),
  attached('Fwd', eml('Inner', textPart('See this.'), attached('scan', REPORT)), 'message/rfc822'),
  attached('meeting.ics', 'BEGIN:VCALENDAR'),
);

describe('eml', () => {
  test('gives its subject, headers and body, whatever its name, and names what it leaves', async () => {
    const document = await convert(MAIL, { name: 'saved.pdf' });
    expect(document.metadata).toMatchObject({ format: 'eml', title: '三月报告', author: '林悦 <lin@example.org>' });
    expect(await render(document, 'text')).toContain(
      'To: office@example.org; Stores <stores@example.org>\n\nDate: Tue, 4 Mar 2031 09:30:00 +0800',
    );
    expect(await render(document)).toContain('Stock below.\n\n| Item | Count |\n| --- | --- |\n| Rope | 12 |');
    expect(document.warnings).toMatchObject([{ params: { names: '../报告.pdf; more.zip; Fwd.eml; meeting.ics' } }]);
    expect(Buffer.from((await attachments(MAIL))[0].bytes)).toEqual(Buffer.from(REPORT));
  });

  test('is read in its own charset, after a byte-order mark or blank lines', async () => {
    const head =
      'From: a@example.org\nContent-Type: text/plain; charset=gb2312\nContent-Transfer-Encoding: quoted-printable';
    for (const lead of ['', '\ufeff', '\r\n']) {
      const document = await convert(Buffer.from(`${lead}${head}\n\n=B1=A8=\n=B8=E6`), { name: 'a.eml' });
      expect(await render(document, 'text')).toBe('From: a@example.org\n\n报告\n');
    }
  });

  test('may end its lines with a carriage return alone', async () => {
    const old = Buffer.from(MAIL.toString().replaceAll('\n', ''));
    expect(await render(await convert(old))).toBe(await render(await convert(MAIL)));
  });

  test('is not what a memo is taken for', async () => {
    expect((await convert(Buffer.from('From: a@example.org\nTo: All\nRe: Keys\n\nHello.'))).metadata.format).toBe(
      'txt',
    );
  });

  test('that is cut short or encrypted says so', async () => {
    expect(reasonsOf(await convert(MAIL.subarray(0, -60)))).toContain('cut-short');
    expect(reasonsOf(await convert(eml('S', attached('smime.p7m', 'x', 'application/pkcs7-mime'))))).toEqual([
      'mail-body-sealed',
    ]);
  });

  test('survives damage', () => expectToSurviveDamage(MAIL, 'a.eml'));
});

describe('msg', () => {
  const rtf = String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f1\fcharset134 SimSun;}}{\*\htmltag64 <p>}\htmlrtf {\f1 only RTF\htmlrtf0 \'b1\'a8 1 < 2 \u8364?\htmlrtf }\htmlrtf0 {\*\htmltag72 </p>${TABLE}}}`;
  const inner = properties({ '0037': 'Inner', 1000: 'See this.' }, 24);
  const MSG = compound({
    ...properties(
      {
        '0037': '三月报告',
        '0C1A': 'Lin',
        '0C1F': '/O=EXCHANGE/CN=LIN',
        '0039': 135_748_854_000_000_000n,
        1000: 'Plain.',
        1009: packedRtf(rtf),
      },
      32,
    ),
    ...properties({ 3001: 'Stores', '39FE': 'stores@example.org', '0C15': 2 }, 8, '__recip_version1.0_#00000000/'),
    ...properties({ 3707: 'a.pdf', 3701: REPORT }, 8, '__attach_version1.0_#00000000/'),
    ...properties({ 3001: 'Re: a/b', 3701: inner }, 8, '__attach_version1.0_#00000001/'),
  });

  test('gives the HTML that its RTF wraps, and its attachments', async () => {
    const markdown = await render(await convert(MSG));
    expect(markdown).toMatch(
      /^# 三月报告\n\n\*\*From:\*\* Lin\n\n\*\*Cc:\*\* Stores .<stores@example.org>\n\n\*\*Date:\*\* 2031-03-\d\d \d\d:\d\d UTC/,
    );
    expect(markdown).toContain('报 1 < 2 €\n\n| Item | Count |');
    const [pdf, message] = await attachments(MSG);
    expect([pdf.name, message.name]).toEqual(['a.pdf', 'Re: a/b.msg']);
    expect(await render(await convert(message.bytes))).toBe('# Inner\n\nSee this.\n');
  });

  test('falls back to its plain text', async () => {
    const document = await convert(compound(properties({ 1000: 'Plain.', 1009: packedRtf(rtf).subarray(0, 60) }, 32)));
    expect([await render(document), ...reasonsOf(document)]).toEqual(['Plain.\n', 'mail-body-damaged']);
  });

  test('survives damage', () => expectToSurviveDamage(MSG, 'a.msg'));
});

describe('attachments are documents of their own', () => {
  const NAMES = ['a.eml', 'a.eml/报告.pdf', 'a.eml/more.zip/in/b.txt', 'a.eml/Fwd.eml', 'a.eml/Fwd.eml/scan'];

  test('for extract, also within a zip', async () => {
    const run = await docstitch(folderWith({ 'all.zip': zipOf({ 'a.eml': MAIL }) }), 'extract all.zip --ocr off');
    const records = run.stdout.trim().split('\n').map(JSON.parse);
    expect(records.map(({ file }) => file)).toEqual(NAMES);
    expect(records[1].fields).toMatchObject([{ value: 'One' }, { value: '12' }]);
    expect(run.stderr).toContain('meeting.ics: this attachment is in no format');
    expect(run.stderr).not.toContain('attached files were not read');
  });

  test('for convert: beside the message, or after it on standard output', async () => {
    const folder = folderWith({ 'a.eml': MAIL });
    for (const _ of [1, 2]) expect((await docstitch(folder, 'convert . -o .')).code).toBe(0);
    expect(contentsOf(folder)).toMatchObject({ 'a.eml.files/more.zip/in/b.txt.md': 'Guest: Two\n' });
    expect((await docstitch(folder, 'convert a.eml')).stdout).toContain(
      '---\n\n# a.eml/more.zip/in/b.txt\n\nGuest: Two\n',
    );
    expect((await docstitch(folder, 'convert a.eml --to json')).stderr).toContain('attached files were not read');
  });

  test("as are a portfolio's Office files", async () => {
    const objects = [stream(Buffer.from(docx(p('Guest: Three'))), '/Type /EmbeddedFile'), stream(Buffer.from(REPORT))];
    const names = ['(a.docx) << /F (a.docx) /EF << /F 3 0 R >> >>', '(b.pdf) << /F (b.pdf) /EF << /F 4 0 R >> >>'];
    const catalog = `/Collection << >> /Names << /EmbeddedFiles << /Names [${names.join(' ')}] >> >>`;
    const run = await docstitch(
      folderWith({ 'p.pdf': buildPdf([{ texts: [] }], { objects, catalog }) }),
      'extract p.pdf',
    );
    expect(run.stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
      { file: 'p.pdf', warnings: [], fields: [{ value: 'One' }, {}] },
      { file: 'p.pdf/a.docx', fields: [{ value: 'Three' }] },
    ]);
  });

  test('for the server', async () => {
    const answer = await (await serve()).post('/v1/convert', { 'a.eml': MAIL });
    expect(Object.keys(unzipSync(new Uint8Array(await answer.arrayBuffer())))).toEqual(
      NAMES.map((name) => `${name}.md`),
    );
  });
});
