import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../src/api/extract.js';
import { stages } from '../../src/api/extract-stages.js';
import { createDocument } from '../../src/model/document.js';
import { paragraph } from '../support/documents.js';
import { bold, boxed, head, pairsOf, recordsOf, word } from '../support/forms.js';
import { buildPdf, measure } from '../support/pdf.mjs';
import { drawTable, line, page } from '../support/tables.mjs';
import { cell, p, run, table } from '../support/word.js';
import { xlsx } from '../support/workbook.mjs';

const sheet = (rows, more = {}) => xlsx([{ rows, ...more }]);

describe('labels in lines', () => {
  test.each([
    ['Breed: Beagle', ['Breed=Beagle']],
    ['品　　种：比格犬　　毛　色：三色', ['品　　种=比格犬', '毛　色=三色']],
    ['性别：雄 年龄：3岁', ['性别=雄', '年龄=3岁']],
    ['品种：比格犬，联系电话：555-0100', ['品种=比格犬，', '联系电话=555-0100']],
    ['Seen: 3/4/2024 Next Visit: 9/4/2024', ['Seen=3/4/2024', 'Next Visit=9/4/2024']],
    ['Owner: Hill Farm Date: 2 May', ['Owner=Hill Farm', 'Date=2 May']],
    ['BREED\t: Beagle', ['BREED=Beagle']],
    ['3. Breed: Beagle', ['Breed=Beagle']],
    ['（二）品种：比格犬', ['品种=比格犬']],
    ['品种 Breed：比格犬', ['品种 Breed=比格犬']],
    ['Fed at: 14:30', ['Fed at=14:30']],
    ['稀释：按1：10配制', ['稀释=按1：10配制']],
    ['Scan: https://example.com/a:b', ['Scan=https://example.com/a:b']],
    ['Remarks: one thing stood out: the left ear', ['Remarks=one thing stood out: the left ear']],
    ['Name\tBiscuit\tColour\tTan', ['Name=Biscuit', 'Colour=Tan']],
    ['Name ____Biscuit____  Age ________  Colour ___Tan___', ['Name=Biscuit', 'Age=', 'Colour=Tan']],
    ['日期：__2024__年__3__月__5__日', ['日期=2024年3月5日']],
    ['Owner:\t\tBreed: Beagle', ['Owner=', 'Breed=Beagle']],
    ['Diet: ☐ Dry  ☑ Wet  ☑ Raw', ['Diet=Wet, Raw']],
    ['绝育：是(√) 否( )', ['绝育=是']],
    ['Diet: ☐ Dry  ☐ Wet', ['Diet=']],
    ['We saw the animal at 09:15, and found the following: nothing of note.', []],
    ['Please note: copies are void.', []],
    ['备注：主人提出两点意见：一是太贵，二是太远。', ['备注=主人提出两点意见：一是太贵，二是太远。']],
    ['诊费：80 元    大    写：捌拾元', ['诊费=80 元', '大    写=捌拾元']],
    ['【结论】恢复良好。', ['结论=恢复良好。']],
    ['No. 2024-118      共3页 第2页', ['No.=2024-118']],
    ['科室：小动物外科          2024年3月5日', ['科室=小动物外科']],
    ['目 的 地\t杭州市西湖区文三路18号', ['目 的 地=杭州市西湖区文三路18号']],
    ['如有疑问，请按下列方式联系：致电前台。', []],
  ])('%s', async (text, pairs) => expect(await pairsOf(word(text))).toEqual(pairs));

  test('an empty date does not take the small print below it', async () => {
    expect(await pairsOf(word('Date:', '', 'This card may not be copied.'))).toEqual(['Date=']);
  });

  test('a list, and a passage that begins with a link, are values', async () => {
    const form = word('To Do:', '1. Note the chip number', 'Seen:', 'Scans at https://example.com/1', 'It had healed.');
    expect(await pairsOf(form)).toEqual([
      'To Do=1. Note the chip number',
      'Seen=Scans at https://example.com/1\nIt had healed.',
    ]);
  });

  test('a bold label needs no colon', async () => {
    const pair = (label, value) => p(run(`${label} `, '<w:b/>') + run(value));
    expect(await pairsOf(word(pair('Coat', 'Glossy'), pair('Gait', 'Sound')))).toEqual(['Coat=Glossy', 'Gait=Sound']);
  });

  test('a passage runs to the next label, and a datum does not run on', async () => {
    const form = word(
      'Date: 2 May 2024',
      'The animal came in for its yearly check.',
      'History:',
      'It limped in March.',
      'It has since recovered.',
      'Vet: Room 2',
    );
    expect(await pairsOf(form)).toEqual([
      'Date=2 May 2024',
      'History=It limped in March.\nIt has since recovered.',
      'Vet=Room 2',
    ]);
  });

  test('a heading over prose is a label, and one over fields is their group', async () => {
    const [record] = await recordsOf(
      word('Ref: 12', bold('Owner'), 'Phone: 555-0100', bold('Prognosis'), 'A full recovery is expected.'),
    );
    expect(record.fields.slice(1)).toMatchObject([
      { label: 'Phone', group: 'Owner' },
      { label: 'Prognosis', value: 'A full recovery is expected.' },
    ]);
  });

  test('delimiters and strategies come from the profile', async () => {
    const form = word('Breed = Beagle', 'Notes = It limped in March.', 'It has since recovered.');
    expect(await pairsOf(form, 'delimiters: "="\nstrategies: same-line')).toEqual([
      'Breed=Beagle',
      'Notes=It limped in March.',
    ]);
  });
});

