import { loadConfig } from '../api/config-file.js';
import { planFor } from '../api/modules.js';
import type { Config } from '../clean/config.js';
import { withoutTableMerge } from '../compat/mineru/table-merge.js';
import { asDocstitchError } from '../model/errors.js';
import type { ReadingFlags } from './flags.js';

/** The config that the flags ask for. It is checked here, so that a fault in it is one error and not one a file. */
export async function configOf(flags: ReadingFlags): Promise<Config | undefined> {
  const loaded = flags.config ? await loadConfig(flags.config) : undefined;
  const config = flags.tableMerge ? loaded : withoutTableMerge(loaded);
  await planFor({ config }, () => {}).catch((error) => {
    throw asDocstitchError(error, 'invalid-config', flags.config);
  });
  return config;
}
