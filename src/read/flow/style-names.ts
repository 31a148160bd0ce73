import type { ParagraphFormat } from './items.js';

const HEADING = /^(?:heading|标题|標題|見出し|überschrift|titre|título|titolo|заголовок) ?([1-9])$/;
const CONTENTS = /^(?:toc|contents|目录|目錄) ?([1-9])$/;
const NESTED_LIST = /^list (?:bullet|number) ([2-5])$/;

/** Word writes a style's aliases after commas, and OpenDocument writes a space as _20_. */
const plainName = (name: string): string => name.split(',')[0].replaceAll('_20_', ' ').trim().toLowerCase();

/** What a built-in style's name says of its paragraphs; nothing for any other name. */
export function meaningOfStyle(styleName: string): Pick<ParagraphFormat, 'role' | 'level'> | undefined {
  const name = plainName(styleName);
  const heading = HEADING.exec(name);
  if (heading) return { role: undefined, level: Number(heading[1]) };
  const contents = CONTENTS.exec(name);
  if (contents) return { role: 'contents', level: Number(contents[1]) };
  if (/^(?:title|标题|標題|toc heading|contents heading)$/.test(name)) return { role: 'title', level: 1 };
  if (/^(?:table of figures|figure index 1)$/.test(name)) return { role: 'contents', level: 1 };
  if (/^(?:caption|题注)$/.test(name)) return { role: 'caption', level: undefined };
  if (/^(?:html preformatted|preformatted text|source ?code|code(?: block)?)$/.test(name)) return { role: 'code' };
  if (/^(?:subtitle|副标题|quote|intense quote|quotations)$/.test(name)) return { role: 'plain', level: undefined };
  return undefined;
}

/** Word's List Bullet 2 and its kin look nested, but each is the top level of a list of its own. */
export function listLevelOfStyle(styleName: string | undefined): number {
  const match = styleName ? NESTED_LIST.exec(plainName(styleName)) : null;
  return match ? Number(match[1]) - 1 : 0;
}

/** Styles based on each other further than this are taken to form a loop. */
export const LONGEST_STYLE_CHAIN = 50;