describe('labels in grids', () => {
  test('plain cells, with an empty one that stays empty', async () => {
    const rows = [
      ['宠物名称', '豆豆', '品种', '比格犬'],
      ['芯片号', '', '体重', '11.2 kg'],
      ['毛色', '三色', '就诊日期', '2024-03-05'],
    ];
    expect(await pairsOf(word(table(4, ...rows.map((row) => row.map((text) => cell(text))))))).toEqual([
      '宠物名称=豆豆',
      '品种=比格犬',
      '芯片号=',
      '体重=11.2 kg',
      '毛色=三色',
      '就诊日期=2024-03-05',
    ]);
  });

  test.each([
    ['borders', (rows) => word(table(4, ...rows.map((row) => row.map((text) => cell(text)))))],
    ['tabs', (rows) => word(...rows.map((row) => row.join('\t')))],
    ['a bare sheet', sheet],
  ])('unusual labels are known by taking turns with values, with %s', async (_, make) => {
    const rows = [
      ['Sire', 'Rufus', 'Whelped', '2 May 2021'],
      ['Dam', 'Juniper', 'Chip', '985112003'],
      ['Coat', 'Smooth', 'Withers', '38 cm'],
    ];
    expect(await pairsOf(make(rows))).toEqual(rows.flatMap(([a, b, c, d]) => [`${a}=${b}`, `${c}=${d}`]));
  });

  const tableOf = (...rows) => word(table(rows[0].length, ...rows.map((row) => row.map((text) => cell(text)))));
  const lines = (...texts) => texts.map((text) => p(run(text))).join('');

  test('boxes with a label in the first line', async () => {
    const form = tableOf(
      [lines('Owner', 'Hill Farm'), lines('Chip No.', '985112')],
      [lines('Place of Birth', 'Leeds'), lines('Sire', 'Rufus')],
    );
    expect(await pairsOf(form)).toEqual(['Owner=Hill Farm', 'Chip No.=985112', 'Place of Birth=Leeds', 'Sire=Rufus']);
  });

  test('a list of pairs under two headings is no item table', async () => {
    const form = tableOf([bold('项目'), bold('内容')], ['宠物名称', '豆豆'], ['体重', '11 kg'], ['毛色', '三色']);
    expect(await pairsOf(form)).toEqual(['宠物名称=豆豆', '体重=11 kg', '毛色=三色']);
  });

  test('an address goes on in the cells under its label', async () => {
    const form = tableOf(
      [bold('Bill To'), bold('Date'), '2 May 2024'],
      ['Hill Farm', bold('Terms'), 'Net 30'],
      ['3 Canal Road', bold('VAT 20%'), '6.00'],
    );
    expect(await pairsOf(form)).toEqual([
      'Bill To=Hill Farm\n3 Canal Road',
      'Date=2 May 2024',
      'Terms=Net 30',
      'VAT 20%=6.00',
    ]);
  });

  test('a line that is typed into one cell', async () => {
    expect(await pairsOf(sheet([['No. 2024-118'], ['Breeder ........ Hill Farm']]))).toEqual([
      'No.=2024-118',
      'Breeder=Hill Farm',
    ]);
  });

  test('labels above their values', async () => {
    const rows = [
      ['Coat', 'Gait', 'Pulse'].map(head),
      ['Glossy', undefined, 88].map((value) => boxed(value)),
      ['Teeth', 'Ears', 'Eyes'].map(head),
      ['Clean', 'Waxy', 'Clear'].map((value) => boxed(value)),
    ];
    expect(await pairsOf(sheet(rows))).toEqual([
      'Coat=Glossy',
      'Gait=',
      'Pulse=88',
      'Teeth=Clean',
      'Ears=Waxy',
      'Eyes=Clear',
    ]);
  });

  test('a unit in the next cell, and a value that runs on', async () => {
    const rows = [
      [head('Dose'), boxed(2.5), boxed('mg')],
      [head('Advice'), boxed('Rest for a week.')],
      [boxed(), boxed('No stairs.')],
      [head('Vet'), boxed('Room 2')],
    ];
    const [record] = await recordsOf(sheet(rows));
    expect(record.fields).toMatchObject([
      { value: '2.5 mg', source: { sheet: 'Sheet1', cell: 'B1' } },
      { value: 'Rest for a week.\nNo stairs.' },
      { value: 'Room 2' },
    ]);
  });

  test('a tall label is the group of the fields beside it, and can be part of their keys', async () => {
    const rows = ['Owner', 'Insurer'].flatMap((group, i) => [
      [head(group), head('Name'), boxed(`Hill ${i}0`)],
      [boxed(), head('Phone'), boxed(`555-010${i}`)],
    ]);
    const [record] = await recordsOf(
      sheet(rows, { merges: ['A1:A2', 'A3:A4'] }),
      'keys: {insurer_phone: Insurer Phone}',
    );
    expect(record.fields.map(({ group, label, key }) => [group, label, key])).toEqual([
      ['Owner', 'Name', null],
      ['Owner', 'Phone', null],
      ['Insurer', 'Name', null],
      ['Insurer', 'Phone', 'insurer_phone'],
    ]);
  });

  test('several pairs in a cell, and a label at the top of its cell', async () => {
    const form = word(
      table(2, [cell(p('Breed: Beagle') + p('Colour: Tan')), cell(bold('Kennel') + p('Hill Farm') + p('North Lane'))]),
    );
    expect(await pairsOf(form)).toEqual(['Breed=Beagle', 'Colour=Tan', 'Kennel=Hill Farm\nNorth Lane']);
  });

  test('labels and then their values, in order', async () => {
    expect(await pairsOf(sheet([['Date:', 'Time:', '2 May 2024', '14:30']]))).toEqual([
      'Date=2 May 2024',
      'Time=14:30',
    ]);
  });

  test('the lines of two cells, in order', async () => {
    const form = word(table(2, [cell(p('Breed:') + p('Colour:')), cell(p('Beagle') + p('Tan'))]));
    expect(await pairsOf(form)).toEqual(['Breed=Beagle', 'Colour=Tan']);
  });

  test('hidden and tiny rows are skipped, with a warning', async () => {
    const rows = [9, 10, 11].map((weight) => [head('Weight'), boxed(weight)]);
    const [record] = await recordsOf(sheet(rows, { rowAttributes: { 1: 'hidden="1"', 2: 'ht="1" customHeight="1"' } }));
    expect(record).toMatchObject({ fields: [{ value: '11' }], warnings: [{ code: 'hidden-content' }] });
  });
});

