// From the paths that a user gives to the files of a batch.

import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { DocstitchError, messageOf } from '../../model/errors.js';
import { makeWarning, type Warning } from '../../model/warnings.js';
import { extensionOf } from '../../read/formats.js';
import { isStoredDocument } from '../../read/identify.js';
import { type EncodingRule, type Encodings, rulesFor } from './encodings.js';
import { type InputFile, sampleOf } from './file.js';
import { type Collector, type FoundFile, isDocument, isIgnored, Members } from './members.js';
import { resultsAmong } from './own-results.js';

export type { FoundFile };

export interface Inputs {
  files: FoundFile[];
  /** Files in folders that are not documents. */
  skipped: string[];
  warnings: (Warning & { file: string })[];
}

/** The encodings are also those of the names in a zip. */
export interface FindOptions extends Encodings {
  /** The folder that the command writes to, whose results are no input. */
  outputFolder?: string;
  /** What of a name decides where its output goes, if not all of it. */
  outputKey?: (name: string) => string;
  /** Whether a folder that has no documents gives its stored JSON instead. */
  takesStored?: boolean;
  /** For a caller that has room for only one result of each file. */
  withoutAttachments?: boolean;
  /** Whether a symbolic link to this real path is followed. By default, all are. */
  mayFollow?: (target: string) => boolean;
}

const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin';
/** Ends the name of the folder for the results of a zip, or of an e-mail's attachments, where the file itself has that name. */
const ZIP_RESULTS = '.files';
/** Whether a name is that of a sibling's result, or of a backup of one: x.pdf.txt beside x.pdf. */
const isResult = (name: string, siblings: Set<string>): boolean => {
  if (name.endsWith(ZIP_RESULTS)) return siblings.has(name.slice(0, -ZIP_RESULTS.length));
  const input = /^(.+?)(-\d+)*(\.\d+)?(\.backup(-\d+)?)?\.(txt|html|csv)$/.exec(name)?.[1];
  return input !== undefined && isDocument(input) && siblings.has(input);
};

function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const realPathOf = (path: string): string => attempt(() => realpathSync.native(path)) ?? resolve(path);

class Finder {
  readonly inputs: Inputs = { files: [], skipped: [], warnings: [] };
  private readonly outputFolder: string | undefined;
  private readonly usedRules = new Set<EncodingRule>();
  private readonly seen = new Set<string>();
  private readonly taken = new Set<string>();
  /** The folder of the argument being read, which tells its files from those of the same name in another. */
  private origin = '';
  /** Whether that folder is the output too, so that results stand beside their inputs. */
  private isInPlace = false;

  constructor(private readonly options: FindOptions) {
    this.outputFolder = options.outputFolder && realPathOf(options.outputFolder);
  }

  async addUpload({ path, name }: InputFile, isAlone: boolean): Promise<void> {
    this.origin = 'copy';
    await this.addFile({ path, name, shown: name }, isAlone);
  }

  async addArgument(path: string): Promise<void> {
    const isFolder = attempt(() => statSync(path))?.isDirectory();
    this.origin = basename(isFolder ? resolve(path) : dirname(resolve(path)));
    this.isInPlace = realPathOf(path) === this.outputFolder;
    if (!isFolder) return this.addFile({ path: resolve(path), name: basename(path), shown: path }, true);
    const { files, skipped } = this.inputs;
    const [filesBefore, skippedBefore] = [files.length, skipped.length];
    await this.addFolder(path, '');
    // Beside documents, such JSON is likely their result.
    if (files.length > filesBefore || !this.options.takesStored) return;
    for (const name of skipped.splice(skippedBefore)) {
      const file = { path: resolve(path, name), name, shown: join(path, name) };
      if (extensionOf(name) === 'json' && isStoredDocument(sampleOf(file.path).head)) this.add(file);
      else skipped.push(name);
    }
  }

