import { convertWith } from '../../api/convert.js';
import { render } from '../../api/render.js';
import { readSource } from '../inputs/file.js';
import type { TaskContext } from './task.js';
import { type ViewJob, viewOf } from './view.js';
import type { ConversionView } from './view-types.js';

export default async function conversionView(job: ViewJob, context: TaskContext): Promise<ConversionView> {
  const { file } = job;
  const options = { ...job.options, name: file.name };
  const executor = context.executorFor(file, options);
  const document = await convertWith(executor, await readSource(file), { ...options, onProgress: context.onProgress });
  return { ...viewOf(document, 'lines'), markdown: await render(document) };
}
