import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { DocstitchError } from '../../model/errors.js';
import { OUTPUT_FORMATS } from '../../write/options.js';
import { clientConfig } from '../fields.js';
import { sendFile, sendZip } from '../send.js';
import { API, type ConversionView } from './protocol.js';
import { bodyOf, openFile, PROJECT, sendLines, signalOf, type WorkbenchContext } from './requests.js';

/** The longer side of a page's picture. */
const PICTURE_PIXELS = { usual: 1600, sharp: 3200 };

const pictureRequest = z.object({ page: z.int().min(1), isSharp: z.boolean().optional() });

export function convertRoutes(app: FastifyInstance, context: WorkbenchContext): void {
  const { pool, projectOf } = context;

  app.post(`${API}/config`, (request) => clientConfig(bodyOf(request, z.object({ text: z.string() })).text));

  app.post(`${PROJECT}/conversion`, async (request, reply) => {
    const input = await openFile(request, context);
    return sendLines<ConversionView>(reply, async ({ signal, progress, item }) => {
      const onProgress = ({ done, total }: { done: number; total: number }): void => progress(done, total);
      item(await pool.run('conversion-view', input, { signal, onProgress }));
    });
  });

  // It is not cancelled when the client scrolls on: ending a thread costs more than drawing a page.
  app.post(`${PROJECT}/picture`, async (request, reply) => {
    const { page, isSharp } = bodyOf(request, pictureRequest);
    const longerSidePixels = PICTURE_PIXELS[isSharp ? 'sharp' : 'usual'];
    const png = await pool.run('page-picture', { ...(await openFile(request, context)), page, longerSidePixels });
    if (!png) throw new DocstitchError('usage', `it has no page ${page} to draw`);
    return reply.type('image/png').send(Buffer.from(png));
  });

  app.post(`${PROJECT}/output`, async (request, reply) => {
    const project = projectOf(request);
    const { format } = bodyOf(request, z.object({ format: z.enum(OUTPUT_FORMATS) }));
    const [{ file, options }, signal] = [await openFile(request, context), signalOf(reply)];
    const folder = await mkdtemp(join(project.staging, 'output-'));
    signal.addEventListener('abort', () => rm(folder, { recursive: true, force: true }).catch(() => {}));
    const settings = { options: { ...options, images: format === 'mineru' }, format, writing: {}, staging: folder };
    const { result } = await pool.run('convert', { file, settings }, { signal });
    const files = (result?.staged ?? []).map(({ path, temporary }) => ({ name: path, path: temporary }));
    if (files.length === 0) throw new DocstitchError('usage', 'the document has no table to write as CSV');
    return files.length > 1 ? sendZip(reply, files, `${file.name}.zip`) : sendFile(reply, files[0]);
  });
}
