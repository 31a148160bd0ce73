import { createRequire } from 'node:module';

let katex: typeof import('katex') | undefined;

/** As MathML, which a browser shows with no script, style sheet or font of ours. LaTeX that KaTeX cannot parse gives nothing. */
export function mathMlOf(latex: string, isDisplayed: boolean): string | undefined {
  katex ??= createRequire(import.meta.url)('katex') as typeof import('katex');
  try {
    return katex.renderToString(latex, { output: 'mathml', displayMode: isDisplayed, strict: 'ignore' });
  } catch {
    // Besides its own errors, KaTeX overflows the stack on deep nesting.
    return undefined;
  }
}
