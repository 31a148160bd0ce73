import { type Survey, survey } from '../api/discover.js';
import type { ExtractSettings } from './extract.task.js';
import { fileTask } from './file-task.js';

export default fileTask<ExtractSettings, Survey>(async (bytes, file, { options, profile }, { onProgress }) =>
  survey(bytes, { ...options, name: file.name, profile, onProgress }),
);
