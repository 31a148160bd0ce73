// A warning is data: a reason and its parameters. Its code and message come from the catalogues in warnings/.
import type { Box } from './geometry.js';
import type { WarningCode } from './warnings/codes.js';
import { CONFIG_WARNINGS } from './warnings/config.js';
import { EXTRACTION_WARNINGS } from './warnings/extraction.js';
import { JOBS_WARNINGS } from './warnings/jobs.js';
import { LAYOUT_WARNINGS } from './warnings/layout.js';
import { MATH_WARNINGS } from './warnings/math.js';
import { OCR_WARNINGS } from './warnings/ocr.js';
import { PDF_WARNINGS } from './warnings/pdf.js';
import { READING_WARNINGS } from './warnings/reading.js';
import { TABLES_WARNINGS } from './warnings/tables.js';

export { WARNING_CODES, type WarningCode } from './warnings/codes.js';

export const WARNINGS = {
  ...READING_WARNINGS,
  ...PDF_WARNINGS,
  ...OCR_WARNINGS,
  ...LAYOUT_WARNINGS,
  ...TABLES_WARNINGS,
  ...MATH_WARNINGS,
  ...EXTRACTION_WARNINGS,
  ...JOBS_WARNINGS,
  ...CONFIG_WARNINGS,
};

export type Reason = keyof typeof WARNINGS;

export interface Warning {
  code: WarningCode;
  message: string;
  page?: number;
  /** The part of the page that it is about. */
  box?: Box;
  /** Which of its code's causes this is. A plugin's warning has none. */
  reason?: string;
  /** The values in the message, other than the page. */
  params?: Record<string, string | number>;
}

type NamesIn<Template> = Template extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;

/** A value for each name in the reason's message, and perhaps a place. */
export type Params<R extends Reason> = Record<NamesIn<(typeof WARNINGS)[R][1]>, string | number> &
  Pick<Warning, 'page' | 'box'>;

type ParamsArgument<R extends Reason> = [NamesIn<(typeof WARNINGS)[R][1]>] extends [never]
  ? [params?: Params<R>]
  : [params: Params<R>];

export interface Warn {
  <R extends Reason>(reason: R, ...params: ParamsArgument<R>): void;
  /** Passes on a warning that is already made. */
  (warning: Warning): void;
  /** For plugins, which have no catalogue. */
  (code: WarningCode, message: string, page?: number): void;
}

/** Puts a warning's page and parameters into a message's template. */
export const fillTemplate = (template: string, { page, params }: Pick<Warning, 'page' | 'params'>): string =>
  template.replace(/\{(\w+)\}/g, (_, name: string) => String(name === 'page' ? page : params?.[name]));

export function makeWarning<R extends Reason>(reason: R, ...[given]: ParamsArgument<R>): Warning {
  const [code, template] = WARNINGS[reason];
  const { page, box, ...params } = (given ?? {}) as Pick<Warning, 'page' | 'box'>;
  const warning: Warning = { code, message: fillTemplate(template, { page, params }) };
  if (page !== undefined) warning.page = page;
  if (box) warning.box = { x0: box.x0, y0: box.y0, x1: box.x1, y1: box.y1 };
  warning.reason = reason;
  if (Object.keys(params).length > 0) warning.params = params;
  return warning;
}

/** A `Warn` that hands each warning to `listener`. */
export function warnTo(listener: (warning: Warning) => void): Warn {
  return (first: Warning | string, second?: unknown, page?: number) => {
    if (typeof first !== 'string') listener(first);
    else if (typeof second !== 'string') listener(makeWarning(first as Reason, second as Params<Reason>));
    else listener({ code: first as WarningCode, message: second, ...(page !== undefined && { page }) });
  };
}

/** A `Warn` that adds to `warnings`, each distinct one once. */
export function warnInto(warnings: Warning[]): Warn {
  const seen = new Set<string>();
  return warnTo((warning) => {
    const key = `${warning.code} ${warning.page} ${warning.message}`;
    if (seen.has(key)) return;
    seen.add(key);
    warnings.push(warning);
  });
}
