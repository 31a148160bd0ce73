import { type Survey, surveyWith } from '../../api/discover.js';
import { formOptions } from '../../api/extract.js';
import type { ExtractSettings } from './extract.js';
import { fileTask } from './file-task.js';

export default fileTask<ExtractSettings, Survey>((bytes, file, settings, { executorFor, onProgress }) => {
  const options = { ...settings.options, profile: settings.profile };
  return surveyWith(executorFor(file, formOptions(options)), bytes, { ...options, onProgress });
});
