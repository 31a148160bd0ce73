// Checks the options that a program passes. Plain JavaScript has no compiler to catch a mistyped name or value.
import { closest } from 'fastest-levenshtein';
import { DocstitchError } from '../model/errors.js';
import type { Warn } from '../model/warnings.js';
import { DETAILS, type WriteOptions } from '../write/options.js';
import type { ConvertOptions } from './convert.js';

type Kind = readonly [expected: string, holds: (value: unknown) => boolean];

const ofType = (type: string, expected: string): Kind => [expected, (value) => typeof value === type];
const oneOf = (...values: string[]): Kind => [
  `one of ${values.map((value) => `'${value}'`).join(', ')}`,
  (value) => values.includes(value as string),
];
const STRING = ofType('string', 'a string');
const NUMBER = ofType('number', 'a number');
const BOOLEAN = ofType('boolean', 'true or false');
const FUNCTION = ofType('function', 'a function');
const STRINGS: Kind = [
  'an array of strings',
  (value) => Array.isArray(value) && value.every((each) => typeof each === 'string'),
];
const ENGINE_NAME = oneOf('auto', 'tesseract', 'pp-ocr');
/** For what is checked where it is used, or is passed only by docstitch itself. */
const ANY: Kind = ['', () => true];

const KINDS = {
  name: STRING,
  pages: ofType('string', "a string such as '1-5,9'"),
  passwords: STRINGS,
  hidden: oneOf('skip', 'include'),
  images: BOOLEAN,
  encoding: STRING,
  locale: STRING,
  engine: oneOf('auto', 'pdfium'),
  ocr: oneOf('auto', 'on', 'off'),
  languages: STRINGS,
  ocrEngine: [
    `${ENGINE_NAME[0]}, or an OcrEngine`,
    (value) => ENGINE_NAME[1](value) || typeof (value as { recognize?: unknown }).recognize === 'function',
  ],
  ocrData: STRING,
  config: ANY,
  plugins: ['an array of modules', Array.isArray],
  signal: ['an AbortSignal', (value) => typeof (value as AbortSignal).aborted === 'boolean'],
  onProgress: FUNCTION,
  keepFurniture: BOOLEAN,
  pageMarkers: BOOLEAN,
  detail: oneOf(...DETAILS),
  maxTokens: NUMBER,
  overlap: NUMBER,
  countTokens: FUNCTION,
  profile: ofType('object', 'a profile, as loadProfile or parseProfile gives it'),
  details: BOOLEAN,
  examples: ANY,
} satisfies Record<
  Exclude<keyof ConvertOptions | keyof WriteOptions, Internal> | 'profile' | 'details' | 'examples',
  Kind
>;

const INTERNAL = ['sheetLayout', 'attachmentsApart', 'picturesOnly', 'encodingRules', 'defaultCleaner'] as const;
type Internal = (typeof INTERNAL)[number];

/** A name that begins or ends like a known one, as `lang` and `chunkOverlap` do, is nearer to it than edit distance says. */
function nearestName(given: string): string {
  const [names, key] = [Object.keys(KINDS), given.toLowerCase().replace(/[-_]/g, '')];
  const alike = names.filter((name) => name.toLowerCase().startsWith(key) || key.endsWith(name.toLowerCase()));
  return closest(given, alike.length > 0 ? alike : names);
}

/**
 * The options without those that are null. A wrong value is a usage error, and an unknown name gets a warning. The options of
 * the library's other functions pass, so that one object can serve them all.
 */
export function checkedOptions<Options extends object>(options: Options, owner: string, warn: Warn): Options {
  if (typeof options !== 'object' || options === null) {
    throw new DocstitchError('usage', `the options of ${owner} must be an object`);
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  for (const [option, value] of given) {
    if (Object.hasOwn(KINDS, option)) {
      const [expected, holds] = KINDS[option as keyof typeof KINDS];
      if (!holds(value)) throw new DocstitchError('usage', `the option ${option} must be ${expected}`);
    } else if (!INTERNAL.includes(option as Internal)) {
      warn('misspelt-option', { owner, option, nearest: nearestName(option) });
    }
  }
  return Object.fromEntries(given) as Options;
}
