// The shape of a profile, lenient about how people type it: one text for a list, options in any case.
import { closest } from 'fastest-levenshtein';
import * as z from 'zod';
import { DATE_ORDERS, DECIMAL_MARKS, PARTS, PROFILE_VERSION, STRATEGIES } from '../../model/profile.js';
import { VALUE_TYPES } from '../../model/records.js';
import { comparable } from '../../model/text.js';
import { learnedSchema } from '../learn/stored.js';

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isBlank = (value: unknown): boolean => value === undefined || value === null || value === '';

const spelledAs = (names: readonly string[], typed: string): string | undefined =>
  names.find((name) => comparable(name) === comparable(typed));

const text = z.string('must be a text; if it holds a colon or brackets, put it in quotes').trim();

const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.preprocess((value) => [value].flat().filter((each) => !isBlank(each)), z.array(item));

const texts = listOf(text).default([]);

const oneOf = <Name extends string>(names: readonly Name[]): z.ZodType<Name> =>
  z.preprocess(
    (value) => (typeof value === 'string' ? (spelledAs(names, value) ?? value) : value),
    z.enum(names, `must be one of ${names.join(', ')}`),
  );

const yesOrNo = z.stringbool({ truthy: ['true', 'yes', 'y', '1', '是'], falsy: ['false', 'no', 'n', '0', '否'] });

/** A map of options. A list or a text in its place stands for the option `main`. */
function options<Shape extends z.ZodRawShape>(shape: Shape, main?: string): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = Object.keys(shape);
  const tidy = (value: unknown, context: z.RefinementCtx): unknown => {
    if (!isMap(value)) return main ? { [main]: value } : value;
    const tidied: Record<string, unknown> = {};
    for (const [typed, option] of Object.entries(value)) {
      const name = spelledAs(names, typed) ?? spelledAs(names, `${typed}s`);
      const message = name ? 'is given twice' : `is not an option; did you mean "${closest(typed, names)}"?`;
      if (!name || name in tidied) context.addIssue({ code: 'custom', path: [typed], message });
      else if (!isBlank(option)) tidied[name] = option;
    }
    return tidied;
  };
  return z.preprocess(tidy, z.object(shape, `must be a map of ${names.slice(1, 4).join(', ')}…`));
}

const named = <Rule>(rule: z.ZodType<Rule>): z.ZodType<Record<string, Rule>> =>
  z.record(z.string(), rule, 'must be a map of names').default({});

const type = oneOf(VALUE_TYPES).default('text');
const dateOrder = oneOf(DATE_ORDERS).optional();
const decimalMark = z
  .preprocess((value) => ({ '.': 'point', ',': 'comma' })[String(value)] ?? value, oneOf(DECIMAL_MARKS))
  .optional();
const strategies = listOf(oneOf(STRATEGIES)).optional();
const precedence = listOf(text).optional();

const key = options(
  {
    labels: texts,
    type,
    dateOrder,
    decimalMark,
    required: yesOrNo.default(false),
    repeat: oneOf(['first', 'last', 'all']).optional(),
    precedence,
    from: text.optional(),
    oneOf: texts,
    after: texts,
    before: texts,
    pattern: text.optional(),
    take: oneOf(PARTS).optional(),
    row: listOf(text).optional(),
    column: listOf(text).optional(),
  },
  'labels',
);

const report = options(
  { titles: texts, ends: texts, holds: texts, required: texts, strategies, keys: named(key) },
  'titles',
);

export const profileSchema = options({
  version: z.coerce
    .number('must be a number')
    .pipe(z.literal(PROFILE_VERSION, `must be ${PROFILE_VERSION}, the only one that this docstitch reads`))
    .default(PROFILE_VERSION),
  reports: named(report),
  keys: named(key),
  columns: named(options({ labels: texts, type }, 'labels')),
  ends: texts,
  ignore: texts,
  delimiters: listOf(z.string().min(1)).optional(),
  strategies,
  dateOrder,
  decimalMark,
  split: yesOrNo.optional(),
  precedence,
  learned: learnedSchema.optional(),
});
