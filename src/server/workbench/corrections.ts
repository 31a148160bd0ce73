// Ties a project's corrections to its files and keys by id, so that they outlast every change of name.
import * as z from 'zod';
import { correctionSchema, isSameFileName } from '../../api/corrections.js';
import type { Correction } from '../../model/corrections.js';
import { groupBy } from '../../model/numbers.js';
import { keysOf } from '../../model/profile.js';
import { comparable } from '../../model/text.js';
import type { ProjectFile } from './files.js';
import { identityNamed } from './keys.js';
import type { CorrectionChange, ProfileState, ProjectCorrection } from './protocol.js';

export const projectCorrectionSchema: z.ZodType<ProjectCorrection> = correctionSchema.safeExtend({
  fileId: z.string().optional(),
  keyId: z.string().optional(),
});

/** Gives each correction the ids that it lacks, and the names that its ids now have. */
export function withIdentities(
  corrections: readonly ProjectCorrection[],
  files: readonly ProjectFile[],
  keys: ProfileState['keys'],
): ProjectCorrection[] {
  const [byId, byName, byStamp] = (['id', 'name', 'stamp'] as const).map((by) => groupBy(files, (file) => file[by]));
  const fileOf = ({ fileId = '', file, stamp }: ProjectCorrection): ProjectFile | undefined => {
    const copies = byStamp.get(stamp) ?? [];
    return (
      byId.get(fileId)?.[0] ??
      copies.find(({ name }) => name === file) ??
      copies.find(({ name }) => isSameFileName(name, file)) ??
      byName.get(file)?.[0]
    );
  };
  return corrections.map((correction) => {
    const file = fileOf(correction);
    const key = keys.find(({ id }) => id === correction.keyId) ?? identityNamed(keys, correction.key);
    return {
      ...correction,
      ...{ file: file?.name ?? correction.file, fileId: file?.id },
      ...{ key: key?.name ?? correction.key, keyId: key?.id },
    };
  });
}

/** Those that have a column. One whose key was deleted goes by its label or, if it has none, waits for the key. */
export function inForce(corrections: readonly ProjectCorrection[], { profile }: ProfileState): ProjectCorrection[] {
  const names = new Set(keysOf(profile));
  return corrections.flatMap((correction) => {
    if (correction.key === null || names.has(correction.key)) return correction;
    return correction.label === null ? [] : { ...correction, key: null };
  });
}

/** As the command line needs it. */
export const withoutIds = ({ fileId: _file, keyId: _key, ...correction }: ProjectCorrection): Correction => correction;

/** The same for two corrections of one cell. */
const cellOf = ({ file, stamp, report, reports, keyId, key, label, item }: ProjectCorrection): string =>
  JSON.stringify([file, stamp, report, reports, item ?? keyId ?? key ?? [comparable(label ?? '')]]);

export function afterChange(
  all: readonly ProjectCorrection[],
  { withdraw, make }: CorrectionChange,
): ProjectCorrection[] {
  const replaced = new Set([...withdraw, ...make].map(cellOf));
  return [...all.filter((each) => !replaced.has(cellOf(each))), ...make];
}
