// The time and memory of extracting large piles to JSON Lines, on two jobs: with a profile, and from examples.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { docstitch } from './lib/process.mjs';
import { readLines } from './score/tally.mjs';

const PILE_SIZES = (process.env.BENCH_PILES ?? '1000,10000').split(',').map(Number);

/** Copies of the readable, unencrypted reports. */
function makePile(folder, names, from, size) {
  for (let i = 0; i < size; i++) {
    const name = names[i % names.length];
    const shelf = join(folder, String(Math.floor(i / 500)));
    mkdirSync(shelf, { recursive: true });
    copyFileSync(join(from, name), join(shelf, `${i}${extname(name)}`));
  }
}

export default async function piles({ corpus, out, wanted, report }) {
  const [files, truth, profile] = ['files', 'truth.jsonl', 'profile.yaml'].map((name) =>
    join(corpus, 'inspection', name),
  );
  const plain = readLines(truth).filter(({ tags }) => !tags.includes('encrypted'));
  const names = [...new Set(plain.map(({ file }) => file))];
  for (const size of PILE_SIZES.filter((each) => wanted(`pile of ${each}`))) {
    const pile = join(out, 'pile');
    makePile(pile, names, files, size);
    const flags = ['--profile', profile, '--jobs', '2', '-o', join(out, `${size}.jsonl`)];
    const { seconds, cpuSeconds, megabytes } = docstitch('extract', pile, ...flags);
    report(`pile of ${size}`, { docstitch: { seconds, cpuSeconds, megabytes } });
    // The examples' own files are a second input.
    const examples = ['--examples', join(corpus, 'inspection/examples.csv'), '--password', 'inspect2024'];
    const learned = docstitch(
      'extract',
      pile,
      files,
      ...examples,
      '--jobs',
      '2',
      '-o',
      join(out, `learned-${size}.jsonl`),
    );
    report(`pile of ${size}, from examples`, {
      docstitch: { seconds: learned.seconds, cpuSeconds: learned.cpuSeconds, megabytes: learned.megabytes },
    });
    rmSync(pile, { recursive: true });
  }
}
