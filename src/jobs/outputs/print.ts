import { type Content, piecesOf, writeError } from './write.js';

/** Writes to standard output. A reader that has seen enough, such as `head`, is no fault. */
export async function printOut(content: Content): Promise<void> {
  // Each write's callback gets the error too.
  process.stdout.on('error', () => {});
  for await (const piece of piecesOf(content)) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(piece, done),
    );
    if (error?.code === 'EPIPE') return;
    if (error) throw writeError(error, 'standard output');
  }
}
