import { join } from 'node:path';
import type { ConvertOptions } from '../../api/convert.js';
import { withCorrections } from '../../jobs/batch/apply-corrections.js';
import { extractFiles } from '../../jobs/batch/extract-files.js';
import type { BatchControl, Outcome } from '../../jobs/batch/run.js';
import type { FoundFile } from '../../jobs/inputs/find.js';
import { Journal } from '../../jobs/outputs/journal.js';
import type { Extracted, ExtractSettings } from '../../jobs/tasks/extract.js';
import { groupBy } from '../../model/numbers.js';
import type { Project } from './project.js';
import type { FileView } from './protocol.js';

export interface Extraction {
  settings: ExtractSettings;
  outcomes: AsyncIterable<Outcome<Extracted>>;
  viewOf(outcome: Outcome<Extracted>): FileView;
}

export async function settingsOf(project: Project, options: ConvertOptions): Promise<ExtractSettings> {
  const { yaml, profile } = await project.profile();
  return { options, profile: yaml.trim() ? profile : undefined };
}

/** Extracts from some of a project's files, with its profile and corrections. What is unchanged is not read again. */
export async function extractionOf(
  project: Project,
  files: readonly FoundFile[],
  options: ConvertOptions,
  control: BatchControl,
): Promise<Extraction> {
  const [settings, corrections] = [await settingsOf(project, options), await project.corrections()];
  const byFile = groupBy(corrections, ({ file }) => file);
  async function* extracted(): AsyncIterable<Outcome<Extracted>> {
    const journal = new Journal(join(project.folder, 'resume'), project.staging);
    try {
      yield* extractFiles(files, settings, control, journal);
    } finally {
      await journal.close();
    }
  }
  return {
    settings,
    outcomes: withCorrections(extracted(), corrections, settings.profile),
    viewOf(outcome) {
      const { name } = outcome.file;
      const view = { name, stamp: '', records: [], corrections: byFile.get(name) ?? [] };
      if (outcome.error) return { ...view, error: { code: outcome.error.code, message: outcome.error.reason } };
      const { stamp, records } = outcome.result;
      return { ...view, stamp, records: records.map((record) => ({ ...record, tables: [] })) };
    },
  };
}
