// Converts a small PDF, and saves the bytecode of all that this runs and that other PDFs will. See src/cli/launch.cts.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import launch from '../../dist/launch.cjs';
import { buildPdf } from '../../test/support/pdf.mjs';
import { HOT_FILES } from './plain-forms.mjs';

const pageOf = (number) => ({
  texts: [
    { text: `Survey, page ${number}`, x: 72, y: 40, size: 8 },
    { text: `${number} Method 方法`, x: 72, y: 90, size: 16, bold: true },
    ...Array.from({ length: 24 }, (_, i) => ({
      text: i % 12 > 9 ? '• One item of a list.' : 'the river was sounded at each mile, and mea-',
      x: i < 12 ? 72 : 320,
      y: 120 + 12 * (i % 12),
    })),
    { text: `Table ${number}. Depths`, x: 72, y: 390 },
    ...['Mile', 'Depth', '1', '4.5'].map((text, i) => ({ text, x: 80 + 100 * (i % 2), y: 414 + 20 * (i >> 1) })),
    { text: `${number}`, x: 300, y: 770 },
  ],
  rules: [...[400, 420, 440].map((y) => [72, y, 272, y]), ...[72, 172, 272].map((x) => [x, 400, x, 440])],
});

/** V8 compiles a function when it first runs, or when a debugger asks where it could stop in it. */
async function compileHotFiles() {
  const session = new Session();
  let scriptId;
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => {
    if (params.url.endsWith('program.js')) scriptId = params.scriptId;
  });
  await session.post('Debugger.enable');
  // esbuild names each module in a comment above it.
  const modules = readFileSync('dist/program.js', 'latin1')
    .split('\n')
    .flatMap((line, lineNumber) => (/^ {2}\/\/ \S+$/.test(line) ? { path: line.slice(5), lineNumber } : []));
  const isHot = ({ path }) => HOT_FILES.test(path) && !path.includes('pdfium');
  for (let first = 0, i = 0; i < modules.length; i++) {
    if (isHot(modules[i])) continue;
    const [start, end] = [modules[first], modules[i]].map(({ lineNumber }) => ({ scriptId, lineNumber }));
    if (first < i) await session.post('Debugger.getPossibleBreakpoints', { start, end });
    first = i + 1;
  }
  session.disconnect();
}

const folder = mkdtempSync(join(tmpdir(), 'docstitch-'));
const path = join(folder, 'survey.pdf');
writeFileSync(path, buildPdf([1, 2, 3].map(pageOf)));

// A lone small PDF is converted on this thread, whose bytecode is what is saved.
await launch.command(['convert', path, '-o', folder]);
rmSync(folder, { recursive: true });
await compileHotFiles();
launch.saveBytecode();
