// Loads the command's one bundle together with V8's bytecode for it, which the build saved. Node's own loaders would
// open a hundred modules and compile each anew, on every thread, and that takes as long as converting a paper.
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');
import vm = require('node:vm');

/** The exports of parts.ts. */
type Parts = Record<'command' | 'worker' | 'lone', () => Promise<{ default(input?: unknown): unknown }>>;

const bundle = path.join(__dirname, 'program.js');
const bytecode = path.join(__dirname, 'program.bytecode');
// V8 rejects bytecode that another of its versions made, and compiles as usual; it is then replaced.
const cachedData = fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined;
const script = new vm.Script(fs.readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
const importModule = (specifier: string): Promise<unknown> => import(specifier);
const parts: Parts = script.runInThisContext()(require, url.pathToFileURL(bundle).href, importModule);

const runner = (part: keyof Parts) => async (input?: unknown) => (await parts[part]()).default(input);

/** Saves the bytecode of all that this thread has run. */
function saveBytecode(): void {
  const temporary = `${bytecode}.${Math.random()}`;
  try {
    fs.writeFileSync(temporary, script.createCachedData());
    fs.renameSync(temporary, bytecode);
  } catch {
    // An installation that is read-only starts a little slower.
  }
}

async function command(args?: string[]): Promise<void> {
  await runner('command')(args);
  if (script.cachedDataRejected) saveBytecode();
}

export = { command, lone: runner('lone'), worker: runner('worker'), saveBytecode };
