import type { VNode } from 'preact';
import type { Run } from '../../../src/model/blocks.js';
import type { JsonText } from '../../../src/write/json/form.js';
import { MathRun } from './math.js';

const STYLES = ['bold', 'italic', 'underline', 'strike', 'code', 'link', 'note'] as const;

const classOf = (run: Run): string =>
  [...STYLES.filter((style) => run[style]), run.script].flatMap((style) => (style ? `run-${style}` : [])).join(' ');

/** A link is shown as one, but leads nowhere: the document is a stranger's. */
export function Runs({ of: { text = '', runs }, marked }: { of: Partial<JsonText>; marked?: string }): VNode {
  const start = marked ? text.lastIndexOf(marked) : -1;
  if (marked && start >= 0) {
    return (
      <>
        {text.slice(0, start)}
        <mark>{marked}</mark>
        {text.slice(start + marked.length)}
      </>
    );
  }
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
