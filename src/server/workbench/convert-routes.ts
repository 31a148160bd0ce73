import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { InputFile } from '../../jobs/inputs/file.js';
import type { FoundFile } from '../../jobs/inputs/find.js';
import { DocstitchError } from '../../model/errors.js';
import { OUTPUT_FORMATS } from '../../write/options.js';
import { clientConfig } from '../fields.js';
import { sendFile, sendZip } from '../send.js';
import { API, type ConversionView } from './protocol.js';
import { bodyOf, optionsOf, sendLines, signalOf, type WorkbenchContext } from './requests.js';

const PICTURE_PIXELS = 1600;

const pictureRequest = z.object({ file: z.string().optional(), page: z.int().min(1) });

export function inputOf({ path, entry, name, error }: FoundFile): InputFile {
  if (error) throw error;
  return { path, entry, name };
}

export function convertRoutes(app: FastifyInstance, context: WorkbenchContext): void {
  const { pool, projectOf } = context;

  app.post(`${API}/config`, (request) => clientConfig(bodyOf(request, z.object({ text: z.string() })).text));

  app.post(`${API}/projects/:id/conversion`, async (request, reply) => {
    const input = { file: inputOf(await projectOf(request).file()), options: await optionsOf(request, context) };
    return sendLines<ConversionView>(reply, async ({ signal, progress, item }) => {
      const onProgress = ({ done, total }: { done: number; total: number }): void => progress(done, total);
      item(await pool.run('conversion-view', input, { signal, onProgress }));
    });
  });

  // It is not cancelled when the client scrolls on: ending a thread costs more than drawing a page.
  app.post(`${API}/projects/:id/picture`, async (request, reply) => {
    const { file, page } = bodyOf(request, pictureRequest);
    const input = { file: inputOf(await projectOf(request).file(file)), options: await optionsOf(request, context) };
    const png = await pool.run('page-picture', { ...input, page, longerSidePixels: PICTURE_PIXELS });
    if (!png) throw new DocstitchError('usage', `it has no page ${page} to draw`);
    return reply.type('image/png').send(Buffer.from(png));
  });

  app.post(`${API}/projects/:id/output`, async (request, reply) => {
    const project = projectOf(request);
    const { format } = bodyOf(request, z.object({ format: z.enum(OUTPUT_FORMATS) }));
    const [file, signal] = [inputOf(await project.file()), signalOf(reply)];
    const options = { ...(await optionsOf(request, context)), images: format === 'mineru' };
    const folder = await mkdtemp(join(project.staging, 'output-'));
    signal.addEventListener('abort', () => rm(folder, { recursive: true, force: true }).catch(() => {}));
    const settings = { options, format, writing: {}, staging: folder };
    const { result } = await pool.run('convert', { file, settings }, { signal });
    const files = (result?.staged ?? []).map(({ path, temporary }) => ({ name: path, path: temporary }));
    if (files.length === 0) throw new DocstitchError('usage', 'the document has no table to write as CSV');
    return files.length > 1 ? sendZip(reply, files, `${file.name}.zip`) : sendFile(reply, files[0]);
  });
}
