import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { correctionSchema, parseCorrections, textOfCorrections } from '../../api/corrections.js';
import { discover, type Survey } from '../../api/discover.js';
import { rewriteProfile } from '../../extract/profile/edit.js';
import { recordsOf } from '../../jobs/batch/extract-files.js';
import { runBatch } from '../../jobs/batch/run.js';
import { type Correction, isSameField } from '../../model/corrections.js';
import { RECORD_FORMATS } from '../../write/options.js';
import { nameReply } from '../send.js';
import { inputOf } from './convert-routes.js';
import { extractionOf, settingsOf } from './extraction.js';
import { API, type FileView, type ProfileState } from './protocol.js';
import { bodyOf, optionsOf, sendLines, signalOf, type WorkbenchContext } from './requests.js';

const PROJECT = `${API}/projects/:id`;
const MOST_CORRECTIONS_BYTES = 32 << 20;

const profileChange = z.object({
  yaml: z.string(),
  /** The profile that `yaml` is to be changed into. */
  profile: z.record(z.string(), z.unknown()).optional(),
  /** A key that this change renames, or merges into another. Its corrections follow it. */
  moved: z.tuple([z.string(), z.string()]).optional(),
});

const identityOf = ({ file, report, key, label }: Correction): string => JSON.stringify([file, report, key ?? label]);

function profileRoutes(app: FastifyInstance, context: WorkbenchContext): void {
  const { pool, projectOf } = context;

  app.get(`${PROJECT}/profile`, (request) => projectOf(request).profile());

  app.put(`${PROJECT}/profile`, async (request) => {
    const project = projectOf(request);
    const { yaml, profile, moved } = bodyOf(request, profileChange);
    const state = await project.setProfile(profile ? rewriteProfile(yaml, profile) : yaml);
    if (!moved) return state;
    const [from, to] = moved;
    await project.changeCorrections((all) => all.map((each) => (each.key === from ? { ...each, key: to } : each)));
    return state;
  });

  app.post(`${PROJECT}/draft`, async (request, reply) => {
    const project = projectOf(request);
    const [files, settings] = [await project.files(), await settingsOf(project, await optionsOf(request, context))];
    return sendLines<ProfileState>(reply, async ({ signal, progress, item }) => {
      const onProgress = (done: number): void => progress(done, files.length);
      const batch = { runner: pool, task: 'survey' as const, settings, signal, onProgress };
      async function* surveys(): AsyncIterable<Survey> {
        for await (const outcome of runBatch(files, batch)) {
          if (!outcome.error) yield outcome.result;
        }
      }
      // In a handful of files, little is seen as often as `discover` asks by default.
      const minCount = files.length < 5 ? 1 : undefined;
      item(await project.setProfile(await discover(surveys(), { existing: (await project.profile()).yaml, minCount })));
    });
  });
}

function correctionRoutes(app: FastifyInstance, context: WorkbenchContext): void {
  const { pool, projectOf } = context;

  app.get(`${PROJECT}/corrections`, async (request, reply) => {
    const text = textOfCorrections(await projectOf(request).corrections());
    return nameReply(reply, 'corrections.json').send(text);
  });

  app.put(`${PROJECT}/corrections`, { bodyLimit: MOST_CORRECTIONS_BYTES }, async (request) => {
    const given = parseCorrections(bodyOf(request, z.object({ text: z.string() })).text);
    const replaced = new Set(given.map(identityOf));
    await projectOf(request).changeCorrections((all) => [
      ...all.filter((each) => !replaced.has(identityOf(each))),
      ...given,
    ]);
    return {};
  });

  // Makes or withdraws one correction, and answers with its file as it now stands.
  app.post(`${PROJECT}/correction`, async (request) => {
    const project = projectOf(request);
    const change = z.object({ correction: correctionSchema, withdraw: z.boolean().optional() });
    const { correction, withdraw } = bodyOf(request, change);
    const [file, options] = [await project.file(correction.file), await optionsOf(request, context)];
    const isOther = (each: Correction): boolean =>
      each.file !== correction.file || each.report !== correction.report || !isSameField(each, correction);
    await project.changeCorrections((all) => all.filter(isOther).concat(withdraw ? [] : correction));
    const { outcomes, viewOf } = await extractionOf(project, [file], options, { runner: pool });
    for await (const outcome of outcomes) return viewOf(outcome);
  });
}

export function extractRoutes(app: FastifyInstance, context: WorkbenchContext): void {
  const { pool, projectOf } = context;
  profileRoutes(app, context);
  correctionRoutes(app, context);

  app.get(`${PROJECT}/left-out`, (request) => projectOf(request).leftOut());

  app.post(`${PROJECT}/extraction`, async (request, reply) => {
    const project = projectOf(request);
    const [files, options] = [await project.files(), await optionsOf(request, context)];
    return sendLines<FileView>(reply, async ({ signal, progress, item }) => {
      const onProgress = (done: number): void => progress(done, files.length);
      const { outcomes, viewOf } = await extractionOf(project, files, options, { runner: pool, signal, onProgress });
      for await (const outcome of outcomes) item(viewOf(outcome));
    });
  });

  app.post(`${PROJECT}/source`, async (request) => {
    const project = projectOf(request);
    const file = inputOf(await project.file(bodyOf(request, z.object({ file: z.string() })).file));
    const settings = await settingsOf(project, await optionsOf(request, context));
    return pool.run('source-view', { file, ...settings });
  });

  app.post(`${PROJECT}/records`, async (request, reply) => {
    const project = projectOf(request);
    const { format } = bodyOf(request, z.object({ format: z.enum(RECORD_FORMATS) }));
    const [files, options] = [await project.files(), await optionsOf(request, context)];
    const control = { runner: pool, signal: signalOf(reply) };
    const { outcomes, settings } = await extractionOf(project, files, options, control);
    const content = recordsOf(outcomes, format, settings, () => {});
    return nameReply(reply, `${project.summary.name}.${format}`).send(Readable.from(content, { objectMode: false }));
  });
}
