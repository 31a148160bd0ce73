// The `learned` section of a profile's YAML.
import * as z from 'zod';
import { LEARNED_VERSION, type Learned, type LearnedKey, type TypedRow } from '../../model/learned.js';
import { VALUE_TYPES } from '../../model/records.js';

const number = z.coerce.number('must be a number');
const share = number.pipe(z.number().min(0).max(1));

const source = z.union([
  z.object({ page: number, box: z.object({ x0: number, y0: number, x1: number, y1: number }) }),
  z.object({ sheet: z.string(), cell: z.string() }),
  z.object({ paragraph: number }),
]);

const key = z.object({
  name: z.string(),
  type: z.enum(VALUE_TYPES, `must be one of ${VALUE_TYPES.join(', ')}`),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
  reliability: share,
  emptyShare: share,
  cues: z.record(z.string(), number),
});

const value = z.object({
  key: z.string(),
  value: z.string(),
  source: source.optional(),
  unconfirmed: z.stringbool().optional(),
});

export const learnedSchema: z.ZodType<Learned> = z.object({
  version: number.pipe(z.literal(LEARNED_VERSION, `must be ${LEARNED_VERSION}; run learn again with this docstitch`)),
  fileHeading: z.string().optional(),
  keys: z.array(key),
  rows: z.array(z.object({ file: z.string(), fingerprint: z.string(), values: z.array(value) })).default([]),
});

/** JSON is YAML too, once the characters that YAML does not allow, or takes for line ends, are escaped. */
const flow = (data: unknown): string =>
  JSON.stringify(data, null, 1)
    .replace(/,\n */g, ', ')
    .replace(/\n */g, '')
    .replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff“”]/g,
      (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );

function linesOfKey({ name, type, dateOrder, reliability, emptyShare, cues }: LearnedKey): string[] {
  const weights = Object.entries(cues).map(([cue, weight]) => `    ${flow(cue)}: ${weight}`);
  return [
    `- name: ${flow(name)}`,
    `  type: ${type}`,
    ...(dateOrder ? [`  dateOrder: ${dateOrder}`] : []),
    `  reliability: ${reliability}`,
    `  emptyShare: ${emptyShare}`,
    weights.length ? '  cues:' : '  cues: {}',
    ...weights,
  ];
}

const linesOfRow = ({ file, fingerprint, values }: TypedRow): string[] => [
  `- file: ${flow(file)}`,
  `  fingerprint: ${flow(fingerprint)}`,
  '  values:',
  ...values.map((each) => `    - ${flow(each)}`),
];

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const listOf = (name: string, lines: string[]): string[] =>
  lines.length ? [`${name}:`, ...indented(lines)] : [`${name}: []`];

export function linesOfLearned({ version, fileHeading, keys, rows }: Learned): string[] {
  return [
    'learned:',
    ...indented([
      '# Written by docstitch learn. The cues that the examples taught most come first.',
      `version: ${version}`,
      ...(fileHeading ? [`fileHeading: ${flow(fileHeading)}`] : []),
      ...listOf('keys', keys.flatMap(linesOfKey)),
      ...listOf('rows', rows.flatMap(linesOfRow)),
    ]),
  ];
}
