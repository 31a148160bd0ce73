import type { Block, Run } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import { comparable, textOfBlock } from '../model/text.js';

/** A heading with all up to the next of its level or above; or what stands before the first heading. */
export interface Section {
  /** From 1; 0 for what stands before the first heading. */
  section: number;
  title: string;
  level: number;
  /** Where it begins, in a document that has pages. */
  page?: number;
  characters: number;
  /** Indexes of blocks, the end excluded. */
  range: [start: number, end: number];
}

export function sectionsOf({ blocks }: Document): Section[] {
  const sections: Section[] = [];
  let open: Section[] = [];
  let headings = 0;
  blocks.forEach((block, index) => {
    if (block.layer !== 'body') return;
    const text = textOfBlock(block);
    if (block.type === 'heading' || sections.length === 0) {
      const [source] = block.sources;
      const name =
        block.type === 'heading'
          ? { section: ++headings, title: text, level: block.level }
          : { section: 0, title: '(start)', level: 1 };
      const page = source && 'page' in source ? source.page : undefined;
      const section: Section = { ...name, page, characters: 0, range: [index, index] };
      open = [...open.filter((outer) => outer.section > 0 && outer.level < section.level), section];
      sections.push(section);
    }
    for (const section of open) {
      section.characters += text.length;
      section.range[1] = index + 1;
    }
  });
  return sections;
}

/** By number, by title, or by a part of a title that only one has. */
export function findSection(sections: Section[], wanted: number | string): Section {
  const title = comparable(`${wanted}`);
  const matches = [
    sections.filter((each) => typeof wanted === 'string' && comparable(each.title) === title),
    sections.filter((each) => `${each.section}` === `${wanted}`),
    sections.filter((each) => typeof wanted === 'string' && comparable(each.title).includes(title)),
  ].find((found) => found.length > 0);
  if (matches?.length === 1) return matches[0];
  const fault = matches ? `sections ${matches.map((each) => each.section).join(', ')} all match` : 'no section matches';
  throw new DocstitchError('usage', `${fault} "${wanted}"; get_outline gives their numbers`);
}

function runsOf(block: Block): Run[] {
  if (block.type === 'list') return block.items.flatMap((item) => item.runs);
  if (block.type !== 'table') return block.runs;
  return block.rows.flatMap((row) => row.cells.flatMap((cell) => cell.blocks?.flatMap(runsOf) ?? cell.runs ?? []));
}

/** The section as a document of its own, with the footnotes that it refers to. */
export function excerptOf(document: Document, { range: [start, end] }: Section): Document {
  const notes = new Set(document.blocks.slice(start, end).flatMap((block) => runsOf(block).map((run) => run.note)));
  const blocks = document.blocks.filter(
    (block, index) => (index >= start && index < end) || (block.type === 'footnote' && notes.has(block.id)),
  );
  const pages = new Set(blocks.flatMap((block) => block.sources.map((each) => ('page' in each ? each.page : 0))));
  return { ...document, blocks, pages: document.pages.filter((page) => pages.has(page.number)) };
}
