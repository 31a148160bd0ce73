// Fonts, models and WebAssembly are files of other packages, found from this one's own place. A bundler breaks that link.
import { createRequire } from 'node:module';
import { asDocstitchError, DocstitchError, type ErrorCode } from '../model/errors.js';

const DATA_FILE = '@embedpdf/pdfium/pdfium.wasm';
/** The codes that a missing file or package ends in. */
const POSSIBLE_CODES: ErrorCode[] = ['internal', 'damaged-file', 'module-failed', 'ocr-unavailable'];
const ADVICE =
  'docstitch cannot load its packages and data files from a bundle; keep it out of the bundle, as with esbuild --external:docstitch, and install it beside';

function findsDataFiles(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve(DATA_FILE));
  } catch {
    return false;
  }
}

/** The same error or, if it may come from being bundled, one that says so. */
export function explainedIfBundled(thrown: unknown): unknown {
  const { code, reason } = asDocstitchError(thrown, 'internal');
  // The second is what esbuild puts in place of require() in an ES module.
  if (!POSSIBLE_CODES.includes(code) || (findsDataFiles() && !reason.includes('Dynamic require of'))) return thrown;
  return new DocstitchError('internal', `${ADVICE} (${reason.split('\n')[0]})`, { cause: thrown });
}
