import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { extract } from '../../src/api/extract.js';
import { bold, boxed, codesIn, head, pairsIn, recordsOf, sheetTitle, title, word } from '../support/forms.js';
import { buildPdf } from '../support/pdf.mjs';
import { drawTable, line, page } from '../support/tables.mjs';
import { p, run } from '../support/word.js';
import { xlsx } from '../support/workbook.mjs';

const PROFILE = `
reports:
  visit: {titles: [Visit Record, 就诊记录], ends: 综上所述}
  vaccine: {titles: Vaccination Card, holds: [batch, due]}
keys: {batch: Batch, due: Booster Due}
columns: {drug: Drug}`;

const pair = (label, value) => [head(label), boxed(value)];
const cells = (...values) => values.map((value) => boxed(value));

describe('splitting', () => {
  test('a letterhead and a field above a title go with the report below', async () => {
    const report = (n) => [
      title('Hill Vets Ltd'),
      `Case No.: ${n}`,
      title('Visit Record'),
      'Breed: Beagle',
      `Date: ${n} May 2024`,
    ];
    expect((await recordsOf(word(...report(1), ...report(2)))).map(pairsIn)).toEqual(
      [1, 2].map((n) => [`Case No.=${n}`, 'Breed=Beagle', `Date=${n} May 2024`]),
    );
  });

  test('a title is known by its style alone, and a reference above it goes with it', async () => {
    const reference = (text) => p(run(text), '<w:jc w:val="right"/>');
    const body = (n) => ['Breed: Beagle', `Age: ${n}`, 'Coat: Tan', 'Gait: Sound', 'Diet: Dry'];
    const records = await recordsOf(
      word(title('Home Visit'), ...body(1), reference('Docket: K-2041'), title('Puppy Check'), ...body(2)),
    );
    expect(records.map((record) => [record.title, pairsIn(record)[0]])).toEqual([
      ['Home Visit', 'Breed=Beagle'],
      ['Puppy Check', 'Docket=K-2041'],
    ]);
  });

  test('a sheet of notes after the cover is no report', async () => {
    const sheets = [
      [sheetTitle('Visit Record'), pair('Owner', 'Hill Farm'), pair('Case No.', 'K-2041')],
      [sheetTitle('Notice'), ['Bring this card to every visit.']],
      [sheetTitle('Visit Record'), ['Page 3 of 3'], pair('Weight', '11 kg')],
    ];
    expect((await recordsOf(xlsx(sheets.map((rows) => ({ rows }))))).map(pairsIn)).toEqual([
      ['Owner=Hill Farm', 'Case No.=K-2041', 'Weight=11 kg'],
    ]);
  });

  test('an end mark parts reports that have no titles, but not a report from its signatures', async () => {
    const report = (breed) => [`Breed: ${breed}`, `Age: ${breed.length}`, '* * end * *', 'Checked by: Room 2'];
    expect((await recordsOf(word(...report('Beagle'), ...report('Pug')))).map(pairsIn)).toEqual([
      ['Breed=Beagle', 'Age=6', 'Checked by=Room 2'],
      ['Breed=Pug', 'Age=3', 'Checked by=Room 2'],
    ]);
  });

  test('a closing passage stays in the report that it ends', async () => {
    const report = (n) => [
      `品种：犬${n}`,
      `年龄：${n}岁`,
      '结论：恢复良好。',
      `综上所述，第${n}次复查可以结束。`,
      '无需再来。',
    ];
    const records = await recordsOf(word(...report(1), ...report(2)), PROFILE);
    expect(records.map((record) => record.fields[2].value)).toEqual(
      [1, 2].map((n) => `恢复良好。\n综上所述，第${n}次复查可以结束。\n无需再来。`),
    );
  });

  test('standard letters with no labels are parted, each with the firm above its heading', async () => {
    const heading = (text) => p(run(text, '<w:b/><w:sz w:val="28"/>'));
    const letter = (firm, pet, day) => [
      firm,
      heading('Going Home'),
      `Thank you for bringing ${pet} to see us on ${day} May, and for waiting so long.`,
      'Yours sincerely',
    ];
    const form = word(...letter('Hill Vets', 'Rex', 3), '', ...letter('Dale Surgery', 'Tom', 9));
    const { details } = await extract(form, { details: true });
    expect(details.map(({ text }) => text.split('\n')[0])).toEqual(['Hill Vets', 'Dale Surgery']);
    const notice = (day) => [heading('复诊告知'), `您的爱犬已于5月${day}日完成手术，请按时复诊。`];
    expect(await recordsOf(word(...notice(3), ...notice(9)))).toHaveLength(2);
    expect(await recordsOf(word(...notice(3), heading('复诊告知'), '术后一周内不得洗澡。'))).toHaveLength(1);
  });

  test('a section heading begins no report', async () => {
    expect(
      await recordsOf(word(title('Visit Record'), 'Breed: Beagle', 'Age: 3', bold('Weight Record'), 'March: 11 kg')),
    ).toHaveLength(1);
  });

  test('two reports on a sheet, and one on each of many', async () => {
    const form = (n) => [sheetTitle('Visit Record'), pair('Case No.', n), pair('Breed', 'Beagle'), []];
    const records = await recordsOf(
      xlsx([{ rows: [...form(1), ...form(2)] }, { rows: form(3) }, { rows: form(4).slice(1) }]),
    );
    expect(records.map((record) => record.fields[0].value)).toEqual(['1', '2', '3', '4']);
  });

  test('a cover and sheets that say "page 2 of 3" are one report', async () => {
    const sheets = ['Visit Record', 'Results Sheet', 'Visit Record'].map((name, i) => ({
      rows: [sheetTitle(name), [i ? `Page ${i + 1} of 3` : null], pair('Case No.', 7), pair(`Step ${i + 1}`, 'Done')],
    }));
    expect((await recordsOf(xlsx(sheets))).map((record) => record.title)).toEqual(['Visit Record']);
  });

  test('a title on every page begins a report only where the fields change', async () => {
    const sheet = (number, more) =>
      page(line('Visit Record', 90, { size: 18, bold: true }), line(`Case No.: ${number}`, 130), line(more, 150));
    const pages = [sheet(1, 'Breed: Beagle'), sheet(1, 'Age: 3'), sheet(2, 'Breed: Pug')];
    expect((await recordsOf(buildPdf(pages))).map(pairsIn)).toEqual([
      ['Case No.=1', 'Breed=Beagle', 'Age=3'],
      ['Case No.=2', 'Breed=Pug'],
    ]);
  });
});

