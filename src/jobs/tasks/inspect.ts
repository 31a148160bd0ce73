import { inspect } from '../../api/inspect.js';
import { type FileSettings, fileTask } from './file-task.js';

export default fileTask<FileSettings, string>((bytes, _file, { options }, { onProgress }) =>
  inspect(bytes, { ...options, onProgress }),
);
