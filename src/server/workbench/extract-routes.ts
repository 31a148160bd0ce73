// A pile's records, and what is learned from its corrections.
import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { learnedProfileText, loadExamples } from '../../api/learn.js';
import { withCorrections } from '../../jobs/batch/apply-corrections.js';
import { recordsOf } from '../../jobs/batch/extract-files.js';
import { PROFILE_VERSION } from '../../model/profile.js';
import { RECORD_FORMATS } from '../../write/options.js';
import { nameReply } from '../send.js';
import { type Extraction, PileReader, profileToRead } from './extraction.js';
import type { ProjectFile } from './files.js';
import type { Project } from './project.js';
import type { ExtractionItem, FileView, RowsResult } from './protocol.js';
import { bodyOf, LARGE_BODY, open, openFile, PROJECT, sendLines, signalOf, type WorkbenchContext } from './requests.js';
import { addTypedRows } from './typed-rows.js';

/** Only the piles that were used last keep their files in memory. */
const MOST_READERS = 2;

const rowsRequest = z.object({ name: z.string(), base64: z.string(), encoding: z.string().optional() });

function readerCache(): (project: Project) => PileReader {
  const readers = new Map<Project, PileReader>();
  return (project) => {
    const reader = readers.get(project) ?? new PileReader();
    readers.delete(project);
    readers.set(project, reader);
    for (const old of [...readers.keys()].slice(0, -MOST_READERS)) readers.delete(old);
    return reader;
  };
}

/** With `only`, the ids of some files, just those. But a label that may be a typo is judged against the whole pile. */
async function* viewsOf(extraction: Extraction, files: ProjectFile[], only?: string[]): AsyncIterable<FileView> {
  const some: FileView[] = [];
  for await (const outcome of extraction.outcomesOf(files.filter(({ id }) => only?.includes(id)))) {
    some.push(extraction.viewOf(outcome));
  }
  const warnings = some.flatMap(({ records }) => records.flatMap((record) => record.warnings));
  if (only && !warnings.some(({ code }) => code === 'label-typo')) yield* some;
  else for await (const outcome of extraction.outcomesOf(files)) yield extraction.viewOf(outcome);
}

export function extractRoutes(app: FastifyInstance, context: WorkbenchContext): void {
  const { pool } = context;
  const readerOf = readerCache();

  app.post(`${PROJECT}/extraction`, async (request, reply) => {
    const opened = await open(request, context);
    const { only } = bodyOf(request, z.object({ only: z.array(z.string()).optional() }));
    return sendLines<ExtractionItem>(reply, async ({ signal, progress, item }) => {
      item({ files: opened.files.map(({ id, name }) => ({ id, name })) });
      const control = { runner: pool, signal, onProgress: (done: number) => progress(done, opened.files.length) };
      const extraction = await readerOf(opened.project).extract(opened, control, (file) => item({ file }));
      const { columns = [], next = [] } = extraction.learning ?? {};
      item({ teaching: { columns, next } });
      for await (const file of viewsOf(extraction, opened.files, only)) item({ file });
    });
  });

  app.post(`${PROJECT}/source`, async (request) => {
    const profile = profileToRead(await context.projectOf(request).profile());
    return pool.run('source-view', { ...(await openFile(request, context)), profile });
  });

  app.post(`${PROJECT}/rows`, LARGE_BODY, async (request, reply) => {
    const opened = await open(request, context);
    const { name, base64, encoding } = bodyOf(request, rowsRequest);
    const { passwords } = opened.options;
    const examples = await loadExamples(Buffer.from(base64, 'base64'), { name, encoding, passwords });
    return sendLines<RowsResult>(reply, async ({ signal, progress, item }) => {
      const control = { runner: pool, signal, onProgress: (done: number) => progress(done, opened.files.length) };
      item(await addTypedRows(opened, readerOf(opened.project), examples, control));
    });
  });

  app.post(`${PROJECT}/learned-profile`, async (request, reply) => {
    const opened = await open(request, context);
    const { learning } = await readerOf(opened.project).extract(opened, { runner: pool, signal: signalOf(reply) });
    const yaml = (await opened.project.profile()).yaml || `version: ${PROFILE_VERSION}\n`;
    return nameReply(reply, 'profile.yaml').send(learning ? learnedProfileText(learning.profile, yaml) : yaml);
  });

  app.post(`${PROJECT}/records`, async (request, reply) => {
    const opened = await open(request, context);
    const { project, files } = opened;
    const { format } = bodyOf(request, z.object({ format: z.enum(RECORD_FORMATS) }));
    const control = { runner: pool, signal: signalOf(reply) };
    const { outcomesOf, corrections, profile } = await readerOf(project).extract(opened, control);
    const outcomes = withCorrections(outcomesOf(files), corrections, profile);
    const content = recordsOf(outcomes, format, { profile }, () => {});
    return nameReply(reply, `${project.summary.name}.${format}`).send(Readable.from(content, { objectMode: false }));
  });
}
