/** Made by the build, from every NAME.task.ts under src/. */
declare module 'docstitch:tasks' {
  const tasks: Map<string, () => Promise<{ default: import('./task.js').Task<unknown> }>>;
  export default tasks;
}
