// Users' regular expressions, run under a time limit: one that backtracks without end must not hang a batch.
import { createContext, Script } from 'node:vm';
import { DocstitchError, type ErrorCode } from '../../model/errors.js';

const PATTERN_MILLISECONDS = 2000;

/** With Unicode classes where the pattern allows; that mode refuses harmless escapes such as `\-`. */
export function compilePattern(source: string, flags = ''): RegExp {
  try {
    return new RegExp(source, `gu${flags}`);
  } catch {
    return new RegExp(source, `g${flags}`);
  }
}

let guarded: { script: Script; context: { work?: () => unknown } } | undefined;

/** The matches that are not empty, for each text. */
export function matchesIn(pattern: RegExp, texts: readonly string[], code: ErrorCode): RegExpExecArray[][] {
  if (texts.length === 0) return [];
  guarded ??= { script: new Script('work()'), context: createContext({}) };
  guarded.context.work = () => texts.map((text) => [...text.matchAll(pattern)].filter((match) => match[0]));
  try {
    return guarded.script.runInContext(guarded.context, { timeout: PATTERN_MILLISECONDS });
  } catch (cause) {
    const reason = `the pattern ${pattern.source} ran for over ${PATTERN_MILLISECONDS / 1000} seconds; look for a repeat inside a repeat`;
    throw new DocstitchError(code, reason, { cause });
  } finally {
    guarded.context.work = undefined;
  }
}
