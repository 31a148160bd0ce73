import type { ComponentChildren, VNode } from 'preact';
import type { Run } from '../../../src/model/blocks.js';
import type { JsonText } from '../../../src/write/json/form.js';
import { MathRun } from './math.js';

const STYLES = ['bold', 'italic', 'underline', 'strike', 'code', 'link', 'note'] as const;

const classOf = (run: Run): string =>
  [...STYLES.filter((style) => run[style]), run.script].flatMap((style) => (style ? `run-${style}` : [])).join(' ');

/** The text with each of `marked` lit, sought from the end: a label may hold its value's text too. */
function withMarks(text: string, marked: readonly string[]): ComponentChildren[] {
  const last = marked.at(-1);
  if (last === undefined) return [text];
  const start = last ? text.lastIndexOf(last) : -1;
  if (start < 0) return withMarks(text, marked.slice(0, -1));
  const mark = <mark key={start}>{last}</mark>;
  return [...withMarks(text.slice(0, start), marked.slice(0, -1)), mark, text.slice(start + last.length)];
}

/** A link is shown as one, but leads nowhere: the document is a stranger's. */
export function Runs({ of: { text = '', runs }, marked = [] }: { of: Partial<JsonText>; marked?: string[] }): VNode {
  const parts = withMarks(text, marked);
  if (parts.length > 1) return <>{parts}</>;
  const spans = runs?.map(
    (run, i) =>
      !run.hidden &&
      (run.math ? (
        <MathRun key={i} latex={run.text} />
      ) : (
        <span key={i} class={classOf(run)} title={run.link}>
          {run.text}
        </span>
      )),
  );
  return <>{spans ?? text}</>;
}
