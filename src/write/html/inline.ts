import type { Run } from '../../model/blocks.js';
import { safeUrl } from '../links.js';
import { mathMlOf } from './math.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const DOLLAR = '&#36;';
const LINE_BREAK = /\r\n?|\n/g;

export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => ENTITIES[character]);

/** No line feed is left, since a blank line would end the HTML inside Markdown. */
export const htmlOfText = (text: string, lineBreak = '<br>'): string => escapeHtml(text).replace(LINE_BREAK, lineBreak);

export interface InlineContext {
  /** The id of a footnote's element, if it has one. */
  anchorOf?(note: string): string | undefined;
  /** For HTML inside Markdown, where a formula is LaTeX between dollar signs and not MathML. */
  keepsLatex?: boolean;
}

/** LaTeX that means the same whether or not its reader decodes entities: a sign before a space opens no tag or entity. */
const inertInHtml = (latex: string): string => latex.replace(/[<&](?! )/g, '$& ').replace(LINE_BREAK, ' ');

function htmlOfMath(latex: string, { keepsLatex }: InlineContext, isDisplayed: boolean): string {
  return (keepsLatex ? undefined : mathMlOf(latex, isDisplayed)) ?? `$${inertInHtml(latex)}$`;
}

/** Marks the dollar signs of text that is to stand in Markdown, for `settleDollars`. */
export const markDollars = (html: string, { keepsLatex }: InlineContext): string =>
  keepsLatex ? html.replaceAll('$', DOLLAR) : html;

/** Leaves the text's dollar signs escaped only in a line in which one could pair with another. */
export const settleDollars = (line: string): string =>
  line.includes('$') || line.indexOf(DOLLAR) !== line.lastIndexOf(DOLLAR) ? line : line.replace(DOLLAR, '$$');

export function htmlOfRuns(runs: readonly Run[], context: InlineContext = {}, isDisplayed = false): string {
  const { anchorOf } = context;
  let html = '';
  for (const run of runs) {
    if (run.hidden) continue;
    let text = run.math ? htmlOfMath(run.text, context, isDisplayed) : markDollars(htmlOfText(run.text), context);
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
