import { writeFiles } from '../api/render.js';
import { conversionTask } from './conversion.js';

export default conversionTask(writeFiles);
