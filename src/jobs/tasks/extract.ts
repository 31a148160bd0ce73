import { extractWith, formOptions, mergeRecords } from '../../api/extract.js';
import type { Profile } from '../../model/profile.js';
import type { Extraction } from '../../model/records.js';
import { stampOf } from '../stamp.js';
import { type FileSettings, fileTask } from './file-task.js';

export interface ExtractSettings extends FileSettings {
  profile?: Profile;
  /** Also gives each report's text, pieces and explanation. */
  details?: boolean;
  per?: 'report' | 'file';
}

export interface Extracted extends Extraction {
  /** Of the file's bytes, by which a correction knows whether they have changed. */
  stamp: string;
  /** The rows to write, where they are not `records`: the file's one merged record. */
  merged?: Extraction['records'];
}

export default fileTask<ExtractSettings, Extracted>(async (bytes, file, settings, { executorFor, onProgress }) => {
  const { profile, details, per } = settings;
  const options = { ...settings.options, profile, details };
  const extraction = await extractWith(executorFor(file, formOptions(options)), bytes, { ...options, onProgress });
  const merged = per === 'file' ? [mergeRecords(extraction.records, profile)] : undefined;
  return { ...extraction, merged, stamp: stampOf(bytes) };
});
