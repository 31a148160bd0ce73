import { loadConfig } from '../api/config-file.js';
import { planFor } from '../api/modules.js';
import type { Config } from '../clean/config.js';
import { asDocstitchError } from '../model/errors.js';

/** Loads a config and checks it, so that a fault in it is one error and not one for each file. */
export async function checkedConfig(path: string): Promise<Config> {
  const config = await loadConfig(path);
  await planFor({ config }, () => {}).catch((error) => {
    throw asDocstitchError(error, 'invalid-config', path);
  });
  return config;
}