test('reports are classified by title, else by keys; repeats are numbered, and an unknown title is reported', async () => {
  const form = word(
    title('就 診 記 錄'),
    '品种：比格犬',
    title('VISIT RECORD'),
    'Breed: Pug',
    title('Booster Slip'),
    'Batch: 77',
    'Booster Due: May',
    title('Boarding Form'),
    'Nights: 3',
  );
  const records = await recordsOf(form, PROFILE);
  expect(records.map((record) => [record.report, record.type, record.occurrence, codesIn(record)])).toEqual([
    [1, 'visit', 1, []],
    [2, 'visit', 2, []],
    [3, 'vaccine', 1, []],
    [4, null, 1, ['unknown-report-type']],
  ]);
  expect(records[3]).toMatchObject({ title: 'Boarding Form', folder: 'firm', format: 'docx' });
});

test('a file that is cut short gives no half record', async () => {
  const whole = word(title('Visit Record'), 'Breed: Beagle');
  const parts = unzipSync(whole);
  const body = parts['word/document.xml'];
  const halved = zipSync({ ...parts, 'word/document.xml': body.subarray(0, body.length - 80) });
  await expect(recordsOf(halved)).rejects.toThrow(/firm\/form: .*reports would be incomplete/);
  expect((await recordsOf(whole.subarray(0, whole.length - 10))).map(pairsIn)).toEqual([['Breed=Beagle']]);
});

