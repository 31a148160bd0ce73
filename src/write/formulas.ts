// The formulas in the lines of a page, for the formats that say where each stood.
import type { PageFormula } from '../model/math.js';
import type { Line, PageContent } from '../model/page.js';

export interface LinePart {
  text: string;
  x0: number;
  x1: number;
  formula?: PageFormula & { latex: string };
}

/** A line cut at its parsed formulas. */
export function partsOfLine(line: Line, content: PageContent | undefined): LinePart[] {
  const parts: LinePart[] = [];
  let [start, end, x0] = [0, 0, line.x0];
  for (const i of content?.words.formulas ? line.words : []) {
    const { text, formulas } = (content as PageContent).words;
    const at = line.text.indexOf(text[i], end);
    if (at < 0) continue;
    end = at + text[i].length;
    const formula = formulas?.[i];
    if (formula?.latex === undefined) continue;
    if (at > start) parts.push({ text: line.text.slice(start, at), x0, x1: formula.box.x0 });
    parts.push({
      text: text[i],
      x0: formula.box.x0,
      x1: formula.box.x1,
      formula: { ...formula, latex: formula.latex },
    });
    [start, x0] = [end, formula.box.x1];
  }
  if (start < line.text.length) parts.push({ text: line.text.slice(start), x0, x1: line.x1 });
  return parts;
}
