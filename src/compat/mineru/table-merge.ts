import type { Config } from '../../clean/config.js';
import type { Warn } from '../../model/warnings.js';

export const TABLE_MERGE_VARIABLE = 'MINERU_TABLE_MERGE_ENABLE';

/** Whether tables are joined, given that variable's value. As in MinerU, a value that is not known turns it off. */
export function readTableMergeSwitch(value: string | undefined, warn: Warn): boolean {
  if (value === undefined || /^(?:true|1|yes)$/i.test(value)) return true;
  if (!/^(?:false|0|no)$/i.test(value)) warn('unclear-table-merge', { value });
  return false;
}

/** The same config, with tables left cut where a page or column cuts them. */
export function withoutTableMerge(config: Config = {}): Config {
  const stitching = { ...config.options?.['table-stitching'], enabled: false };
  return { ...config, options: { ...config.options, 'table-stitching': stitching } };
}
