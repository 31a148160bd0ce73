import { convertWith } from '../../api/convert.js';
import { render } from '../../api/render.js';
import { readSource } from '../../jobs/source.js';
import type { TaskContext } from '../../jobs/task.js';
import type { ConversionView } from './protocol.js';
import { type ViewJob, viewOf } from './view.js';

export default async function conversionView(job: ViewJob, context: TaskContext): Promise<ConversionView> {
  const { file } = job;
  const options = { ...job.options, name: file.name };
  const executor = context.executorFor(file, options);
  const document = await convertWith(executor, await readSource(file), { ...options, onProgress: context.onProgress });
  return { ...viewOf(document, 'lines'), markdown: await render(document) };
}
