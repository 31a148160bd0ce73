import { formOptions, withForms } from '../../api/extract.js';
import { extractFrom } from '../../extract/index.js';
import type { Profile } from '../../model/profile.js';
import { readSource } from '../inputs/file.js';
import type { TaskContext } from './task.js';
import { type ViewJob, viewOf } from './view.js';
import type { SourceView } from './view-types.js';

/** A file as extraction read it, so that the sources of its values point into what is shown. */
export default async function sourceView(
  { file, profile, ...job }: ViewJob & { profile?: Profile },
  { executorFor, onProgress }: TaskContext,
): Promise<SourceView> {
  const options = { ...job.options, name: file.name };
  const executor = executorFor(file, formOptions(options));
  return withForms(executor, await readSource(file), { ...options, onProgress }, (document) => {
    const { details = [] } = extractFrom(document, file.name, { profile, details: true });
    const unused = details.map(({ pieces }) => pieces.filter(({ role }) => role === 'unused'));
    return { ...viewOf(document, 'blocks'), unused };
  });
}