describe('on pages', () => {
  test('entries off the line, and a label wrapped beside its value', async () => {
    const at = (text, x, y) => ({ text, x, y, size: 10 });
    const texts = [
      at('Breed:', 72, 200),
      at('Beagle', 130, 195),
      at('出生', 72, 240),
      at('日期', 72, 252),
      at('2021-03-05', 130, 246),
    ];
    const [record] = await recordsOf(buildPdf([{ texts }]));
    expect(record.fields).toMatchObject([
      { label: 'Breed', value: 'Beagle', source: { page: 1, box: { x0: 130 } } },
      { label: '出生日期', value: '2021-03-05' },
    ]);
  });

  test('a mark beside an option is a field, or the answer to a question of the profile', async () => {
    const form = buildPdf([page(line('Insured: Yes X No', 200), line('☑ Urgent ☐ Routine', 260))]);
    expect(await pairsOf(form)).toEqual(['Yes=X', 'Urgent=☑']);
    expect(await pairsOf(form, 'keys: {insured: Insured}')).toEqual(['Insured=Yes', 'Urgent=☑']);
  });

  test('the last value of a full line goes on in the next', async () => {
    const text = 'Date: 2 May 2024    Address: 14 Mill Lane, Upper Harwick Canal';
    const right = 72 + measure(text, { size: 10 });
    const texts = [text, 'Road'].map((each, i) => ({ text: each, x: 72, y: 200 + 12 * i, size: 10 }));
    expect(await pairsOf(buildPdf([{ texts, width: right + 75 }]))).toEqual([
      'Date=2 May 2024',
      'Address=14 Mill Lane, Upper Harwick Canal Road',
    ]);
  });

  const unruled = (rows, xs, leading = 20) =>
    buildPdf([
      {
        texts: rows.flatMap((row, y) =>
          row.flatMap((text, i) => (text ? { text, x: xs[i], y: 200 + leading * y, size: 10 } : [])),
        ),
      },
    ]);

  test('unusual labels above their values, with no rules', async () => {
    const rows = [
      ['Sire', 'Whelped', 'Chip'],
      ['Rufus', '2 May 2021', '985112003'],
      ['Coat', 'Withers', 'Girth'],
      ['Smooth', '38 cm', '51 cm'],
    ];
    expect(await pairsOf(unruled(rows, [72, 200, 330]))).toEqual([
      'Sire=Rufus',
      'Whelped=2 May 2021',
      'Chip=985112003',
      'Coat=Smooth',
      'Withers=38 cm',
      'Girth=51 cm',
    ]);
  });

  test('a label and a date that are wrapped in their columns', async () => {
    const rows = [['Chest', '51 cm'], ['Size'], [], ['就诊日期', '2024年10月'], ['', '29日']];
    expect(await pairsOf(unruled(rows, [72, 140], 12))).toEqual(['Chest Size=51 cm', '就诊日期=2024年10月\n29日']);
  });

  test('a plain table with centred headings gives no pairs', async () => {
    const rows = [
      ['Drops', 'Ear', '2'],
      ['Paste', 'Gums', '1'],
      ['Spray', 'Coat', '3'],
    ];
    const texts = [['Remedy', 'Where', 'Doses'], ...rows].flatMap((row, y) =>
      row.map((text, i) => ({ text, x: 72 + 150 * i + (y ? 0 : 55), y: 200 + 16 * y, size: 10 })),
    );
    expect(await recordsOf(buildPdf([{ texts }]))).toMatchObject([{ fields: [], tables: [{ rows }] }]);
  });

  test('a ruled form', async () => {
    const form = drawTable(
      [
        ['Name', 'Biscuit', 'Date', '2 May 2024'],
        ['Weight', '', 'Colour', 'Tan'],
      ],
      { header: 0 },
    );
    expect(await pairsOf(buildPdf([form]))).toEqual(['Name=Biscuit', 'Date=2 May 2024', 'Weight=', 'Colour=Tan']);
  });

  test('a passage crosses a page, and a running header gives its field once', async () => {
    const pages = [
      page(
        line('Case No.: 4471', 40),
        line('Breed: Beagle', 700),
        line('Notes: It limped in March.', 716),
        line('Page 1 of 2', 770),
      ),
      page(line('Case No.: 4471', 40), line('It has since recovered.', 100), line('Page 2 of 2', 770)),
    ];
    expect(await pairsOf(buildPdf(pages))).toEqual([
      'Case No.=4471',
      'Breed=Beagle',
      'Notes=It limped in March.\nIt has since recovered.',
    ]);
  });

  test('the confidence of OCR reaches the field', async () => {
    const confidenceAt = async (certainty) => {
      const document = await stages.read(buildPdf([line('Breed: Beagle', 200)]));
      const { words } = document.pages[0].content;
      words.confidence = new Float32Array(words.count).fill(certainty);
      return fieldsOf(document)[0].confidence;
    };
    expect(await confidenceAt(0.5)).toBeLessThan(0.6 * (await confidenceAt(1)));
  });
});

