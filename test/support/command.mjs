// Runs the built command, as a user would.
import { spawn } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { buildPdf } from './pdf.mjs';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const folders = [];
const children = [];
afterAll(async () => {
  for (const { child } of children) child.kill('SIGKILL');
  await Promise.all(children.map(({ ended }) => ended));
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder with these files. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'docstitch test ')));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The text of each file under a folder, by its path. */
export function contentsOf(folder, { own = false } = {}) {
  const names = readdirSync(folder, { recursive: true }).sort();
  const files = names.filter(
    (name) => statSync(join(folder, name)).isFile() && (own || !name.startsWith('.docstitch')),
  );
  return Object.fromEntries(
    files.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(folder, name), 'utf8')]),
  );
}

export function startProgram(program, args, options = {}) {
  const child = spawn(program, args, options);
  const run = { child, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name]?.setEncoding('utf8').on('data', (text) => (run[name] += text));
  run.ended = new Promise((resolve) => child.on('close', (code) => resolve({ ...run, code })));
  children.push(run);
  return run;
}

/** `line` is the arguments, with spaces between them unless it is a list. */
export const start = (cwd, line, options) =>
  startProgram(process.execPath, [CLI, ...(Array.isArray(line) ? line : line.split(' '))], { cwd, ...options });

export const docstitch = (cwd, line, options) => start(cwd, line, options).ended;

/** The first value of `look` that is true. */
export async function eventually(look) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(25)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`never came true: ${look}`);
}

/** A PDF with one line on each page. */
export const pdfOf = (...lines) => buildPdf(lines.map((text) => ({ texts: [{ text, x: 72, y: 300 }] })));

export const formOf = (...lines) => buildPdf([{ texts: lines.map((text, i) => ({ text, x: 72, y: 200 + 30 * i })) }]);

/** A config whose plugin misbehaves as a word on the page says. `gate` waits for a file of that name beside it. */
export const TROUBLE = {
  'trouble.json': '{"plugins": ["./trouble.mjs"]}',
  'trouble.mjs': `
    import { appendFileSync, existsSync } from 'node:fs';
    import { threadId } from 'node:worker_threads';
    const beside = (name) => new URL(name, import.meta.url);
    const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    const hoard = [];
    export default {
      name: 'trouble', scope: 'page', needs: [], gives: [], options: { safeParse: (data) => ({ success: true, data }) },
      run({ content: { words: { text } } }) {
        appendFileSync(beside('seen.log'), text[0] + ' ' + process.pid + ' ' + threadId + '\\n');
        while (text.includes('hang'));
        while (text.includes('hoard')) hoard.push(new Array(10000).fill({}));
        while (text.includes('buffers')) hoard.push(Buffer.alloc(1 << 22, 1));
        while (text.includes('gate') && !existsSync(beside('gate'))) pause(20);
        if (text.includes('slow')) pause(100);
        if (text.includes('exit')) process.exit(3);
        if (text.includes('kill')) process.kill(process.pid, 'SIGKILL');
      },
    };`,
};

/** The pages that the trouble plugin has begun: the first word of each, and where it ran. */
export function seenIn(folder) {
  const lines = readFileSync(join(folder, 'seen.log'), { encoding: 'utf8', flag: 'a+' }).split('\n').filter(Boolean);
  return lines.map((line) => line.split(' ')).map(([word, pid, thread]) => ({ word, pid: Number(pid), thread }));
}
