import { findEntities } from '../extract/fields/entities.js';
import { mapKeys } from '../extract/fields/index.js';
import { findItemTables } from '../extract/items/index.js';
import { findLabels } from '../extract/labels/index.js';
import { layOut } from '../extract/layout/index.js';
import { parseValue } from '../extract/parse/index.js';
import { vocabularyOf } from '../extract/profile/vocabulary.js';
import { classify } from '../extract/reports/classify.js';
import { splitReports } from '../extract/reports/split.js';
import { matchValues } from '../extract/values/index.js';
import type { Document } from '../model/document.js';

import { type ExtractOptions, withForms } from './extract.js';
import type { Input } from './input.js';

/** The stages of `extract`, in order, for use on their own. */
export const stages = {
  read: (input: Input, options: ExtractOptions = {}): Promise<Document> =>
    withForms(undefined, input, options, (document) => document),
  vocabulary: vocabularyOf,
  layOut,
  splitReports,
  classify,
  findItemTables,
  findLabels,
  matchValues,
  mapKeys,
  parseValue,
  findEntities,
};