describe('item tables', () => {
  const labelsOf = (table) => table.columns.map(({ label }) => label);

  test.each([
    ['beside', [cells('主人', '王立新', '芯片号', 'A985112')]],
    ['above', [cells('主人', '毛色', '体重', '芯片号'), cells('王立新', '三色', '11 kg', 'A985112')]],
  ])('labels %s their values, right over a plain header, stay pairs', async (_, form) => {
    const items = [cells('药品', '用法', '剂量', '天数'), cells('滴耳液', '外用', 2, 7), cells('驱虫片', '口服', 1, 3)];
    const [record] = await recordsOf(xlsx([{ rows: [...form, ...items] }]));
    expect(pairsIn(record)).toEqual(expect.arrayContaining(['主人=王立新', '芯片号=A985112']));
    expect(record.tables.map(labelsOf)).toEqual([['药品', '用法', '剂量', '天数']]);
  });

  test('a header with its translation below is one header', async () => {
    const rows = [
      ['药品', '剂量', '天数'].map(head),
      ['Drug', 'Dose', 'Days'].map(head),
      cells('Drops', 2, 7),
      cells('Paste', 1, 3),
    ];
    const [{ tables }] = await recordsOf(xlsx([{ rows }]));
    expect(tables.map(labelsOf)).toEqual([['药品 Drug', '剂量 Dose', '天数 Days']]);
  });

  test('two header rows are flattened, fillers dropped and columns mapped', async () => {
    const rows = [
      ['No.', 'Drug', 'Dose', undefined].map(head),
      [undefined, undefined, 'Morning', 'Night'].map(head),
      cells(1, 'Drops', 2, 1),
      cells(2, 'Paste', undefined, 1),
      cells(3),
      cells('以下空白'),
      [],
      pair('Vet', 'Room 2'),
    ];
    const [record] = await recordsOf(xlsx([{ rows, merges: ['A1:A2', 'B1:B2', 'C1:D1'] }]), PROFILE);
    const [table] = record.tables;
    expect(labelsOf(table)).toEqual(['No.', 'Drug', 'Dose Morning', 'Dose Night']);
    expect(table).toMatchObject({
      columns: [{ key: null }, { key: 'drug' }, {}, {}],
      rows: [
        ['1', 'Drops', '2', '1'],
        ['2', 'Paste', '', '1'],
      ],
      sources: [{ cell: 'A3:D3' }, { cell: 'A4:D4' }],
    });
    expect(pairsIn(record)).toEqual(['Vet=Room 2']);
  });

  test('a table is joined across sheets', async () => {
    const part = (...rows) => [['Drug', 'Dose', 'Days'].map(head), ...rows];
    const sheets = [
      { rows: [sheetTitle('Visit Record'), ...part(cells('Drops', 2, 5), cells('Paste', 1, 3))] },
      { rows: part(cells('Spray', 4, 7)) },
    ];
    const records = await recordsOf(xlsx(sheets));
    expect(records.map(({ tables }) => tables.map(({ rows }) => rows.length))).toEqual([[3]]);
  });

  test.each(['grid', 'none'])('a table is joined across pages, with ruling %s', async (ruling) => {
    const part = (y, ...rows) => drawTable([['Drug', 'Dose', 'Days'], ...rows], { y, ruling });
    const pages = [
      part(640, ['Drops', '2', '5'], ['Paste', '1', '3']),
      part(80, ['Spray', '4', '7'], ['Gel', '1', '9']),
    ];
    const [{ tables, fields }] = await recordsOf(buildPdf(pages));
    expect(tables.map(({ rows }) => rows.map(([drug]) => drug))).toEqual([['Drops', 'Paste', 'Spray', 'Gel']]);
    expect(fields).toEqual([]);
  });

  test('a heading within a table is a row of it', async () => {
    const rows = [
      ['Drug', 'Dose', 'Days'].map(head),
      cells('Ears'),
      cells('Drops', 2, 5),
      cells('Skin'),
      cells('Paste', 1, 3),
      cells('Gel', 1, 9),
    ];
    const [{ tables }] = await recordsOf(xlsx([{ rows, merges: ['A2:C2', 'A4:C4'] }]));
    expect(tables[0].rows.map(([first]) => first)).toEqual(['Ears', 'Drops', 'Skin', 'Paste', 'Gel']);
  });

  test('a list of pairs is no table', async () => {
    const [record] = await recordsOf(
      xlsx([{ rows: [cells('Name', 'Biscuit'), cells('Age', 3), cells('Weight', 11), cells('Height', 38)] }]),
    );
    expect([record.tables.length, record.fields.length]).toEqual([0, 4]);
  });
});
