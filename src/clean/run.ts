import type { Document } from '../model/document.js';
import { DocstitchError, messageOf, throwIfAborted } from '../model/errors.js';
import type { ModuleContext } from '../model/module.js';
import { type DrawnPage, isDrawn } from '../model/page.js';
import { finishDocument } from './finish.js';
import { measureStyles } from './page-style.js';
import { annotates, type Step } from './plan.js';

export interface RunContext extends ModuleContext {
  signal?: AbortSignal;
}

/** Parts the steps that can run on each page as it is read from those that wait for the whole document. */
export function splitSteps(steps: readonly Step[]): { early: Step[]; late: Step[] } {
  const index = steps.findIndex((step) => step.module.scope === 'document');
  const cut = index < 0 ? steps.length : index;
  return { early: steps.slice(0, cut), late: steps.slice(cut) };
}

function failure({ module }: Step, error: unknown, place = ''): DocstitchError {
  if (error instanceof DocstitchError) return error;
  return new DocstitchError('module-failed', `${module.name} failed${place}: ${messageOf(error)}`, { cause: error });
}

export async function runOnPage(steps: readonly Step[], page: DrawnPage, context: RunContext): Promise<void> {
  for (const step of steps) {
    try {
      const pending = step.module.scope === 'page' && step.module.run(page, step.options, context);
      if (pending) await pending;
    } catch (error) {
      throw failure(step, error, ` on page ${page.number}`);
    }
  }
}

/** The document with pages that were not chosen among its own, which take the style of the first of those. */
function withNeighbours(document: Document, neighbours: readonly DrawnPage[]): Document {
  const style = document.pages.find(isDrawn)?.content.style;
  for (const { content } of neighbours) content.style = style;
  return { ...document, pages: [...document.pages, ...neighbours].sort((a, b) => a.number - b.number) };
}

/** `neighbours` are pages beside the chosen ones. They only show what recurs in the margins. */
export async function runOnDocument(
  steps: readonly Step[],
  document: Document,
  context: RunContext,
  neighbours: readonly DrawnPage[] = [],
): Promise<void> {
  for (const step of steps) {
    throwIfAborted(context.signal);
    if (step.module.scope === 'page') {
      for (const page of document.pages.filter(isDrawn)) await runOnPage([step], page, context);
      continue;
    }
    const pages = document.pages.filter(isDrawn);
    if (pages.some((page) => !page.content.style)) measureStyles(pages);
    if (annotates(step)) finishDocument(document);
    try {
      const compares = neighbours.length > 0 && step.module.gives.includes('furniture');
      await step.module.run(compares ? withNeighbours(document, neighbours) : document, step.options, context);
    } catch (error) {
      throw failure(step, error);
    }
  }
  finishDocument(document);
}
