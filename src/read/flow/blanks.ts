// Blanks that a form leaves to be filled in. They are written as underscores, since underlined spaces show in no text format.

import type { Run } from '../../model/blocks.js';
import type { FlowParagraph } from './items.js';

export const BLANK = '____';

/** What Word shows in a content control that has no value. Formats other than docx keep nothing else to know it by. */
const PROMPT =
  /^(?:Click (?:or tap )?(?:here )?to enter (?:text|a date)\.|Choose an item\.|单击(?:或点击)?此处输入(?:文字|日期)。|选择一项。|按一下(?:或點選)?這裡以輸入文字。)$/;
/** A tab, an ideographic space, or at least two other spaces. */
const WIDE_SPACE = /[\t\u3000]|[^\S\n]{2}/;

export const isPrompt = (text: string): boolean => text.length < 40 && PROMPT.test(text.trim());

const isUnderlinedSpace = (run: Run): boolean => run.underline === true && !run.hidden && !run.text.trim();

/** Writes each stretch of underlined white space as a blank, unless it only pads a value that is underlined too. */
export function withBlanks(paragraph: FlowParagraph): Run[] {
  const hasLineTabs = paragraph.hasLineTabs && paragraph.role !== 'contents';
  const runs = hasLineTabs
    ? paragraph.runs.map((run) => ({ ...run, text: run.text.replace(/\t+/g, BLANK) }))
    : paragraph.runs;
  if (!runs.some(isUnderlinedSpace)) return runs;
  const result: Run[] = [];
  for (let start = 0; start < runs.length; ) {
    let end = start + 1;
    while (runs[start].underline && runs[end]?.underline) end++;
    const stretch = runs.slice(start, end);
    const text = stretch.map((run) => run.text).join('');
    if (stretch.every(isUnderlinedSpace) && WIDE_SPACE.test(text))
      result.push({ text: text.replace(/[^\n]+/g, BLANK) });
    else for (const run of stretch) result.push(run);
    start = end;
  }
  return result;
}
