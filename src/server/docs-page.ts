// The OpenAPI document as a page to read. It has no script, and loads nothing.
import { escapeHtml } from '../write/html/inline.js';

interface Schema {
  type?: string;
  enum?: unknown[];
  default?: unknown;
  description?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  format?: string;
}

interface Operation {
  summary: string;
  security?: unknown[];
  parameters?: { name: string; description?: string; schema: Schema }[];
  requestBody?: { description?: string; content: Record<string, { schema?: Schema }> };
  responses: Record<string, { description: string }>;
}

interface Api {
  info: { title: string; version: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

const STYLE = `body{font:15px/1.5 system-ui,sans-serif;max-width:56rem;margin:2rem auto;padding:0 1rem;color-scheme:light dark}
summary{cursor:pointer;padding:.4rem 0}details{border-top:1px solid #8884}table{border-collapse:collapse;margin:.5rem 0 1rem}
td,th{text-align:left;vertical-align:top;padding:.15rem 1rem .15rem 0}pre{overflow:auto;padding:.7rem;background:#8882}`;

const INTRODUCTION = `<p>Converts documents to Markdown or JSON, and extracts piles of reports into one table.
If the server has a token, send it as <code>Authorization: Bearer TOKEN</code>.
These routes are also in <a href="openapi.json">openapi.json</a>.</p>
<pre>curl -F file=@paper.pdf http://127.0.0.1:3001/v1/convert
curl -F file=@reports.zip -F to=xlsx -o reports.xlsx http://127.0.0.1:3001/v1/extract</pre>`;

const OTHER_CLIENTS = `<h2>For other programs' clients</h2>
<p>MinerU's: <code>POST /file_parse</code>, <code>POST /tasks</code>, <code>GET /tasks/{id}</code> and <code>GET /tasks/{id}/result</code>.
Parsr's: <code>POST /api/v1/document</code> and the other routes under <code>/api/v1</code>.</p>`;

function tableOf(headings: string[], rows: string[][]): string {
  const rowOf = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  return rows.length > 0
    ? `<table>${rowOf(headings, 'th')}${rows.map((row) => rowOf(row, 'td')).join('')}</table>`
    : '';
}

function valuesOf(schema: Schema): string {
  if (schema.items) return `${valuesOf(schema.items)}, any number`;
  const values = schema.enum?.join(', ') ?? (schema.format === 'binary' ? 'file' : (schema.type ?? ''));
  return schema.default === undefined ? values : `${values} (default: ${schema.default})`;
}

const fieldsOf = ({ properties = {} }: Schema = {}): string[][] =>
  Object.entries(properties).map(([name, field]) => [name, valuesOf(field), field.description ?? '']);

function sectionOf(route: string, { summary, security, parameters = [], requestBody, responses }: Operation): string {
  const headers = parameters.map(({ name, schema, description = '' }) => [name, valuesOf(schema), description]);
  const answers = Object.entries(responses).map(([status, { description }]) => [status, description]);
  return [
    `<details><summary><code>${escapeHtml(route)}</code> ${escapeHtml(summary)}${security ? ' (needs no token)' : ''}</summary>`,
    requestBody?.description ? `<p>${escapeHtml(requestBody.description)}</p>` : '',
    tableOf(['Header', 'Values', 'Meaning'], headers),
    tableOf(['Form field', 'Values', 'Meaning'], fieldsOf(requestBody?.content['multipart/form-data']?.schema)),
    tableOf(['Status', 'Meaning'], answers),
    '</details>',
  ].join('');
}

export function docsPage(document: object): string {
  const { info, paths, components } = document as Api;
  const sections = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).flatMap(([method, operation]) =>
      method === 'parameters' ? [] : sectionOf(`${method.toUpperCase()} ${path}`, operation),
    ),
  );
  const title = escapeHtml(`${info.title} ${info.version} API`);
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${title}</title>`,
    `<style>${STYLE}</style><h1>${title}</h1>${INTRODUCTION}<h2>Routes</h2>`,
    ...sections,
    `<h2>A job</h2>${tableOf(['Property', 'Values', 'Meaning'], fieldsOf(components.schemas.Job))}${OTHER_CLIENTS}</html>`,
  ].join('\n');
}
