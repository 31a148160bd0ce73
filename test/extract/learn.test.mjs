// Learning from example rows, through the library.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileFinderOf } from '../../src/extract/learn/file-names.ts';
import {
  evaluate,
  extract,
  Learner,
  learnedProfileText,
  loadExamples,
  parseProfile,
  prepare,
  profileToPrepare,
} from '../../src/index.ts';
import { boxed, head, title, word } from '../support/forms.ts';
import { buildPdf } from '../support/pdf.mjs';
import { xlsx } from '../support/workbook.mjs';

const csv = (...lines) => loadExamples(Buffer.from(lines.join('\n')), { name: 'typed.csv' });
const pileOf = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, i) => make(i)));

async function learnerOf(pile, examples, profile) {
  const learner = new Learner();
  for (const [name, bytes] of Object.entries(pile))
    learner.add(await prepare(bytes, { name, profile: profileToPrepare(examples, profile) }));
  return learner;
}

async function taught(pile, lines, profile) {
  const examples = await csv(...lines);
  const learning = await (await learnerOf(pile, examples, profile)).learn(examples, { profile });
  const fieldOf = (file, key, report = 1) =>
    learning.recordsOf(file)[report - 1].fields.find((field) => field.key === key);
  return { ...learning, fieldOf, cellOf: (...place) => fieldOf(...place)?.value };
}

const GUESTS = ['Ada Finch', 'Bram Okoye', 'Cleo Marsh', 'Dev Anand', 'Elsa Rook', 'Finn Vale'];
const booking = (i, label = 'Guest') => [
  title('Booking Confirmation'),
  `Reference: HB-${4100 + i * 37}`,
  `${label}: ${GUESTS[i % 6]}`,
  `Stay: ${3 + i} March 2025 - ${13 + i} March 2025`,
  `Deposit: $${100 + i}.00`,
  `Total: $1,${200 + i * 11}.50`,
  `Received by: ${GUESTS[(i + 3) % 6]}`,
];
const BOOKINGS = pileOf(6, (i) => [`b${i}.docx`, word(...booking(i))]);
const ROWS = [
  'file,a,b,c',
  'b0,Ada Finch,2025-03-13,1200.5',
  'b1,Bram Okoye,2025-03-14,1211.5',
  'b2,Cleo Marsh,2025-03-15,1222.5',
];

