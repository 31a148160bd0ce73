// The form fields of the convert, extract and learn routes. The OpenAPI document is made from the same schemas.

import * as z from 'zod';
import { checkReadOptions } from '../api/check-options.js';
import { parseConfig } from '../api/config-file.js';
import type { ConvertOptions } from '../api/convert.js';
import { parseProfile } from '../api/extract-profile.js';
import { loadExamples } from '../api/learn.js';
import { planFor } from '../api/modules.js';
import type { Config } from '../clean/config.js';
import { withoutTableMerge } from '../compat/mineru/table-merge.js';
import { type Encodings, parseEncodings, rulesFor } from '../jobs/inputs/encodings.js';
import { DocstitchError } from '../model/errors.js';
import { chunkSizesOf, DETAILS, OUTPUT_FORMATS, RECORD_FORMATS } from '../write/options.js';
import { pivotsOf } from '../write/records/pivot.js';
import type { ConvertRequest, ExtractRequest, LearnRequest, PileSettings } from './jobs/job.js';
import type { Upload } from './upload.js';

const text = (description: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(description);
const flag = (description: string) => z.stringbool().optional().describe(`${description}: true or false.`);

const reading = {
  config: text('Modules and their options, in JSON or YAML, as text or a file. It may name no plugin.'),
  pages: text('Pages, sheets or slides, such as 1-5,9.'),
  hidden: z.enum(['skip', 'include']).optional(),
  ocr: z.enum(['auto', 'on', 'off']).optional(),
  lang: z
    .string()
    .regex(/^[\w-]+([,+] ?[\w-]+)*$/, 'must be language codes, such as eng,chi_sim')
    .optional()
    .describe('OCR languages.'),
  password: z.array(z.string()).optional().describe('Tried in order.'),
  encoding: z.array(z.string()).optional().describe('Of plain text: NAME for all files, or PATTERN=NAME for some.'),
  locale: text('How a sheet shows short dates and the like, such as zh-CN.'),
  engine: z.enum(['auto', 'pdfium']).optional(),
  tableMerge: flag('Whether tables are joined across pages'),
};

export const CONVERT_FIELDS = z.strictObject({
  to: z.enum(OUTPUT_FORMATS).default('md'),
  keepFurniture: flag('Whether headers, footers and page numbers stay in place'),
  pageMarkers: flag('Whether the start of each page is marked'),
  images: flag('Whether figures are saved'),
  detail: z.enum(DETAILS).optional().describe('How much geometry JSON holds.'),
  maxTokens: z.coerce.number().int().min(16).optional().describe('The most tokens in a chunk.'),
  overlap: z.coerce.number().int().min(0).optional().describe("Tokens of a chunk's end that the next one repeats."),
  ...reading,
});

export const LEARN_FIELDS = z.strictObject({
  examples: text('Rows that you typed: a CSV file or workbook, or CSV as text.'),
  profile: text('The profile, in YAML, as text or a file.'),
  ...reading,
});

export const EXTRACT_FIELDS = z.strictObject({
  to: z.enum(RECORD_FORMATS).default('jsonl'),
  per: z.enum(['report', 'file']).optional().describe('What one row stands for.'),
  pivot: z
    .array(z.string())
    .optional()
    .describe('ITEM=VALUE: a column for each item of the tables with these headings.'),
  ...LEARN_FIELDS.shape,
});

/** Checks a form's fields. An empty one counts as not given, as a browser sends it; only `lists` may repeat. */
export function parseFields<Fields>(
  schema: z.ZodType<Fields> & { shape: object },
  { fields }: Upload,
  lists = ['password', 'encoding', 'pivot'],
): Fields {
  const given = [...fields].filter(([, values]) => values.some(Boolean));
  const result = schema.safeParse(
    Object.fromEntries(given.map(([name, values]) => [name, lists.includes(name) ? values : values.at(-1)])),
  );
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(schema.shape).join(', ');
    throw new DocstitchError('usage', `there is no field ${issue.keys[0]}; this route has ${known}`);
  }
  const fault = issue.code === 'invalid_value' ? `give one of ${issue.values.join(', ')}` : issue.message;
  throw new DocstitchError('usage', `field ${issue.path.join('.')}: ${fault}`);
}

/** A config from a client. It is code from the server's disk that a plugin would run, so none may be named. */
export async function clientConfig(source: string): Promise<Config> {
  const config = await parseConfig(source);
  if (config.plugins?.length) throw new DocstitchError('invalid-config', 'a request may not name plugins');
  await planFor({ config }, () => {});
  return config;
}

async function optionsOf(fields: z.infer<z.ZodObject<typeof reading>>): Promise<ConvertOptions & Encodings> {
  const { pages, hidden, ocr, locale, engine } = fields;
  await checkReadOptions({ pages, locale });
  const given = fields.config ? await clientConfig(fields.config) : undefined;
  const config = fields.tableMerge === false ? withoutTableMerge(given) : given;
  const languages = fields.lang?.split(/[,+ ]+/);
  return {
    pages,
    hidden,
    ocr,
    ...(await parseEncodings(fields.encoding?.filter(Boolean))),
    locale,
    engine,
    config,
    languages,
    passwords: fields.password,
  };
}

export async function convertRequestOf(upload: Upload): Promise<ConvertRequest> {
  const fields = parseFields(CONVERT_FIELDS, upload);
  const { to, images, keepFurniture, pageMarkers, detail, maxTokens, overlap } = fields;
  chunkSizesOf(fields);
  const options = { ...(await optionsOf(fields)), images: images ?? to === 'mineru' };
  return { kind: 'convert', format: to, options, writing: { keepFurniture, pageMarkers, detail, maxTokens, overlap } };
}

/** What the extract and learn routes have in common. */
async function pileSettingsOf(fields: z.infer<typeof LEARN_FIELDS>, upload: Upload): Promise<PileSettings> {
  const options = await optionsOf(fields);
  const profile = fields.profile ? parseProfile(fields.profile, 'profile') : undefined;
  if (upload.examples) {
    const { name, bytes } = upload.examples;
    const encoding = rulesFor(options.encodingRules, name).at(-1)?.encoding ?? options.encoding;
    return { options, profile, examples: await loadExamples(bytes, { ...options, name, encoding }) };
  }
  const examples = fields.examples
    ? await loadExamples(Buffer.from(fields.examples), { name: 'examples.csv' })
    : undefined;
  return { options, profile, examples };
}

export async function extractRequestOf(upload: Upload): Promise<ExtractRequest> {
  const fields = parseFields(EXTRACT_FIELDS, upload);
  return {
    kind: 'extract',
    format: fields.to,
    per: fields.per,
    pivots: pivotsOf(fields.pivot?.filter(Boolean), fields.to),
    ...(await pileSettingsOf(fields, upload)),
  };
}

export async function learnRequestOf(upload: Upload): Promise<LearnRequest> {
  const fields = parseFields(LEARN_FIELDS, upload);
  const { examples, ...settings } = await pileSettingsOf(fields, upload);
  if (!examples) throw new DocstitchError('usage', 'the form has no field examples');
  return { kind: 'learn', ...settings, examples, profileText: fields.profile };
}
