import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { openPages } from '../../api/pages.js';
import { readSource } from '../inputs/file.js';
import { pagePacker } from '../pool/page-parcel.js';
import { type PageOffer, RECALLED, takePage } from '../pool/share-pages.js';

const LARGE_FILE_BYTES = 1 << 20;

/** Frees a buffer now, by sending it nowhere. An idle thread collects no garbage. */
function free({ buffer }: Uint8Array): void {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(undefined, [buffer as ArrayBuffer]);
  port2.close();
}

/** Helps another thread with its file, until no page is left or the pool recalls it. */
export default async function helpWithPages({ offer, owner }: { offer: PageOffer; owner: MessagePort }): Promise<void> {
  const bytes = await readSource(offer.file);
  const pages = await openPages(bytes, offer.options);
  const pack = pagePacker(offer.options.config === undefined);
  try {
    while (!Atomics.load(offer.shared, RECALLED)) {
      const number = takePage(offer);
      if (number === undefined) break;
      for await (const result of pages.read([number])) owner.postMessage(pack(result));
    }
  } finally {
    owner.close();
    await pages.close();
    // A file in an archive may share its buffer with the archive, which is kept open.
    if (!offer.file.entry && bytes.length > LARGE_FILE_BYTES) free(bytes);
  }
}
