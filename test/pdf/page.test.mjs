import { PDFDocument } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { WordFlag } from '../../src/model/words.ts';
import { buildPdf, stream } from '../support/pdf.mjs';
import { ENGINES, readAll } from '../support/pdf-reading.mjs';
import { richPdf } from '../support/pdf-samples.mjs';

const at = (y, text) => `BT /F0 10 Tf 72 ${y} Td (${text}) Tj ET`;
const flagged = (words, flag) => words.filter((word) => word.flags & flag).map((word) => word.text);
const box = (x0, y0, x1, y1) => ({ x0, y0, x1, y1 });

describe.each(ENGINES)('a page, by $name', ({ engine }) => {
  const draw = (page, options) => readAll(buildPdf([page], options), { engine });

  test('is measured after its crop box and unit', async () => {
    const { page, words } = await draw({ content: at(700, 'here'), entries: '/CropBox [50 600 250 750] /UserUnit 2' });
    expect(page).toMatchObject({ width: 400, height: 300 });
    expect(words).toMatchObject([{ x0: 44, y1: 104, size: 20 }]);
  });

  test.each([90, 180, 270])('is turned upright when displayed at %i degrees', async (rotate) => {
    const { page, words } = await draw({
      rotate,
      texts: [{ text: 'level', x: 72, y: 100 }],
      rules: [[72, 110, 200, 110, 1]],
    });
    expect(page).toMatchObject({ width: 595, height: 842, turn: 4 - rotate / 90 });
    expect(words).toMatchObject([{ x0: 72, y1: 102, turn: 0 }]);
    expect(page.content.rules).toMatchObject([box(72, 109.5, 200, 110.5)]);
  });

  test('has rules from strokes, outlines, thin fills and thin pictures, but none that is white', async () => {
    const { page } = await draw({
      fills: [
        [10, 10, 110, 11, 0],
        [10, 20, 110, 21, 0xffffff],
        [10, 30, 110, 60, 0xccddee],
      ],
      images: [
        [10, 70, 110, 71],
        [10, 100, 110, 200],
      ],
      content: '2 w 200 742 100 50 re S 300 300 m 350 400 l 400 300 l f',
    });
    expect(page.content.rules).toHaveLength(6);
    expect(page.content.rules).toEqual(
      expect.arrayContaining(
        [box(10, 10, 110, 11), box(10, 70, 110, 71), box(199, 50, 201, 100)].map((rule) =>
          expect.objectContaining(rule),
        ),
      ),
    );
    expect(page.content.shapes).toEqual([
      { ...box(10, 30, 110, 60), kind: 'fill', color: 0xccddee },
      { ...box(300, 442, 400, 542), kind: 'path', color: 0 },
    ]);
    expect(page.content.images).toMatchObject([box(10, 100, 110, 200)]);
  });

  test('places and clips what a form draws', async () => {
    const form = stream(
      `BT /F0 10 Tf 5 5 Td (in) Tj ET q 500 0 0 20 0 10 cm /Picture Do Q ${at(90, 'out')}`,
      '/Subtype /Form /BBox [0 0 100 50] /Matrix [2 0 0 2 0 0]',
    );
    const { page, words } = await draw(
      { xobjects: '/Form 3 0 R', content: '1 0 0 1 100 442 cm /Form Do' },
      { objects: [form] },
    );
    expect(words).toMatchObject([{ text: 'in', x0: 110, y1: 394, size: 20, flags: 0 }, { flags: WordFlag.hidden }]);
    expect(page.content.images).toMatchObject([box(100, 340, 300, 380)]);
  });

  test('hides invisible, transparent and clipped text, but not what overflows its cell', async () => {
    const { words } = await draw({
      resources: '/ExtGState << /Clear << /ca 0 >> >>',
      content: `q 3 Tr ${at(700, 'invisible')} Q q /Clear gs ${at(680, 'clear')} Q
        q 70 600 20 14 re W n ${at(602, 'overflowing')} ${at(560, 'clipped')} Q`,
    });
    expect(flagged(words, WordFlag.hidden)).toEqual(['invisible', 'clear', 'clipped']);
  });

  test('takes invisible text over a scan for the text', async () => {
    const texts = [
      { text: 'scanned', x: 72, y: 100, invisible: true },
      { text: 'stray', x: 72, y: 700, invisible: true },
    ];
    expect(flagged((await draw({ images: [[0, 0, 595, 400]], texts })).words, WordFlag.hidden)).toEqual(['stray']);
  });

  test('has its layers, links, bookmarks and metadata', async () => {
    const outline = [
      { title: '总则', page: 1 },
      { title: 'Scope', page: 2, level: 2 },
    ];
    const file = await readAll(richPdf({ outline, title: '年报', author: 'Port office' }), { engine });
    expect(flagged(file.words, WordFlag.hidden)).toEqual(['draft']);
    expect(file.page.content.links).toEqual([{ ...box(72, 80, 120, 95), url: 'https://example.org/' }]);
    expect(file.outline).toEqual([{ level: 1, ...outline[0] }, outline[1]]);
    expect(file.metadata).toEqual({ format: 'pdf', title: '年报', author: 'Port office' });
    expect(file.warnings).toEqual([]);
  });

  test('gives each word the tag of its block', async () => {
    const marked = ['Title', 'plain', 'linked'].map(
      (text, id) => `/P << /MCID ${id} >> BDC ${at(700 - 20 * id, text)} EMC`,
    );
    const page = { content: `${marked.join(' ')} /Artifact BMC ${at(30, 'folio')} EMC`, entries: '/StructParents 0' };
    const withTags = (pageRef) =>
      buildPdf([page], {
        catalog: '/StructTreeRoot 3 0 R /MarkInfo << /Marked true >>',
        objects: [
          '<< /Type /StructTreeRoot /K [4 0 R 5 0 R] /RoleMap << /Chapter /H1 >> /ParentTree << /Nums [0 [4 0 R 5 0 R 6 0 R]] >> >>',
          `<< /A << /O /Layout /P 1 >> /S /Chapter /P 3 0 R /K 0 /Pg ${pageRef} >>`,
          `<< /S /P /P 3 0 R /K [1 6 0 R] /Pg ${pageRef} >>`,
          `<< /S /Link /P 5 0 R /K 2 /Pg ${pageRef} >>`,
        ],
      });
    const { words } = await readAll(withTags(/Kids \[(.*?)\]/.exec(withTags('null'))[1]), { engine });
    expect(words.map((word) => word.role)).toEqual(['H1', 'P', 'P', undefined]);
    expect(words[2].tag).toBe(words[1].tag);
    expect(flagged(words, WordFlag.artifact)).toEqual(['folio']);
  });

  test('shows what is filled in, but no password', async () => {
    const document = await PDFDocument.create();
    const page = document.addPage([595, 842]);
    const form = document.getForm();
    const row = (i) => ({ x: 100, y: 700 - 30 * i, width: 150, height: 16 });
    const [name, secret] = ['name', 'secret'].map((key) => form.createTextField(key));
    name.setText('Sea Lark');
    secret.setText('1234');
    secret.enablePassword();
    const [insured, cooled] = ['insured', 'cooled'].map((key) => form.createCheckBox(key));
    const port = form.createDropdown('port');
    port.setOptions(['Bergen', 'Cork']);
    port.select('Cork');
    for (const [i, field] of [name, secret, insured, cooled, port].entries()) field.addToPage(page, row(i));
    insured.check();
    const deck = form.createRadioGroup('deck');
    deck.addOptionToPage('upper', page, row(5));
    deck.addOptionToPage('lower', page, row(6));
    deck.select('lower');

    const { words } = await readAll(await document.save(), { engine });
    words.sort((a, b) => a.y0 - b.y0);
    expect(flagged(words, WordFlag.field)).toEqual(['Sea', 'Lark', '☑', '☐', 'Cork', '☐', '☑']);
    expect(words[0]).toMatchObject({ x0: expect.closeTo(101, -0.5), y1: expect.closeTo(139, -0.5) });
  });

  test('shows a note typed on it, unless hidden', async () => {
    const note = (text, flags) => `<< /Subtype /FreeText /F ${flags} /Contents (${text}) /Rect [72 700 200 716] >>`;
    expect((await draw({ annots: note('Approved', 4) + note('Refused', 2) })).texts).toEqual(['Approved']);
  });
});

test('white text is hidden unless something is behind it', async () => {
  const texts = [100, 300].map((y) => ({ text: `at${y}`, x: 72, y, color: 0xffffff }));
  const { words } = await readAll(buildPdf([{ texts, fills: [[60, 80, 200, 110, 0x003366]] }]));
  expect(flagged(words, WordFlag.hidden)).toEqual(['at300']);
});
