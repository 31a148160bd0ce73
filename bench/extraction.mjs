// Extraction: accuracy with and without a profile, how well confidence foretells it, and speed on a large pile.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { docstitch } from './lib/process.mjs';
import { scoreRecords } from './score/records.mjs';
import { readLines } from './score/tally.mjs';

const FORMS = ['forms/office', 'forms/xfund-zh', 'forms/funsd'];
/** Of the encrypted inspection reports; see that set's README. */
const PASSWORD = 'inspect2024';
/** Lower edges of the bands of confidence. */
const BANDS = [0.9, 0.7, 0.5, 0];
const PILE_SIZES = (process.env.BENCH_PILES ?? '1000,10000').split(',').map(Number);

const tight = (text) => (text ?? '').normalize('NFKC').replace(/\s+/g, '');
const labelOf = (record, field) =>
  `${record.file} ${tight(field.label)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')}`;

/** Each filled field that is scored, with whether the truth has it. */
function judgedFields(truthFile, recordsFile) {
  const [truth, output] = [truthFile, recordsFile].map((file) =>
    readLines(file).flatMap((record) => record.fields.map((field) => ({ ...field, id: labelOf(record, field) }))),
  );
  const unscored = new Set(truth.filter(({ value }) => value === null).map(({ id }) => id));
  const right = new Set(truth.map(({ id, value }) => `${id} ${tight(value)}`));
  return output
    .filter(({ id, value }) => value && !unscored.has(id))
    .map(({ id, value, confidence }) => ({ confidence, isRight: right.has(`${id} ${tight(value)}`) }));
}

function calibration(fields) {
  const mean = (some, numberOf) => some.reduce((sum, field) => sum + numberOf(field), 0) / some.length;
  const bands = BANDS.map((edge) => [
    edge,
    fields.filter(({ confidence }) => BANDS.find((low) => confidence >= low) === edge),
  ]);
  return bands
    .filter(([, some]) => some.length > 0)
    .map(([edge, some]) => [
      `confidence from ${edge}`,
      {
        fields: some.length,
        confidence: mean(some, (field) => field.confidence),
        right: mean(some, (field) => Number(field.isRight)),
      },
    ]);
}

/** Copies of the readable, unencrypted reports. */
function makePile(folder, names, from, size) {
  for (let i = 0; i < size; i++) {
    const name = names[i % names.length];
    const shelf = join(folder, String(Math.floor(i / 500)));
    mkdirSync(shelf, { recursive: true });
    copyFileSync(join(from, name), join(shelf, `${i}${extname(name)}`));
  }
}

export default async function extraction({ corpus, out, wanted, report }) {
  const [files, truth, profile] = ['files', 'truth.jsonl', 'profile.yaml'].map((name) =>
    join(corpus, 'inspection', name),
  );
  const passwords = ['--password', PASSWORD];
  const judged = [];

  function score(set, input, truthFile, flags, blind) {
    const records = join(out, `${set.replace(/\W+/g, '-')}.jsonl`);
    docstitch('extract', input, '-o', records, ...flags);
    const { pairs: _, ...figures } = scoreRecords(truthFile, records, { blind }).figures;
    report(set, { docstitch: figures }, { recorded: true });
    return records;
  }

  if (wanted('inspection')) {
    score('inspection, profile', files, truth, ['--profile', profile, ...passwords], false);
    judged.push(...judgedFields(truth, score('inspection, blind', files, truth, passwords, true)));
    const drafted = join(out, 'drafted.yaml');
    docstitch('discover', files, '-o', drafted, ...passwords);
    score('inspection, discovered', files, truth, ['--profile', drafted, ...passwords], true);
  }
  for (const set of FORMS.filter(wanted)) {
    const setTruth = join(corpus, set, 'truth.jsonl');
    judged.push(...judgedFields(setTruth, score(set, join(corpus, set, 'files'), setTruth, [], true)));
  }
  for (const [band, figures] of calibration(judged)) report(band, { docstitch: figures });

  const plain = readLines(truth).filter(({ tags }) => !tags.includes('encrypted'));
  const names = [...new Set(plain.map(({ file }) => file))];
  for (const size of PILE_SIZES.filter((each) => wanted(`pile of ${each}`))) {
    const pile = join(out, 'pile');
    makePile(pile, names, files, size);
    const { seconds, cpuSeconds, megabytes } = docstitch(
      'extract',
      pile,
      '--profile',
      profile,
      '--jobs',
      '2',
      '-o',
      join(out, `${size}.jsonl`),
    );
    report(`pile of ${size}`, { docstitch: { seconds, cpuSeconds, megabytes } });
    rmSync(pile, { recursive: true });
  }
}
