import { writeFiles } from '../write/index.js';
import { conversionTask } from './conversion.js';

export default conversionTask(writeFiles);
