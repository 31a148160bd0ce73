import { z } from 'zod';
import { numberCorrection } from '../../compat/parsr/number-correction.js';
import { separateWords } from '../../compat/parsr/separate-words.js';
import { defineModule, type Module } from '../../model/module.js';

const remote = defineModule({
  name: 'remote',
  description: 'Does nothing. Parsr sent the document to a server here; write a plugin instead.',
  scope: 'document',
  needs: [],
  gives: [],
  options: z.object({ url: z.string().default('localhost'), granularity: z.string().default('word') }),
  run(_document, _options, { warn }) {
    warn('ignored-option', 'remote does nothing, and no document is sent anywhere; plugins replace it');
  },
});

/** None of these is in the default list. */
export const annotationModules: readonly Module[] = [numberCorrection, separateWords, remote];
