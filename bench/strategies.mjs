// What each module's `classic` strategy scores, with all other modules as they are by default.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { docstitch } from './lib/process.mjs';
import { scoreChecks } from './score/checks.mjs';
import { scoreStructure } from './score/structure.mjs';

const MODULES = ['line-detection', 'paragraph-stitching', 'table-stitching'];
const REAL_SETS = ['readoc', 'articles', 'chinese', 'long-tables'];

export default async function strategies({ corpus, out, wanted, report }) {
  const rows = { flow: {}, 'pdf checks': {} };
  for (const name of ['default', ...MODULES].filter(wanted)) {
    const config = join(out, `${name}.json`);
    writeFileSync(config, JSON.stringify({ options: name === 'default' ? {} : { [name]: { strategy: 'classic' } } }));
    for (const folder of ['flow', ...REAL_SETS.map((set) => `pdf/${set}`)])
      docstitch('convert', join(corpus, folder), '-o', join(out, name, folder), '--config', config, '--ocr', 'off');
    const seamsOf = (folder) => {
      const { figures } = scoreChecks(join(corpus, folder, 'checks.jsonl'), join(out, name, folder));
      return Object.fromEntries(['joined', 'apart', 'same-table', 'other-table'].map((kind) => [kind, figures[kind]]));
    };
    const { figures } = scoreStructure(join(corpus, 'flow'), join(out, name, 'flow'), ['order', 'paragraphs']);
    const row = name === 'default' ? name : `classic ${name}`;
    rows.flow[row] = { order: figures.order, paragraphs: figures.paragraphs, ...seamsOf('flow') };
    rows['pdf checks'][row] = seamsOf('pdf');
  }
  for (const [set, figures] of Object.entries(rows)) report(set, figures);
}
