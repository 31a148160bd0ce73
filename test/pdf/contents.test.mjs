// What a PDF holds besides its running text.
import { describe, expect, test } from 'vitest';
import { convert, render } from '../../src/index.ts';
import { buildPdf, pdfString, stream } from '../support/pdf.mjs';
import { encryptedPdf } from '../support/pdf-encrypted.mjs';
import { ENGINES, readAll } from '../support/pdf-reading.mjs';

const line = (text, y, more = {}) => ({ text, x: 72, y, ...more });
const BODY = [line('The berth is let for twelve months.', 300), line('The fee is payable in four parts.', 360)];
const read = async (bytes, options) => {
  const document = await convert(bytes, { ocr: 'off', ...options });
  return { document, markdown: await render(document), reasons: document.warnings.map((warning) => warning.reason) };
};

test.each(ENGINES)('comments are footnotes to the nearest text, by $name', async ({ engine }) => {
  const annots = `<< /Subtype /Highlight /Contents ${pdfString('十八个月？')} /Rect [72 540 200 552] >>
    << /Subtype /Text /RC (<body><p>Ask R&amp;D</p></body>) /Rect [500 478 520 498] >>
    << /Subtype /Text /F 2 /Contents (Withdrawn) /Rect [500 100 520 120] >>`;
  const { markdown } = await read(buildPdf([{ texts: BODY, annots }]), { engine });
  expect(markdown.trim().split('\n\n')).toEqual([
    'The berth is let for twelve months.[^comment-1]',
    'The fee is payable in four parts.[^comment-2]',
    '[^comment-1]: 十八个月？',
    expect.stringMatching(/^\[\^comment-2\]: Ask R\\?&D$/),
  ]);
});

describe('a watermark on a single page', () => {
  const markdownWith = async (texts, more) =>
    (await read(buildPdf([{ texts: [...BODY, ...texts], ...more }]))).markdown;
  const pale = { color: 0xcccccc };

  test.each([
    ['tiled', [100, 400, 700].map((y) => line('DRAFT', y, { ...pale, angle: -30 }))],
    ['large and slanted', [line('DRAFT', 600, { ...pale, angle: -45, size: 90 })]],
    ['large and across the text', [line('DRAFT', 320, { ...pale, size: 70 })]],
  ])('is left out when %s', async (_, texts) => {
    expect(await markdownWith(texts)).toBe(await markdownWith([]));
  });

  test('is not a pale title, nor a slanted label', async () => {
    const markdown = await markdownWith([
      line('Moorings', 150, { ...pale, size: 40 }),
      line('April', 600, { angle: -45 }),
    ]);
    expect(markdown).toMatch(/Moorings[\s\S]*April/);
  });
});

test('arrows that recur before lines are bullets', async () => {
  const items = ['Moor the barge', 'Pay the keeper'];
  const content = items.map((_, k) => `60 ${742 - 20 * k} m 67 ${746 - 20 * k} l 60 ${750 - 20 * k} l f`).join(' ');
  const { markdown } = await read(buildPdf([{ texts: items.map((text, k) => line(text, 100 + 20 * k)), content }]));
  expect(markdown.trim()).toBe('- Moor the barge\n- Pay the keeper');
});

describe('attached files', () => {
  const withFiles = (files, catalog = '') => {
    const names = Object.keys(files).map((name, k) => `(${name}) << /F (${name}) /EF << /F ${k + 3} 0 R >> >>`);
    return buildPdf([{ texts: [line('Cover', 300)] }], {
      objects: Object.values(files).map((bytes) => stream(bytes.toString('latin1'))),
      catalog: `${catalog} /Names << /EmbeddedFiles << /Names [${names.join(' ')}] >> >>`,
    });
  };
  const files = {
    'a.pdf': buildPdf([{ texts: [line('First.', 300)] }, { texts: [line('Second.', 400)] }]),
    'b.txt': Buffer.from('plain'),
    'c.pdf': encryptedPdf('Locked', 'key'),
    'd.pdf': buildPdf([{ texts: [line('Third.', 500)] }]),
  };

  test('of a portfolio are its pages, and those that cannot be read are named', async () => {
    const { document, markdown, reasons } = await read(withFiles(files, '/Collection << >>'));
    expect(markdown.trim().split(/\s+/)).toEqual(['First.', 'Second.', 'Third.']);
    expect(document.pages.map(({ number, name }) => `${number} ${name}`)).toEqual(['1 a.pdf', '2 a.pdf', '3 d.pdf']);
    expect(reasons).toEqual(['attachments-skipped', 'portfolio-member-skipped']);
  });

  test('of any other PDF get a warning', async () => {
    const { markdown, reasons } = await read(withFiles(files));
    expect([markdown.trim(), ...reasons]).toEqual(['Cover', 'attachments-skipped']);
  });
});

describe('a dynamic XFA form', () => {
  const formWith = (data) => {
    const template = `<template><subform><field name="n"><caption><value><text>Full name:</text></value></caption></field>
      <field name="port"><items><text>Cork</text></items><items save="1"><text>3</text></items></field>
      <field name="pin"><ui><passwordEdit/></ui></field></subform></template>`;
    const xml = `<xdp:xdp>${template}<xfa:datasets><xfa:data><form>${data}</form></xfa:data></xfa:datasets></xdp:xdp>`;
    const catalog = '/NeedsRendering true /AcroForm << /Fields [] /XFA 3 0 R >>';
    return buildPdf([{ texts: [line('Please wait', 300)] }], { objects: [stream(xml)], catalog });
  };

  test('gives its values under their captions, but no password', async () => {
    const { markdown, reasons } = await read(formWith('<n>Ada</n><port>3</port><pin>1234</pin><empty/>'));
    expect([markdown.trim(), ...reasons]).toEqual(['Full name: Ada\n\nport: Cork', 'xfa-data-only']);
  });

  test('that is empty says that its page is a placeholder', async () => {
    expect((await read(formWith(''))).reasons).toEqual(['xfa-placeholder']);
  });
});

describe.each(ENGINES)('an old password, by $name', ({ engine }) => {
  test.each([
    ['密码', 'c3dcc2eb'],
    ['a€b', '61a062'],
    ['a€b', '618062'],
    ['ключ', 'eaebfef7'],
  ])('%s opens a file that stores it as %s', async (password, hex) => {
    const { texts } = await readAll(encryptedPdf('Opened', Buffer.from(hex, 'hex')), { engine, passwords: [password] });
    expect(texts).toEqual(['Opened']);
  });
});
