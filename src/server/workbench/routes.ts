// The workbench's routes. They serve its page alone, and so are not in the OpenAPI document.
import { join } from 'node:path';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { builtInModules } from '../../api/modules.js';
import { DEFAULT_CLEANER } from '../../clean/modules.js';
import { optionSpecsOf } from '../../clean/option-specs.js';
import { SUPPORTED_EXTENSIONS } from '../../read/formats.js';
import type { ServerContext } from '../context.js';
import { receiveUpload } from '../upload.js';
import { convertRoutes } from './convert-routes.js';
import { extractRoutes } from './extract-routes.js';
import { pageRoutes } from './page.js';
import type { Project } from './project.js';
import { Projects } from './projects.js';
import { type About, API } from './protocol.js';
import { bodyOf } from './requests.js';

const newProject = z.object({ kind: z.enum(['convert', 'extract']), name: z.string().min(1).max(1000) });

const about = (): About => ({
  modules: builtInModules.map((module) => ({
    name: module.name,
    description: module.description,
    alias: module.alias,
    isDefault: DEFAULT_CLEANER.includes(module.name),
    options: optionSpecsOf(module),
  })),
  extensions: SUPPORTED_EXTENSIONS,
});

export async function workbenchRoutes(app: FastifyInstance, context: ServerContext): Promise<void> {
  const { settings, queue } = context;
  const projects = await Projects.open(join(queue.data.root, 'workbench'), settings.log);
  const projectOf = ({ params }: FastifyRequest): Project => projects.find((params as { id: string }).id);

  pageRoutes(app);
  app.get(`${API}/about`, async () => about());
  app.get(`${API}/projects`, async () => projects.list());
  app.post(`${API}/projects`, async (request) => {
    const { kind, name } = bodyOf(request, newProject);
    return (await projects.create(kind, name)).summary;
  });
  app.get(`${API}/projects/:id`, async (request) => projectOf(request).summary);
  app.delete(`${API}/projects/:id`, async (request) => {
    await projects.remove(projectOf(request).summary.id);
    return {};
  });
  app.post(`${API}/projects/:id/uploads`, async (request) => {
    const project = projectOf(request);
    await project.addUploads((folder) => receiveUpload(request, folder, settings.maxUpload));
    return project.summary;
  });
  convertRoutes(app, { ...context, projectOf });
  extractRoutes(app, { ...context, projectOf });
}
