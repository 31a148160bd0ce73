// The entry of each thread of the pool.
import type { Answer } from '../jobs/answer.js';
import { type Assignment, work } from '../jobs/worker.js';

const TASKS = {
  convert: () => import('../jobs/convert.task.js'),
  extract: () => import('../jobs/extract.task.js'),
  inspect: () => import('../jobs/inspect.task.js'),
  pages: () => import('../jobs/pages.task.js'),
  survey: () => import('../jobs/survey.task.js'),
  excerpt: () => import('../server/mcp/excerpt.task.js'),
  parsr: () => import('../server/parsr/parsr.task.js'),
  thumbnail: () => import('../server/parsr/thumbnail.task.js'),
  'conversion-view': () => import('../server/workbench/conversion-view.task.js'),
  'page-picture': () => import('../server/workbench/page-picture.task.js'),
  'source-view': () => import('../server/workbench/source-view.task.js'),
};

export default (assignment: Assignment): Promise<Answer> => work(TASKS, assignment);
