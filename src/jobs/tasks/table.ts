// Every task, by the name with which it travels to a thread or through Redis. Each is loaded when it is first run.
import type { Task } from './task.js';

const TASKS = {
  convert: () => import('./convert.js'),
  extract: () => import('./extract.js'),
  prepare: () => import('./prepare.js'),
  survey: () => import('./survey.js'),
  inspect: () => import('./inspect.js'),
  'help-with-pages': () => import('./help-with-pages.js'),
  // For the server.
  parsr: () => import('./convert-for-parsr.js'),
  excerpt: () => import('./excerpt.js'),
  'page-picture': () => import('./page-picture.js'),
  'conversion-view': () => import('./conversion-view.js'),
  'source-view': () => import('./source-view.js'),
} satisfies Record<string, () => Promise<{ default: Task }>>;

export type TaskName = keyof typeof TASKS;

type TaskNamed<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>['default'];
export type InputOf<Name extends TaskName> = Parameters<TaskNamed<Name>>[0];
export type OutputOf<Name extends TaskName> = Awaited<ReturnType<TaskNamed<Name>>>;

export async function loadTask<Name extends TaskName>(name: Name): Promise<Task<InputOf<Name>, OutputOf<Name>>> {
  if (!Object.hasOwn(TASKS, name)) throw new Error(`this version has no task ${name}`);
  return (await TASKS[name]()).default as Task<InputOf<Name>, OutputOf<Name>>;
}