describe('what is learned', () => {
  test('columns whose names mean nothing, typed in their own spelling, and one end of a range', async () => {
    const { fieldOf, columns, problems } = await taught(BOOKINGS, ROWS);
    expect(['a', 'b', 'c'].map((key) => fieldOf('b4.docx', key))).toMatchObject([
      { value: 'Elsa Rook', label: 'Guest', source: { paragraph: 3 } },
      { value: '17 March 2025', parsed: '2025-03-17' },
      { parsed: 1244.5 },
    ]);
    expect(columns.map(({ type }) => type)).toEqual(['text', 'date', 'number']);
    expect(problems).toEqual([]);
  });

  test('a number that touches its unit in a long sentence, where other forms give it a cell', async () => {
    const load = (i) => 630 + i * 110;
    const letter = (i) =>
      word(`我公司于2025年3月${i + 1}日派员对贵单位三菱牌电梯（额定载重量${load(i)}kg）进行了例行保养。`);
    const form = (i) => word(`载重：${load(i)}`, `层数：${i + 5}`);
    const pile = pileOf(9, (i) => [`${i}.docx`, i % 4 ? form(i) : letter(i)]);
    const { cellOf } = await taught(pile, ['file,a', ...[0, 1, 2, 3, 4, 5, 6].map((i) => `${i},${load(i)}`)]);
    expect(cellOf('8.docx', 'a')).toBe('1510');
  });

  test('rows for two reports that were read as one say so', async () => {
    const pile = { 'b.docx': word('Guest: Ada Finch', 'Guest: Bram Okoye') };
    const { problems } = await taught(pile, ['file,report,a', 'b,1,Ada Finch', 'b,2,Bram Okoye']);
    expect(problems).toMatchObject([{ reason: 'example-not-split', params: { first: 1, report: 2 } }]);
  });

  test('a cell of an item table by its row, wherever that stands, and no value where the row is absent', async () => {
    const tests = (i) => [
      ['浊度', `0.${i + 2}`],
      ['pH', `7.${i}`],
      ['余氯', `0.0${i + 1}`],
      ['硬度', `1${i}.5`],
    ];
    const rowsOf = (i) =>
      [...tests(i).slice(i % 3), ...tests(i).slice(0, i % 3)].filter(([name]) => i !== 5 || name !== 'pH');
    const sheet = (i) => [
      ['项目', '限值', '结果'].map(head),
      ...rowsOf(i).map(([name, value]) => [name, '9.9', value].map((text) => boxed(text))),
    ];
    const pile = pileOf(6, (i) => [`${i}.xlsx`, xlsx([{ name: 'S', rows: sheet(i) }])]);
    const { fieldOf, cellOf } = await taught(pile, ['文件名,酸碱', '0,7.0', '1,7.1', '3,7.3']);
    expect([cellOf('2.xlsx', '酸碱'), cellOf('4.xlsx', '酸碱')]).toEqual(['7.2', '7.4']);
    expect(fieldOf('5.xlsx', '酸碱')?.confidence ?? 0).toBeLessThan(0.9);
  });

  test('a value in a Chinese sentence, also where a page wraps it', async () => {
    const firms = [
      '云杉乐器有限公司',
      '北辰纸业有限公司',
      '南湖精密仪器有限公司',
      '青禾食品有限公司',
      '星河电缆有限公司',
    ];
    const page = (i) => {
      const text = `根据双方约定及${'有关'.repeat(i + 6)}规定，我单位同意将场地出租给${firms[i]}使用，租金为${i + 2}.5万元，期满后双方可以另行协商续租事宜，其余事项依照原合同执行。`;
      return { texts: text.match(/.{1,40}/g).map((line, y) => ({ text: line, x: 72, y: 100 + 16 * y, size: 11 })) };
    };
    const pile = pileOf(5, (i) => [`${i}.pdf`, buildPdf([page(i)])]);
    const { fieldOf, problems } = await taught(pile, [
      'file,承租方,租金',
      ...[0, 1, 4].map((i) => `${i},${firms[i]},${i + 2}5000`),
    ]);
    expect(problems).toEqual([]);
    expect([2, 3].map((i) => fieldOf(`${i}.pdf`, '承租方').value)).toEqual(firms.slice(2, 4));
    expect(fieldOf('3.pdf', '租金')).toMatchObject({ value: '5.5万元', parsed: 55000 });
  });

  test('a passage of several lines, and a ticked option', async () => {
    const lines = (i) =>
      [`The hinge of door ${i + 1} was oiled.`, 'The lock was replaced.', 'The frame was painted.'].slice(
        0,
        1 + ((i + 1) % 3),
      );
    const state = (i) => (i % 2 ? '☐ Open ☑ Closed' : '☑ Open ☐ Closed');
    const pile = pileOf(5, (i) => [
      `${i}.docx`,
      word(`Job: J-${i}00`, `Status: ${state(i)}`, 'Remarks:', ...lines(i), 'Signed by: A. Lee'),
    ]);
    const rows = [0, 1, 2].map((i) => `${i},"${lines(i).join('\n')}",${i % 2 ? 'Closed' : 'Open'}`);
    const { cellOf } = await taught(pile, ['file,x,y', ...rows]);
    expect([cellOf('4.docx', 'x'), cellOf('3.docx', 'y'), cellOf('4.docx', 'y')]).toEqual([
      lines(4).join('\n'),
      'Closed',
      'Open',
    ]);
  });

  test('files of several reports if the rows number them, and otherwise one report a file', async () => {
    const pile = pileOf(3, (i) => [`${i}.docx`, word(...booking(2 * i), ...booking(2 * i + 1))]);
    const numbered = await taught(pile, ['file,report,who', '0,1,Ada Finch', ',2,Bram Okoye', '1,1,Cleo Marsh']);
    expect([1, 2].map((report) => numbered.cellOf('2.docx', 'who', report))).toEqual(['Elsa Rook', 'Finn Vale']);
    const plain = await taught(pile, ['file,who', '0,Ada Finch', '1,Cleo Marsh']);
    expect(plain.recordsOf('2.docx')).toHaveLength(1);
    expect(plain.cellOf('2.docx', 'who')).toBe('Elsa Rook');
  });

  test('a report of another form is doubtful, and is the one to type next', async () => {
    const other = word(
      title('Parking Permit'),
      'Plate: KX 204',
      'Zone: North',
      'Holder: Gus Wren',
      'Issued by: Hal Moss',
    );
    const { next, fieldOf, columns } = await taught({ ...BOOKINGS, 'z.docx': other }, ROWS);
    expect(next[0]).toMatchObject({ file: 'z.docx', keys: ['a', 'b', 'c'] });
    for (const key of ['a', 'b', 'c']) expect(fieldOf('z.docx', key)?.confidence ?? 0).toBeLessThan(0.9);
    expect(columns[0].expected).toBeLessThan((await taught(BOOKINGS, ROWS)).columns[0].expected);
  });

  test("a profile's labels are a cue, and its other keys stay", async () => {
    const pile = { ...BOOKINGS, 'z.docx': word(...booking(4, '住客')) };
    const profile = parseProfile('keys: { a: [Guest, 住客], reference: [Reference] }');
    const { cellOf } = await taught(pile, ROWS, profile);
    expect([cellOf('z.docx', 'a'), cellOf('z.docx', 'reference')]).toEqual(['Elsa Rook', 'HB-4248']);
  });
});