  private async addFolder(folder: string, prefix: string): Promise<void> {
    const real = realPathOf(folder);
    if (prefix && real === this.outputFolder) return;
    if (this.seen.has(real)) return this.warn(folder, makeWarning('folder-read-already'));
    this.seen.add(real);
    const entries = this.list(folder, prefix);
    const names = new Set(this.isInPlace ? entries.map((entry) => entry.name) : []);
    for (const entry of entries) {
      const { name } = entry;
      const path = join(folder, name);
      if (isIgnored(name) || isResult(name, names)) continue;
      if (entry.isSymbolicLink() && this.options.mayFollow?.(realPathOf(path)) === false) continue;
      const kind: Dirent | Stats | undefined = entry.isSymbolicLink() ? attempt(() => statSync(path)) : entry;
      const file = { path: resolve(path), name: prefix + name, shown: path };
      const isWanted = isDocument(name) || extensionOf(name) === 'zip';
      if (kind?.isDirectory()) await this.addFolder(path, `${prefix}${name}/`);
      else if (isWanted && (kind?.isFile() ?? true)) await this.addFile(file, false);
      else this.inputs.skipped.push(prefix + name);
    }
  }

  private list(folder: string, prefix: string): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (cause) {
      const error = new DocstitchError('unreadable-file', `the folder cannot be listed: ${messageOf(cause)}`);
      this.add({ path: resolve(folder), name: prefix || `${this.origin}/`, shown: folder, error });
      return [];
    }
  }

  /** The names of the files in a zip or e-mail begin with its own, unless it is a zip that `isAlone`. */
  private async addFile(file: FoundFile, isAlone: boolean): Promise<void> {
    const { path, name } = file;
    if (this.seen.has(path)) return;
    this.seen.add(path);
    if (name.includes('\uFFFD') && !attempt(() => statSync(path))) {
      return this.add({ ...file, error: new DocstitchError('unreadable-file', 'its name is not in UTF-8; rename it') });
    }
    const collector: Collector = {
      add: (each) => this.add(each),
      skip: (each) => this.inputs.skipped.push(each),
      warn: (shown, warning) => this.warn(shown, warning),
    };
    const encoding = this.encodingOf(file) ?? this.options.encoding;
    const isInOutput = this.outputFolder && attempt(() => statSync(join(this.outputFolder ?? '', name)))?.isFile();
    const prefix = isAlone && extensionOf(name) === 'zip' ? '' : `${name}${isInOutput ? ZIP_RESULTS : ''}/`;
    await new Members(collector, { ...this.options, encoding }).addInput(file, prefix);
  }

  private add(file: FoundFile): void {
    const keyOf = (name: string): string => this.options.outputKey?.(name) ?? name;
    const folded = (name: string): string => (IGNORES_CASE ? keyOf(name).toLowerCase() : keyOf(name));
    let { name } = file;
    for (let use = 1; this.taken.has(folded(name)); use++) {
      name = `${this.origin || 'root'}${use > 1 ? ` (${use})` : ''}/${file.name}`;
    }
    if (name !== file.name) this.warn(file.shown, makeWarning('input-renamed', { name }));
    this.taken.add(folded(name));
    this.inputs.files.push({ ...file, name, encoding: this.encodingOf(file) });
  }

  private encodingOf({ name, shown }: FoundFile): string | undefined {
    const rules = rulesFor(this.options.encodingRules, name, shown);
    for (const rule of rules) this.usedRules.add(rule);
    return rules.at(-1)?.encoding;
  }

  warnOfUnusedRules(): void {
    for (const rule of this.options.encodingRules ?? []) {
      if (!this.usedRules.has(rule)) this.warn(rule.pattern, makeWarning('unused-encoding-pattern'));
    }
  }

  private warn(file: string, warning: Warning): void {
    this.inputs.warnings.push({ ...warning, file });
  }
}

/** The documents among files, folders and zips: in the order given, and by name within each. A file that comes with a name, as an upload does, keeps it. */
export async function findInputs(paths: (string | InputFile)[], options: FindOptions = {}): Promise<Inputs> {
  const finder = new Finder(options);
  for (const each of paths) {
    await (typeof each === 'string' ? finder.addArgument(each) : finder.addUpload(each, paths.length === 1));
  }
  finder.warnOfUnusedRules();
  const { files, skipped, warnings } = finder.inputs;
  const results = resultsAmong(files);
  for (const { name } of results) skipped.push(name);
  return { files: files.filter((file) => !results.has(file)), skipped, warnings };
}
