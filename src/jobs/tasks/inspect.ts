import { inspect } from '../../api/inspect.js';
import { type FileSettings, fileTask } from './file-task.js';

export default fileTask<FileSettings, string>((bytes, file, { options }, { onProgress }) =>
  inspect(bytes, { ...options, name: file.name, onProgress }),
);
