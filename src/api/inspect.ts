import { type TraceEntry, withTrace } from '../model/decision.js';
import type { Document } from '../model/document.js';
import { asDocstitchError, messageOf, throwIfAborted } from '../model/errors.js';
import { isDrawn } from '../model/page.js';
import { makeWarning } from '../model/warnings.js';
import { type ConvertOptions, convert } from './convert.js';
import { bytesOf, type Input } from './input.js';

/** The longer side of a page's picture. */
const PICTURE_PIXELS = 1300;
/** Keeps the result within what a browser opens, and a string holds. */
const MOST_PICTURE_CHARACTERS = 200e6;
/** Decisions: enough for a few hundred pages. */
const MOST_TRACED = 100_000;

async function renderPages(
  document: Document,
  bytes: Uint8Array,
  options: ConvertOptions,
): Promise<Map<number, string>> {
  const pictures = new Map<number, string>();
  const pages = document.pages.filter(isDrawn);
  if (pages.length === 0) return pictures;
  const { withPagePictures } = await import('../read/page-pictures.js');
  let characters = 0;
  await withPagePictures(bytes, options.name, { options, signal: options.signal }, async (draw) => {
    for (const page of pages) {
      throwIfAborted(options.signal);
      if (characters > MOST_PICTURE_CHARACTERS) {
        document.warnings.push(makeWarning('too-many-page-pictures', { page: page.number }));
        break;
      }
      try {
        const png = await draw(page, PICTURE_PIXELS);
        if (!png) continue;
        const url = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
        pictures.set(page.number, url);
        characters += url.length;
      } catch (error) {
        document.warnings.push(makeWarning('page-not-rendered', { cause: messageOf(error), page: page.number }));
      }
    }
  });
  return pictures;
}

/** Converts a file, and gives one HTML page that shows what was found on each of its pages, and each decision's evidence. */
export async function inspect(input: Input, options: ConvertOptions = {}): Promise<string> {
  const named = { ...options, name: options.name ?? (typeof input === 'string' ? input : undefined) };
  try {
    const bytes = await bytesOf(input);
    const trace: TraceEntry[] = [];
    const document = await withTrace(
      (entry) => trace.length < MOST_TRACED && trace.push(entry),
      () => convert(bytes, named),
    );
    if (trace.length === MOST_TRACED) document.warnings.push(makeWarning('long-trace', { limit: MOST_TRACED }));
    const pictures = await renderPages(document, bytes, named);
    const [{ jsonOf }, { reportOf }] = await Promise.all([
      import('../write/json/build.js'),
      import('../write/inspect/report.js'),
    ]);
    return reportOf(jsonOf(document, { detail: 'lines' }), pictures, trace);
  } catch (error) {
    throw asDocstitchError(error, 'internal', named.name);
  }
}
