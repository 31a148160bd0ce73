import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { outline, read } from '../support/word.js';
import { sampleDocx } from '../support/word-sample.js';

const sample = (format) =>
  format === 'docx' ? sampleDocx() : readFileSync(new URL(`../fixtures/word/sample.${format}`, import.meta.url));

describe.each(['docx', 'doc', 'rtf', 'odt'])('one document saved as %s', (format) => {
  it('gives the same blocks', async () => {
    const { blocks, warnings, metadata } = await read(sample(format));
    expect(outline(blocks)).toEqual([
      'header: Harbour office',
      'h1: 1 Ferry handbook',
      'Boats leave the north pier every hour, weather allowing.[1]',
      'h2: 1.1 票价与规则',
      '第一条 | 乘客应当排队登船。',
      '  (a) | 儿童须有成人陪同。',
      '  (b) | 宠物须放入笼中。',
      '第二条 | 航行中不得站立。',
      'Bring these with you, whatever the season.',
      '• | A coat',
      '• | A ticket',
      'h3: Crossing times',
      'head: Route | Minutes<2 wide>',
      'row: 东线<2 high> | 20 | 25\nin fog',
      'row: 30 | {row: a | b; after}',
      'Name:\t____end',
      // LibreOffice does not save the state of a form's tick box in RTF.
      `${format === 'rtf' ? '☐' : '☑'} single ☐ return ☑☐`,
      'See the tides.',
      'Fares rise in May.',
      'Beside a box.',
      'Inside the box.',
      'figure: ',
      'The end.',
      'footer: Keep this copy',
      'footnote: Not on holidays.',
    ]);
    // LibreOffice's rtf does not hold the state of a tick box.
    expect(warnings.map(({ code }) => code)).toEqual(format === 'rtf' ? ['skipped-content'] : []);
    expect(metadata.format).toBe(format);
  });

  it('keeps links, hidden text and the looks of cells', async () => {
    const { blocks } = await read(sample(format));
    const runs = blocks.flatMap((block) => block.runs ?? []);
    expect(runs).toContainEqual({ text: 'the tides', link: 'https://example.org/tides' });
    expect(runs).toContainEqual({ text: ' unseen', hidden: true });
    const { rows } = blocks.find((block) => block.type === 'table');
    expect(rows[0].cells[0].style).toMatchObject({ bold: true });
    expect(rows[2].cells[0]).toMatchObject({ column: 1, style: { fill: 0xffcc00 } });
    expect(rows[1].cells[1].sources[0].paragraph).toBe(rows[1].cells[0].sources[0].paragraph + 1);
  });

  it('gives pictures only when asked', async () => {
    const figure = async (options) =>
      (await read(sample(format), undefined, options)).blocks.find((block) => block.type === 'figure');
    expect((await figure({})).image).toBeUndefined();
    const { image } = await figure({ images: true });
    expect(image.mediaType).toBe('image/png');
    expect(Buffer.from(image.data).toString('latin1', 1, 4)).toBe('PNG');
  });
});
