// Extraction: accuracy with and without a profile, and how well confidence foretells it.
import { join } from 'node:path';
import { docstitch } from './lib/process.mjs';
import { scoreRecords } from './score/records.mjs';
import { readLines } from './score/tally.mjs';

const FORMS = ['forms/office', 'forms/xfund-zh', 'forms/funsd'];
/** Of the encrypted inspection reports; see that set's README. */
const PASSWORD = 'inspect2024';
/** Lower edges of the bands of confidence. */
const BANDS = [0.9, 0.7, 0.5, 0];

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
}
