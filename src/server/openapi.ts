import * as z from 'zod';
import { VERSION } from '../jobs/version.js';
import { ERROR_CODES } from '../model/errors.js';
import { WARNING_CODES } from '../model/warnings.js';
import { CONVERT_FIELDS, EXTRACT_FIELDS, LEARN_FIELDS } from './fields.js';
import { HTTP_ERROR_CODES } from './http-error.js';

const fault = z.object({ code: z.enum([...Object.keys(ERROR_CODES), ...HTTP_ERROR_CODES]), message: z.string() });
const warnings = z.array(
  z.object({ code: z.enum(Object.keys(WARNING_CODES)), message: z.string(), page: z.int().optional() }),
);
const time = z.string().meta({ format: 'date-time' });

const job = z.object({
  id: z.string(),
  kind: z.enum(['convert', 'extract', 'learn']),
  status: z.enum(['queued', 'running', 'done', 'failed']).describe('It has failed only if no file could be read.'),
  progress: z.number().min(0).max(1),
  created: time,
  started: time.optional(),
  finished: time.optional(),
  expires: time.optional(),
  error: fault.optional(),
  files: z.array(
    z.object({
      name: z.string(),
      error: fault.optional(),
      format: z.string().optional(),
      pages: z.int().optional(),
      recognised: z
        .object({ whole: z.array(z.int()), inPart: z.array(z.int()) })
        .optional()
        .describe('The pages that OCR read.'),
      reports: z.int().optional(),
      warnings,
      outputs: z.array(z.string()),
    }),
  ),
  skipped: z.array(z.string()).describe('Files in a zip that are no documents.'),
  warnings,
  outputs: z.array(z.string()),
  learning: z
    .object({
      columns: z.array(
        z.object({
          key: z.string(),
          type: z.string(),
          examples: z.int(),
          found: z.int(),
          expected: z.number().nullable(),
        }),
      ),
      next: z.array(z.object({ file: z.string(), report: z.int(), keys: z.array(z.string()) })),
    })
    .optional()
    .describe('With examples: the accuracy to expect of each column, and the reports to type next.'),
  result: z.string().optional().describe('Where to get the result.'),
});

const REFUSALS: Record<number, string> = {
  400: 'A field, the config or the profile is wrong.',
  401: 'The token is missing or wrong.',
  403: "The request comes from another site's page, or names an unknown host.",
  404: 'There is no such job or output.',
  409: 'The job has not finished.',
  413: 'The upload is too large.',
  415: 'The request is no multipart form, or the file is in no format that docstitch reads.',
  422: 'No file could be read.',
  429: 'The queue is full. Retry-After says when to try again.',
};

function schemaOf(schema: z.ZodType, io: 'input' | 'output' = 'output'): z.core.JSONSchema.JSONSchema {
  return { ...z.toJSONSchema(schema, { io }), $schema: undefined };
}

const json = (description: string, name: string): object => ({
  description,
  content: { 'application/json': { schema: { $ref: `#/components/schemas/${name}` } } },
});

const header = (type: string, description: string): object => ({ description, schema: { type } });
const inPath = (name: string): object => ({ name, in: 'path', required: true, schema: { type: 'string' } });

const RESULT = {
  description:
    'One file; for convert, a zip if there are several uploads, a zip, an e-mail, images, or the format csv or mineru.',
  headers: {
    'Docstitch-Failed': header('integer', 'How many files could not be read.'),
    'Docstitch-Warnings': header('integer', 'How many warnings there are.'),
    'Docstitch-Problems': header('string', 'The first errors and warnings, as a JSON array.'),
  },
  content: { '*/*': {} },
};

const CHUNKS = {
  description: 'An array of {page_content, metadata}. An error is {detail}, with the statuses of /v1/convert.',
  content: { 'application/json': {} },
};

function operation(operationId: string, summary: string, answers: object, refusals: number[]): object {
  const others = [401, 403, ...refusals].map((status) => [status, json(REFUSALS[status], 'Error')]);
  return { operationId, summary, responses: { ...answers, ...Object.fromEntries(others) } };
}

function uploadPaths(kind: string, fields: z.ZodType, summary: string): object {
  const form = schemaOf(fields, 'input');
  const file = {
    type: 'array',
    items: { type: 'string', format: 'binary' },
    description: 'Documents, or zips of them.',
  };
  const schema = { ...form, properties: { file, ...form.properties }, required: ['file'] };
  const requestBody = { required: true, content: { 'multipart/form-data': { schema } } };
  const refusals = [400, 413, 415, 429];
  const accepted = { 202: json('Accepted. Location names the job.', 'Job') };
  return {
    [`/v1/${kind}`]: { post: { ...operation(kind, summary, { 200: RESULT }, [...refusals, 422]), requestBody } },
    [`/v1/jobs/${kind}`]: {
      post: { ...operation(`${kind}Job`, `${summary}, as a job`, accepted, refusals), requestBody },
    },
  };
}

const openPath = (operationId: string, summary: string): object => ({
  get: { operationId, summary, security: [], responses: { 200: { description: summary } } },
});

/** Describes docstitch's own routes. Those for Parsr's and MinerU's clients are as their projects describe them. */
export function openApiDocument(): object {
  const parameters = [inPath('id')];
  return {
    openapi: '3.1.0',
    info: { title: 'docstitch', version: VERSION, license: { name: 'Apache-2.0', identifier: 'Apache-2.0' } },
    security: [{ token: [] }, {}],
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Job: schemaOf(job), Error: schemaOf(z.object({ error: fault })) },
    },
    paths: {
      ...uploadPaths('convert', CONVERT_FIELDS, 'Convert documents'),
      ...uploadPaths('extract', EXTRACT_FIELDS, 'Extract reports into one table'),
      ...uploadPaths('learn', LEARN_FIELDS, 'Learn a profile from example rows'),
      '/v1/jobs/{id}': {
        parameters,
        get: operation('getJob', "A job's status and progress", { 200: json('The job.', 'Job') }, [404]),
        delete: operation('deleteJob', 'Cancel a job and delete its files', { 204: { description: 'Gone.' } }, [404]),
      },
      '/v1/jobs/{id}/result': {
        parameters,
        get: operation('getResult', "A job's result", { 200: RESULT }, [404, 409, 415, 422]),
      },
      '/v1/jobs/{id}/outputs/{path}': {
        parameters: [...parameters, inPath('path')],
        get: operation('getOutput', "One of a job's outputs", { 200: { description: 'The file.' } }, [404]),
      },
      '/process': {
        put: {
          ...operation(
            'process',
            'Convert one document to chunks, for Open WebUI, LangChain or LlamaIndex',
            { 200: CHUNKS },
            [],
          ),
          parameters: [{ name: 'X-Filename', in: 'header', ...header('string', "The file's name, percent-encoded.") }],
          requestBody: {
            required: true,
            description:
              'The body is the file itself. The fields of /v1/convert, but for to and images, may be query parameters.',
            content: { '*/*': {} },
          },
        },
      },
      '/docs': openPath('getDocs', 'These routes, as a page'),
      '/health': openPath('getHealth', 'Whether the server can take jobs'),
      '/metrics': openPath('getMetrics', 'Metrics for Prometheus'),
      '/openapi.json': openPath('getOpenApi', 'This document'),
    },
  };
}
