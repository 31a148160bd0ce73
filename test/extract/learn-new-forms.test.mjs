// What learning carries over to forms that no example shows.
import { expect, test } from 'vitest';
import { Learner, prepare, profileToPrepare } from '../../src/index.ts';
import { boxed, head, word } from '../support/forms.ts';
import { buildPdf } from '../support/pdf.mjs';
import { xlsx } from '../support/workbook.mjs';

/** Learns one column from the first files, which have the `typed` values, and gives the fields of the others. */
async function fieldsOf(extension, files, typed) {
  const nameOf = (i) => `${i}.${extension}`;
  const examples = {
    keys: ['a'],
    hasReports: false,
    cells: typed.map((value, i) => ({ file: nameOf(i), key: 'a', value })),
  };
  const learner = new Learner();
  for (const [i, bytes] of files.entries())
    learner.add(await prepare(bytes, { name: nameOf(i), profile: profileToPrepare(examples) }));
  const { recordsOf, problems } = await learner.learn(examples);
  expect(problems).toEqual([]);
  return files.map((_, i) => recordsOf(nameOf(i))[0].fields.find(({ key }) => key === 'a')).slice(typed.length);
}
const valuesOf = async (...given) => (await fieldsOf(...given)).map((field) => field?.value);

const FIRMS = ['Alder Works', 'Birch Yard', 'Cedar Mill', 'Dune Forge', 'Elm Press', 'Fern Dock'];
const PEOPLE = ['Ada Okoye', 'Bram Lindqvist', 'Cleo Anand', 'Devi Moreau', 'Elsa Tanaka', 'Finn Kowalski'];

test.each(['Custmer', 'Client', '客户'])('the label Customer is known as %s', async (label) => {
  const known = (i) => word(`Customer: ${FIRMS[i]}`, `Carrier: ${FIRMS[i + 1]}`, `Weight: ${i + 2} kg`);
  const other = word(`Insurer: ${FIRMS[4]}`, `${label}: ${FIRMS[5]}`, 'Weight: 9 kg');
  expect(await valuesOf('docx', [...[0, 1, 2].map(known), other], FIRMS.slice(0, 3))).toEqual([FIRMS[5]]);
});

test('an e-mail address is known without its label, and a name without its title or degree', async () => {
  const mail = (i) => `desk${i}@example.org`;
  const known = (i) => word('Site visit', `Guide: ${PEOPLE[i]}`, `Write to: ${mail(i)}`, `Gate: ${i + 1}`);
  const other = word('Site visit', `Guide: Dr. ${PEOPLE[5]}, Ph.D.`, 'Gate: 9', `Questions go to ${mail(5)}.`);
  const files = [...[0, 1, 2, 3].map(known), other];
  expect(await valuesOf('docx', files, [0, 1, 2, 3].map(mail))).toEqual([mail(5)]);
  expect(await valuesOf('docx', files, PEOPLE.slice(0, 4))).toEqual([PEOPLE[5]]);
});

test('a date in a sentence is known by the words that were its label', async () => {
  const known = (i) =>
    word('Permit', `Issue date: ${i + 1} March 2025`, `Expiry date: ${i + 11} May 2025`, `Gate: ${i + 1}`);
  const other = word(
    'Permit',
    'Gate: 7',
    'This permit expires on 9 June 2025. It was issued on 8 April 2025 at the gate.',
  );
  const files = [...[0, 1, 2, 3].map(known), other];
  const days = (month, from) => [0, 1, 2, 3].map((i) => `${i + from} ${month} 2025`);
  expect(await valuesOf('docx', files, days('May', 11))).toEqual(['9 June 2025']);
  expect(await valuesOf('docx', files, days('March', 1))).toEqual(['8 April 2025']);
});

test('a code is known by its form, whatever parts its letters from its digits', async () => {
  const codes = ['KX 204', 'PLM 3110', 'RT 518', 'BD 7702'];
  const known = (code, i) => word(`${code} ${FIRMS[i]}`, 'Open from 9 to 17', `Gate: ${i + 1}`);
  const other = word('Notes for visitors', 'Open from 8 to 16', 'Permit for QRS-6620', 'Gate: 7');
  expect(await valuesOf('docx', [...codes.map(known), other], codes)).toEqual(['QRS-6620']);
});

const body = (y) => [0, 1, 2, 3].map((i) => ({ text: `第${i + 1}段的正文写在这里。`, x: 72, y: y + 16 * i, size: 10 }));
const cover = (lines, names) =>
  buildPdf([
    {
      texts: [
        ...lines.map((text, i) => ({ text, x: 200, y: 100 + 26 * i, size: 20 })),
        { text: '往期目录', x: 72, y: 126, size: 10 },
        ...names.map(([text, x]) => ({ text, x, y: 180, size: 12 })),
        ...body(240),
      ],
    },
  ]);
const TITLES = ['河口湿地的候鸟调查', '山区公路的养护办法', '旧城街巷的排水改造', '果园土壤的水分变化'];
const AUTHORS = ['王立群', '陈海平', '刘文静', '赵明远'];
const COVERS = [
  ...TITLES.map((text, i) => cover([text], [[`${AUTHORS[i]}，${AUTHORS[(i + 1) % 4]}`, 200]])),
  cover(
    ['渡口与集市：沿江村镇', '的百年变迁①'],
    [
      ['伍', 200],
      ['青，孙晓东', 224],
    ],
  ),
];

test('a title is whole over its colon and its lines, and has no footnote mark', async () => {
  expect(await valuesOf('pdf', COVERS, TITLES)).toEqual(['渡口与集市：沿江村镇的百年变迁']);
});

test('the first of a list of names may be spaced out, and have a rare surname', async () => {
  expect(await valuesOf('pdf', COVERS, AUTHORS)).toEqual(['伍青']);
});

test('a label in square brackets, and a code with a full-width dot', async () => {
  const files = [word('架号：F83．91', '页数：12'), word('架号：T24．2', '页数：30'), word('页数：8', '[架号]G11.5')];
  expect(await valuesOf('docx', files, ['F83.91', 'T24.2'])).toEqual(['G11.5']);
});

test('a number gets the unit in the next cell', async () => {
  const sheet = (fee) =>
    xlsx([
      {
        name: 'S',
        rows: [
          [head('费用'), boxed(fee), boxed('元')],
          [head('件数'), boxed('3')],
        ],
      },
    ]);
  const [field] = await fieldsOf('xlsx', ['680', '75', '420'].map(sheet), ['680', '75']);
  expect(field).toMatchObject({ value: '420', parsed: 420, unit: '元' });
});
