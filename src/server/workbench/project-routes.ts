// Projects, their settings and their files.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { receiveUpload } from '../upload.js';
import type { Projects } from './projects.js';
import { API, type FileName } from './protocol.js';
import { bodyOf, PROJECT, settingsSchema, type WorkbenchContext } from './requests.js';

const newProject = z.object({ kind: z.enum(['convert', 'extract']), name: z.string().min(1).max(1000) });
const acceptance = z.object({ sameName: z.enum(['replace', 'keep-both']).optional() });

const dropOf = ({ params }: FastifyRequest): string => (params as { drop: string }).drop;

export function projectRoutes(app: FastifyInstance, context: WorkbenchContext, projects: Projects): void {
  const { projectOf, settings } = context;

  app.get(`${API}/projects`, async () => projects.list());
  app.post(`${API}/projects`, async (request) => {
    const { kind, name } = bodyOf(request, newProject);
    return (await projects.create(kind, name)).summary;
  });
  app.get(PROJECT, async (request) => projectOf(request).summary);
  app.delete(PROJECT, async (request) => {
    await projects.remove(projectOf(request).summary.id);
    return {};
  });
  app.put(`${PROJECT}/settings`, async (request) => {
    await projectOf(request).setSettings(bodyOf(request, settingsSchema));
    return {};
  });

  app.get(`${PROJECT}/files`, async (request) =>
    projectOf(request).files.map(({ id, name }): FileName => ({ id, name })),
  );
  app.delete(`${PROJECT}/files`, async (request) => {
    await projectOf(request).removeFiles(bodyOf(request, z.object({ ids: z.array(z.string()) })).ids);
    return {};
  });
  app.get(`${PROJECT}/left-out`, async (request) => projectOf(request).leftOut);

  app.post(`${PROJECT}/drops`, async (request) => ({ id: await projectOf(request).drops.begin() }));
  app.post(`${PROJECT}/drops/:drop`, async (request) => {
    await projectOf(request).drops.add(dropOf(request), (folder) => receiveUpload(request, folder, settings.maxUpload));
    return {};
  });
  app.post(`${PROJECT}/drops/:drop/accept`, async (request) => {
    const result = await projectOf(request).accept(dropOf(request), bodyOf(request, acceptance).sameName);
    await projects.removeOldDocuments();
    return result;
  });
  app.delete(`${PROJECT}/drops/:drop`, async (request) => {
    await projectOf(request).drops.discard(dropOf(request));
    return {};
  });
}
