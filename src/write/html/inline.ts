import type { Run } from '../../model/blocks.js';
import { safeUrl } from '../links.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const LINE_BREAK = /\r\n?|\n/g;

export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => ENTITIES[character]);

/** No line feed is left, since a blank line would end the HTML inside Markdown. */
export const htmlOfText = (text: string, lineBreak = '<br>'): string => escapeHtml(text).replace(LINE_BREAK, lineBreak);

/** `anchorOf` gives the id of a footnote's element, if it has one. */
export function htmlOfRuns(runs: readonly Run[], anchorOf?: (note: string) => string | undefined): string {
  let html = '';
  for (const run of runs) {
    if (run.hidden) continue;
    let text = run.math ? `$${htmlOfText(run.text, ' ')}$` : htmlOfText(run.text);
    const wrap = (tag: string, attributes = ''): void => {
      text = `<${tag}${attributes}>${text}</${tag}>`;
    };
    const anchor = run.note && anchorOf?.(run.note);
    const url = anchor ? `#${anchor}` : safeUrl(run.link);
    if (run.code) wrap('code');
    if (run.italic) wrap('em');
    if (run.bold) wrap('strong');
    if (run.underline && !url) wrap('u');
    if (run.strike) wrap('del');
    if (url) wrap('a', ` href="${escapeHtml(url)}"`);
    if (run.script || run.note) wrap(run.script === 'sub' ? 'sub' : 'sup');
    html += text;
  }
  return html;
}
