import { basename, dirname, join } from 'node:path';
import { convert } from '../api/convert.js';
import { planFor } from '../api/modules.js';
import { findInputs } from '../jobs/inputs.js';
import { printOut, writeAtomically } from '../jobs/output.js';
import { asDocstitchError, DocstitchError } from '../model/errors.js';
import { type OutputFormat, writeFiles } from '../write/index.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { count, EXIT, say } from './messages.js';

interface ConvertFlags extends ReadingFlags {
  output?: string;
  to: OutputFormat;
  keepFurniture?: boolean;
  pageMarkers?: boolean;
  images?: boolean;
  tableMerge: boolean;
}

export async function run(paths: string[], flags: ConvertFlags): Promise<number> {
  const options = { ...(await readingOptions(flags)), images: flags.images };
  if (!flags.tableMerge) {
    const set = options.config?.options;
    const stitching = { ...set?.['table-stitching'], enabled: false };
    options.config = { ...options.config, options: { ...set, 'table-stitching': stitching } };
  }
  await planFor(options, () => {});
  const { files, skipped } = findInputs(paths);
  if (!flags.output && files.length > 1) throw new DocstitchError('usage', 'several files need -o DIR');
  let failed = 0;
  for (const file of files) {
    try {
      const document = await convert(file.path, options);
      const results = await writeFiles(document, basename(file.name), flags.to, flags);
      if (!flags.output) await printOut(results[0].content);
      else for (const each of results) writeAtomically(join(flags.output, dirname(file.name), each.path), each.content);
      for (const { code, message } of document.warnings) say(`warning: ${file.path}: ${message} [${code}]`);
    } catch (thrown) {
      const error = asDocstitchError(thrown, 'internal', file.path);
      say(`error: ${error.message} [${error.code}]`);
      failed++;
    }
  }
  if (flags.output) say(`${count(files.length - failed, 'file')} converted, ${failed} failed, ${skipped} skipped`);
  return failed ? EXIT.failed : EXIT.ok;
}
