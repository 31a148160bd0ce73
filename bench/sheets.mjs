// A long sheet to Markdown, beside the time that SheetJS takes only to read it. It needs nothing from the corpus.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { xlsx } from '../test/support/workbook.mjs';
import { docstitch, measure, medianRuns } from './lib/process.mjs';

const ROW_COUNTS = [10_000, 100_000];
const HEADER = ['No.', 'Order', 'Customer', '产地', 'Date', 'Quantity', 'Price', 'Total', 'Discount', 'Remark'];
const PLACES = ['青岛', '天津', '宁波', 'Rotterdam', 'Santos'];

const rowOf = (i) => [
  i,
  `SO-${String(i).padStart(7, '0')}`,
  `Customer ${(i * 7919) % 2000}`,
  PLACES[i % PLACES.length],
  { value: 43831 + (i % 1500), format: 14 },
  (i * 31) % 900,
  { value: ((i * 613) % 50_000) / 100, format: '0.00' },
  { value: i * 12.37, format: '#,##0.00' },
  { value: (i % 30) / 100, format: '0%' },
  `Lot ${i} checked on arrival`,
];

const figuresOf = ({ seconds, cpuSeconds, megabytes }) => ({
  seconds,
  'CPU seconds': cpuSeconds,
  'peak MB': megabytes,
});

export default async function sheets({ out, wanted, report }) {
  for (const count of ROW_COUNTS) {
    const set = `xlsx of ${count} × ${HEADER.length} cells`;
    if (!wanted(set)) continue;
    const file = join(out, `${count}.xlsx`);
    writeFileSync(file, xlsx([{ rows: [HEADER, ...Array.from({ length: count }, (_, i) => rowOf(i + 1))] }]));
    const runs = medianRuns({
      docstitch: () => docstitch('convert', file, '-o', join(out, 'md'), '--force'),
      'SheetJS, reading only': () => measure(join(import.meta.dirname, 'lib/read-with-sheetjs.mjs'), [file]),
    });
    if (runs.docstitch.status !== 0) throw new Error(runs.docstitch.stderr);
    report(set, Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, figuresOf(run)])));
  }
}