function fieldsOf(document) {
  const vocabulary = stages.vocabulary();
  return stages.splitReports(stages.layOut(document, vocabulary), vocabulary).flatMap((report) => {
    const labels = stages.findLabels(report, vocabulary, stages.findItemTables(report, vocabulary));
    return stages.mapKeys(stages.matchValues(report.rows, labels), vocabulary, {
      type: null,
      rows: report.rows,
      warn() {},
    });
  });
}

test('details give the text, the unused pieces and the reasons', async () => {
  const { details, effort } = await extract(word('Breed: Beagle', '', 'Thank you for coming.'), { details: true });
  expect(details[0].text).toBe('Breed:\tBeagle\n\nThank you for coming.\n');
  expect(details[0].pieces.map(({ role }) => role)).toEqual(['label', 'value', 'unused']);
  expect(details[0].explanation.join('\n')).toMatch(/label: "Breed" at paragraph 1 .*delimiter \+5/);
  expect(effort.lines).toBe(3);
});

test('whatever the text, no letter is lost in the layout and none is invented in a value', () => {
  const part = fc.constantFrom(...'Name|姓|名|Date|日期|12|3|a dog|X|:|：|\t| |  |\n|__|(|)|。|Beagle|𠮷'.split('|'));
  const lines = fc.array(
    fc.array(part, { maxLength: 14 }).map((parts) => parts.join('')),
    { maxLength: 6 },
  );
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');
  fc.assert(
    fc.property(lines, (texts) => {
      const blocks = texts.map((text, i) => paragraph(text, { sources: [{ paragraph: i + 1 }] }));
      const document = createDocument({ format: 'docx' }, { blocks });
      const pieces = stages.layOut(document, stages.vocabulary()).flatMap((row) => row.pieces);
      const all = letters(texts.join(''));
      expect(letters(pieces.map(({ text }) => text).join(''))).toBe(all);
      for (const { value } of fieldsOf(document))
        for (const each of value.split('\n')) expect(all).toContain(letters(each));
    }),
    { seed: 5, numRuns: 400 },
  );
});
