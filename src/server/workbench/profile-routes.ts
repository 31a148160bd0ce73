// A pile's profile and corrections.
import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { parseCorrections, textOfCorrections } from '../../api/corrections.js';
import { discover, type Survey } from '../../api/discover.js';
import { parseProfile } from '../../api/extract-profile.js';
import { learnedProfileText } from '../../api/learn.js';
import { rewriteProfile } from '../../extract/profile/edit.js';
import { runBatch } from '../../jobs/batch/run.js';
import { nameReply } from '../send.js';
import { inForce, projectCorrectionSchema, withoutIds } from './corrections.js';
import { profileOf } from './extraction.js';
import type { ProfileState } from './protocol.js';
import { bodyOf, LARGE_BODY, open, PROJECT, sendLines, type WorkbenchContext } from './requests.js';

/** In fewer files than this, little is seen as often as `discover` asks by default. */
const FEW_FILES = 5;

const profileChange = z.object({
  revision: z.string(),
  yaml: z.string(),
  /** The profile that `yaml` is to be changed into. */
  profile: z.record(z.string(), z.unknown()).optional(),
  keys: z.array(z.object({ id: z.string(), name: z.string(), isTaught: z.boolean().optional() })).optional(),
});

const correctionChange = z.object({
  withdraw: z.array(projectCorrectionSchema).default([]),
  make: z.array(projectCorrectionSchema).default([]),
});

/** What was learned has a layout of its own, so it is written apart from the rules. */
function rewritten(yaml: string, { learned, ...rules }: Record<string, unknown>): string {
  const text = rewriteProfile(yaml, rules);
  if (!learned || JSON.stringify(learned) === JSON.stringify(parseProfile(yaml).learned)) return text;
  return learnedProfileText(parseProfile(rewriteProfile('', { learned })), text);
}

export function profileRoutes(app: FastifyInstance, context: WorkbenchContext): void {
  const { pool, projectOf } = context;

  app.get(`${PROJECT}/profile`, (request) => projectOf(request).profile());

  app.put(`${PROJECT}/profile`, LARGE_BODY, async (request) => {
    const { yaml, profile, ...edit } = bodyOf(request, profileChange);
    return projectOf(request).setProfile({ ...edit, yaml: profile ? rewritten(yaml, profile) : yaml });
  });

  app.post(`${PROJECT}/draft`, async (request, reply) => {
    const { project, files, options } = await open(request, context);
    const state = await project.profile();
    return sendLines<ProfileState>(reply, async ({ signal, progress, item }) => {
      const onProgress = (done: number): void => progress(done, files.length);
      const settings = { options, profile: profileOf(state) };
      async function* surveys(): AsyncIterable<Survey> {
        for await (const outcome of runBatch(files, { runner: pool, task: 'survey', settings, signal, onProgress })) {
          if (!outcome.error) yield outcome.result;
        }
      }
      const yaml = await discover(surveys(), {
        existing: state.yaml,
        minCount: files.length < FEW_FILES ? 1 : undefined,
      });
      item(await project.setProfile({ revision: state.revision, yaml }));
    });
  });

  app.get(`${PROJECT}/corrections`, async (request, reply) => {
    const project = projectOf(request);
    const corrections = inForce(await project.corrections(), await project.profile());
    return nameReply(reply, 'corrections.json').send(textOfCorrections(corrections.map(withoutIds)));
  });

  app.put(`${PROJECT}/corrections`, LARGE_BODY, async (request) => {
    const make = parseCorrections(bodyOf(request, z.object({ text: z.string() })).text);
    await projectOf(request).changeCorrections({ withdraw: [], make });
    return {};
  });

  app.patch(`${PROJECT}/corrections`, async (request) => {
    await projectOf(request).changeCorrections(bodyOf(request, correctionChange));
    return {};
  });
}
