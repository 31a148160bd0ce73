import { formOptions } from '../../api/extract.js';
import { type Prepared, prepareWith } from '../../api/learn.js';
import { stampOf } from '../stamp.js';
import type { Extracted, ExtractSettings } from './extract.js';
import { fileTask } from './file-task.js';

export default fileTask<ExtractSettings, Extracted & Prepared>(async (bytes, file, settings, context) => {
  const { executorFor, onProgress } = context;
  const options = { ...settings.options, profile: settings.profile, details: settings.details };
  const prepared = await prepareWith(executorFor(file, formOptions(options)), bytes, { ...options, onProgress });
  return { ...prepared, stamp: stampOf(bytes) };
});
