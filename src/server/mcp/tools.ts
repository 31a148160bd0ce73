import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { ConvertOptions } from '../../api/convert.js';
import { loadProfile } from '../../api/extract-profile.js';
import { extractFiles, recordsOf } from '../../jobs/batch/extract-files.js';
import { condensed } from '../../jobs/batch/page-summary.js';
import { type Encodings, rulesFor } from '../../jobs/inputs/encodings.js';
import { withoutOwnTables } from '../../jobs/inputs/own-tables.js';
import type { Runner } from '../../jobs/pool/runner.js';
import type { Query } from '../../jobs/tasks/excerpt.js';
import { VERSION } from '../../jobs/version.js';
import { asDocstitchError, DocstitchError } from '../../model/errors.js';
import type { Folders } from './folders.js';
import { type Call, progressOf } from './progress.js';

/** What one answer takes of an agent's context: some 10,000 tokens of English. */
const MOST_CHARACTERS = 40_000;
const MOST_NOTES = 20;

const path = z.string().describe('Absolute, or relative to a folder that this server was given.');
const offset = z.int().min(0).default(0).describe('Where to go on, if an earlier answer was cut.');
const annotations = { readOnlyHint: true, openWorldHint: false };

/** The part of a long text that begins at `from`, cut after a line where it can be, and then any notes. */
function answer(text: string, from: number, notes: string[]): CallToolResult {
  let end = from + MOST_CHARACTERS;
  if (end < text.length && text.lastIndexOf('\n', end) > from) end = text.lastIndexOf('\n', end) + 1;
  const lines = [
    ...(end < text.length ? [`Cut at ${end} of ${text.length} characters; call again with offset ${end}.`] : []),
    ...notes.slice(0, MOST_NOTES),
    ...(notes.length > MOST_NOTES ? [`and ${notes.length - MOST_NOTES} more`] : []),
  ];
  const texts = [text.slice(from, end), ...(lines.length ? [lines.join('\n')] : [])];
  return { content: texts.map((each) => ({ type: 'text', text: each })) };
}

class Tools {
  constructor(
    private readonly folders: Folders,
    private readonly runner: Runner,
    private readonly options: ConvertOptions & Encodings,
  ) {}

  async list(place: { path?: string; offset: number }): Promise<CallToolResult> {
    const paths = new Set<string>();
    for (const each of place.path === undefined ? this.folders.roots : [place.path]) {
      for (const file of (await this.folders.documentsAt(each)).files) paths.add(file.path);
    }
    return answer([...paths].join('\n'), place.offset, []);
  }

  async read(
    { path: given, offset: from, pages, ...query }: Partial<Query> & { path: string; offset: number; pages?: string },
    call: Call,
  ): Promise<CallToolResult> {
    const encoding = rulesFor(this.options.encodingRules, given).at(-1)?.encoding;
    const file = { path: this.folders.locate(given), name: basename(given), encoding };
    if (!statSync(file.path).isFile()) throw new DocstitchError('usage', 'it is no file', { file: given });
    const report = progressOf(call);
    const { text, warnings } = await this.runner
      .run(
        'excerpt',
        { ...query, file, options: { ...this.options, pages } },
        { signal: call.signal, onProgress: ({ done, total }) => report(done, total) },
      )
      .catch((error) => Promise.reject(asDocstitchError(error, 'internal', given)));
    return answer(
      text,
      from,
      condensed(warnings).map(({ code, message }) => `warning: ${message} [${code}]`),
    );
  }

  async extract(pile: { path: string; profile?: string; offset: number }, call: Call): Promise<CallToolResult> {
    const profile = pile.profile ? await loadProfile(this.folders.locate(pile.profile)) : undefined;
    const { files, warnings } = await withoutOwnTables(await this.folders.documentsAt(pile.path, this.options));
    const settings = { options: this.options, profile };
    const errors: string[] = [];
    const report = progressOf(call);
    const onProgress = (done: number): void => report(done, files.length);
    const outcomes = extractFiles(files, settings, { runner: this.runner, signal: call.signal, onProgress });
    let text = '';
    for await (const line of recordsOf(outcomes, 'jsonl', settings, ({ error }) => {
      if (error) errors.push(`error: ${error.message} [${error.code}]`);
    })) {
      text += line;
    }
    const notes = [...errors, ...warnings.map(({ file, message }) => `warning: ${file}: ${message}`)];
    return { ...answer(text, pile.offset, notes), isError: errors.length === files.length && files.length > 0 };
  }
}

export function createMcpServer(folders: Folders, runner: Runner, options: ConvertOptions & Encodings): McpServer {
  const tools = new Tools(folders, runner, options);
  const instructions = `Reads PDF, Word, Excel and PowerPoint files and scans in ${folders.roots.join(', ')}.`;
  const server = new McpServer({ name: 'docstitch', version: VERSION }, { instructions });
  server.registerTool(
    'list_documents',
    {
      description: 'Lists the documents in a folder and below it; by default, in all the folders given.',
      inputSchema: { path: path.optional(), offset },
      annotations,
    },
    (input) => tools.list(input),
  );
  server.registerTool(
    'get_outline',
    {
      description: "Gives a document's sections as JSON, each with its number, title, level, first page and length.",
      inputSchema: { path, offset },
      annotations,
    },
    (input, call) => tools.read({ ...input, outline: true }, call),
  );
  server.registerTool(
    'read_section',
    {
      description: 'Gives one section, with its subsections and footnotes, as Markdown.',
      inputSchema: {
        path,
        section: z.union([z.int(), z.string()]).describe('Its number in the outline, or its title.'),
        offset,
      },
      annotations,
    },
    (input, call) => tools.read(input, call),
  );
  server.registerTool(
    'read_pages',
    {
      description: 'Gives pages, sheets or slides as Markdown; by default, the whole document.',
      inputSchema: { path, pages: z.coerce.string().optional().describe('From 1, such as 1-5,9.'), offset },
      annotations,
    },
    (input, call) => tools.read(input, call),
  );
  server.registerTool(
    'extract',
    {
      description:
        'Gives the labels, values and item tables of the reports in a file or folder, one JSON line a report.',
      inputSchema: { path, profile: z.string().optional().describe("The path of a profile's YAML file."), offset },
      annotations,
    },
    (input, call) => tools.extract(input, call),
  );
  return server;
}