describe('examples', () => {
  test('that are not in their files are named, kept as typed, and do no harm', async () => {
    const { problems, fieldOf, cellOf } = await taught(BOOKINGS, [
      ...ROWS,
      'b3,Dev Annand,2025-03-16,9999',
      'b9,Nobody,,',
    ]);
    expect(problems.map(({ file, reason }) => `${file} ${reason}`)).toEqual([
      'b9 example-without-file',
      'b3.docx example-nearly-found',
      'b3.docx example-not-found',
    ]);
    expect(fieldOf('b3.docx', 'c')).toMatchObject({ value: '9999', confidence: 0.5 });
    expect([cellOf('b5.docx', 'a'), fieldOf('b5.docx', 'c').parsed]).toEqual(['Finn Vale', 1255.5]);
  });

  test("in a column of the user's own remarks leave it empty", async () => {
    const { cellOf, columns } = await taught(BOOKINGS, [
      'file,a,note',
      'b0,Ada Finch,call back',
      'b1,Bram Okoye,unpaid',
    ]);
    expect([cellOf('b0.docx', 'note'), cellOf('b4.docx', 'note'), columns[1].found]).toEqual([
      'call back',
      undefined,
      0,
    ]);
  });

  test('can be given by their place, and one is enough', async () => {
    const columns = { keys: ['who'] };
    const learner = await learnerOf(BOOKINGS, columns);
    const source = { paragraph: 7 };
    expect(learner.valueAt('b0.docx', source)).toEqual({ report: 1, value: 'Dev Anand' });
    const { recordsOf } = await learner.learn({ ...columns, cells: [{ file: 'b0.docx', key: 'who', source }] });
    expect(recordsOf('b1.docx')[0].fields[0]).toMatchObject({ key: 'who', value: 'Elsa Rook', source });
  });

  test('give the same profile in any order', async () => {
    const reversed = Object.fromEntries(Object.entries(BOOKINGS).reverse());
    const [a, b] = [await taught(BOOKINGS, ROWS), await taught(reversed, [ROWS[0], ...ROWS.slice(1).reverse()])];
    expect(learnedProfileText(b.profile)).toBe(learnedProfileText(a.profile));
  });
});

