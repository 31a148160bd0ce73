import type { Config } from '../../clean/config.js';

/** The same config, with tables left cut where a page or column cuts them. */
export function withoutTableMerge(config: Config = {}): Config {
  const stitching = { ...config.options?.['table-stitching'], enabled: false };
  return { ...config, options: { ...config.options, 'table-stitching': stitching } };
}
