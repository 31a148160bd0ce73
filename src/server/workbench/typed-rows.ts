// Takes in a table of typed rows: its columns become taught keys, and its cells corrections.
import { parseProfile } from '../../api/extract-profile.js';
import { readingPlanOf } from '../../api/learn.js';
import { withSplitOf } from '../../extract/learn/rules.js';
import { rewriteProfile } from '../../extract/profile/edit.js';
import type { BatchControl } from '../../jobs/batch/run.js';
import { landmarksOf } from '../../model/corrections.js';
import type { Examples } from '../../model/learned.js';
import type { PileReader } from './extraction.js';
import { withAllKeys, withTaught } from './keys.js';
import type { ProfileState, ProjectCorrection, RowsResult } from './protocol.js';
import type { Opened } from './requests.js';

function withColumns(now: ProfileState, examples: Examples): ProfileState {
  const { split, keys: rules } = withSplitOf(examples, now.profile);
  const added = examples.keys.filter((name) => !Object.hasOwn(rules, name)).map((name) => [name, {}]);
  const yaml = rewriteProfile(now.yaml, { keys: { ...rules, ...Object.fromEntries(added) }, split });
  const profile = parseProfile(yaml);
  return { ...now, yaml, profile, keys: withTaught(withAllKeys(now.keys, profile), examples.keys, true) };
}

export async function addTypedRows(
  opened: Opened,
  reader: PileReader,
  examples: Examples,
  control: BatchControl,
): Promise<RowsResult> {
  const { project, files } = opened;
  const stamps = new Map(files.map(({ name, stamp }) => [name, stamp]));
  // It throws, before anything has changed, if the rows are about other files.
  readingPlanOf([...stamps.keys()], examples);
  const next = withColumns(await project.profile(), examples);
  const { assigned, problems } = await reader.assign(opened, next, examples.cells, control);
  const make = assigned.map(({ member: { file, number }, key, value }): ProjectCorrection => {
    const records = reader.recordsOf(file);
    const report = { report: number, reports: records.length, landmarks: landmarksOf(records[number - 1], records) };
    return { file, stamp: stamps.get(file) ?? '', ...report, key, label: null, was: '', value };
  });
  const state = await project.setProfile(next);
  await project.changeCorrections({ withdraw: [], make });
  return { state, values: make.length, problems: problems.map(({ file, ...warning }) => ({ name: file, warning })) };
}
