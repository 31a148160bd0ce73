import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { rewriteText, TEXT_MAKERS } from './rewrite.js';

const DIGIT_OF: Record<string, string> = { O: '0', o: '0', l: '1', I: '1', Z: '2', S: '5', B: '8' };
/** Digits, their look-alikes and separators, standing as a word of their own. */
const CANDIDATE = /(?<![\w.,/@#-]|\p{sc=Latin})[\dOolIZSB](?:[.,]?[\dOolIZSB])+(?![.,]?[\w/@]|\p{sc=Latin})/gu;
/** A letter before or after digits is more often a code or a unit, as in B12 and 10l, unless it is an O. */
const CODE_OR_UNIT = /^[ZSB]|^[lI]\d+$|^[\d.,]+[lIZSB]$/;
const SPLIT_CANDIDATE = /(?<![\w.,])\d+(?: ?[.,] ?\d+)+(?!\w)/g;
/** "12, 345" may be a list and "2020. 15" two sentences; a space before a separator, or both kinds, is a cut number. */
const CUT_NUMBER = / [.,]|,.*\./;

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const options = z.object({
  fixSplitNumbers: z.boolean().default(true).describe('Join a number that a space cuts at a separator.'),
  maxConsecutiveSplits: z.number().int().min(0).default(3).describe('The most spaces taken out of one number.'),
  whitelist: z.array(z.string()).default([]).describe('Words to leave as they are.'),
  numberRegExp: z
    .string()
    .refine(isPattern, 'is not a regular expression')
    .default('(?:0|[1-9]\\d{0,2}(?:,\\d{3})+|[1-9]\\d*)(?:\\.\\d{2})?')
    .describe('What a number must be, as a whole, once it is corrected.'),
});

export const numberCorrection = defineModule({
  name: 'number-correction',
  description: 'Mends numbers that OCR misread (1O5 for 105) or cut (1 ,250 .00).',
  scope: 'document',
  needs: [],
  uses: TEXT_MAKERS,
  gives: ['corrected-text'],
  options,
  run(document, { fixSplitNumbers, maxConsecutiveSplits, whitelist, numberRegExp }) {
    const number = new RegExp(`^(?:${numberRegExp})$`);
    const ifNumber = (found: string, mended: string): string =>
      number.test(mended) && !whitelist.includes(found) ? mended : found;
    const reread = (found: string): string =>
      /\d/.test(found) && !CODE_OR_UNIT.test(found)
        ? ifNumber(
            found,
            found.replace(/[a-z]/gi, (letter) => DIGIT_OF[letter]),
          )
        : found;
    const rejoin = (found: string): string => {
      const parts = found.split(' ');
      return parts.length - 1 <= maxConsecutiveSplits && CUT_NUMBER.test(found)
        ? ifNumber(found, parts.join(''))
        : found;
    };
    rewriteText(document, (text) => {
      const mended = text.replace(CANDIDATE, reread);
      return fixSplitNumbers ? mended.replace(SPLIT_CANDIDATE, rejoin) : mended;
    });
  },
});
