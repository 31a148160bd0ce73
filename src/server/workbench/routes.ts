// The workbench's routes. They serve its page alone, and so are not in the OpenAPI document.
import { join } from 'node:path';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { builtInModules } from '../../api/modules.js';
import { DEFAULT_CLEANER } from '../../clean/modules.js';
import { optionSpecsOf } from '../../clean/option-specs.js';
import { SUPPORTED_EXTENSIONS } from '../../read/formats.js';
import type { ServerContext } from '../context.js';
import { convertRoutes } from './convert-routes.js';
import { extractRoutes } from './extract-routes.js';
import { pageRoutes } from './page.js';
import { profileRoutes } from './profile-routes.js';
import type { Project } from './project.js';
import { projectRoutes } from './project-routes.js';
import { Projects } from './projects.js';
import { type About, API } from './protocol.js';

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
  const withProjects = { ...context, projectOf };
  projectRoutes(app, withProjects, projects);
  convertRoutes(app, withProjects);
  profileRoutes(app, withProjects);
  extractRoutes(app, withProjects);
}
