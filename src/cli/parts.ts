// The entry of the command's bundle. A process or thread starts only the part that it is for.
export const command = (): Promise<unknown> => import('./main.js');
export const worker = (): Promise<unknown> => import('../jobs/worker.js');
export const lone = (): Promise<unknown> => import('../jobs/redis/lone.js');