describe('the saved profile', () => {
  test('gives the same records, and keeps the rules and comments that it had', async () => {
    const existing = '# Our bookings.\nkeys:\n  reference: [Reference] # on every one\n';
    const learning = await taught(BOOKINGS, [...ROWS, 'b3,Dev Annand,,'], parseProfile(existing));
    const text = learnedProfileText(learning.profile, existing);
    expect(text.startsWith(existing)).toBe(true);
    expect(learnedProfileText(learning.profile, text)).toBe(text);
    for (const [name, bytes] of Object.entries(BOOKINGS))
      expect((await extract(bytes, { name, profile: parseProfile(text) })).records).toEqual(learning.recordsOf(name));
  });

  test('holds any name and value', () => {
    const text = fc.string({
      unit: fc.constantFrom(...'a1 :：，、“”"\'#[]{}\\-\n\t\u0085\u2028\x7f\0字'),
      minLength: 1,
    });
    const property = fc.property(text, text, (name, value) => {
      const key = { name, type: 'text', reliability: 0.5, emptyShare: 0.1, cues: { [`label: ${value}`]: 1.5 } };
      const row = {
        file: name,
        fingerprint: '00',
        values: [{ key: name, value, source: { sheet: value, cell: 'A1' } }],
      };
      const learned = { version: 1, keys: [key], rows: [row] };
      expect(parseProfile(learnedProfileText({ learned })).learned).toEqual(learned);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('a table of rows', () => {
  test('is read under a title, on a later sheet, with row numbers, typed cells and rows still to do', async () => {
    const rows = [
      ['三月台账'],
      [],
      ['序号', '文件名', '日期', '金额', '比例', '单号'],
      [
        1,
        'a.pdf',
        { value: 45356, format: 'm"月"d"日"' },
        { value: 1200.456, format: '0.0' },
        { value: 0.063, format: '0.0%' },
        140020105001,
      ],
      [2, 'b.pdf', null, '?', null, '007'],
      [3, 'c.pdf'],
    ];
    const examples = await loadExamples(
      xlsx([
        { name: '说明', rows: [['请勿修改']] },
        { name: 'S', rows },
      ]),
    );
    expect(examples).toMatchObject({
      keys: ['日期', '金额', '比例', '单号'],
      hasReports: false,
      fileHeading: '文件名',
    });
    expect(examples.cells.map(({ value }) => value)).toEqual([
      '2024-03-05',
      '1200.456',
      '6.3%',
      '140020105001',
      '',
      '',
      '007',
    ]);
  });

  test('may have semicolons, and any heading over its file names', async () => {
    const { keys, cells } = await csv('Total;Beleg', '1,50;a.pdf', '2,50;b.pdf');
    expect([keys, cells[1]]).toEqual([['Total'], { file: 'b.pdf', key: 'Total', value: '2,50' }]);
  });

  test.each([
    [['name,total', 'a,1'], 'no column of file names'],
    [['file,x,x', 'a,1,2'], 'two columns have the heading "x"'],
    [['file,,x', 'a,5,2'], 'column B has values but no heading'],
    [['file,x'], 'no row'],
  ])('%j is refused with its cause', async (lines, cause) => {
    await expect(csv(...lines)).rejects.toMatchObject({
      code: 'invalid-records',
      message: expect.stringContaining(cause),
    });
  });

  test('names files as people do', () => {
    const find = fileFinderOf(['jan/Report.PDF', 'feb/report.pdf', 'feb/007.docx', 'v1.2.xlsx']);
    expect(['C:\\scans\\feb\\report.pdf', 'jan/report', '7', 'V1.2', 'report', 'x'].map(find)).toEqual([
      ['feb/report.pdf'],
      ['jan/Report.PDF'],
      ['feb/007.docx'],
      ['v1.2.xlsx'],
      ['jan/Report.PDF', 'feb/report.pdf'],
      [],
    ]);
  });

  test('is truth for evaluate, which compares what values mean in its rows and columns alone', async () => {
    const record = (file, values) => ({ file, fields: Object.entries(values).map(([key, value]) => ({ key, value })) });
    const records = [
      record('in/a.pdf', { day: '2024年3月5日', sum: '$5,625.00', other: 'x' }),
      record('in/b.pdf', { day: '6 March 2024', sum: '45' }),
      record('in/c.pdf', { sum: '1' }),
    ];
    const { pairs, misses } = evaluate(records, await csv('file,day,sum', 'a,2024-03-05,5625', 'b,,4.5'));
    expect(pairs).toBe(3);
    expect(misses.map(({ expected, found }) => [expected, found])).toEqual([
      ['4.5', '45'],
      [undefined, '6 March 2024'],
    ]);
  });
});

describe('the column of report numbers', () => {
  test.each(['2', '2.0', '2E+00', '２'])('may hold %s', async (number) => {
    const { keys, cells } = await csv('file,report,total', ',-,$', 'a.txt,1,5', `a.txt,${number},6`);
    expect([keys, cells.map(({ report }) => report)]).toEqual([['total'], [1, 2]]);
  });

  test('is refused if one cell is no number, and is a key if it holds references', async () => {
    await expect(csv('file,report,total', 'a.txt,1,5', 'a.txt,2,6', 'b.txt,n/a,7')).rejects.toThrow(/b.txt is "n\/a"/);
    expect((await csv('file,report', 'a.txt,R-17', 'b.txt,R-18')).keys).toEqual(['report']);
  });
});
