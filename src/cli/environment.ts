// The environment is read here, and reaches the rest only as options.
import { readTableMergeSwitch, TABLE_MERGE_VARIABLE } from '../compat/mineru/table-merge.js';
import { warnTo } from '../model/warnings.js';
import { say, warningLine } from './messages.js';

export const environmentAllowsTableMerge = (): boolean =>
  readTableMergeSwitch(
    process.env[TABLE_MERGE_VARIABLE],
    warnTo((warning) => say(warningLine(TABLE_MERGE_VARIABLE, warning))),
  );
