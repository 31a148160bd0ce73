import type { MessagePort } from 'node:worker_threads';
import { openPages } from '../../api/pages.js';
import { readSource } from '../inputs/file.js';
import { type PageOffer, RECALLED, takePage } from '../pool/share-pages.js';

/** Helps another thread with its file, until no page is left or the pool recalls it. */
export default async function helpWithPages({ offer, owner }: { offer: PageOffer; owner: MessagePort }): Promise<void> {
  const pages = await openPages(await readSource(offer.file), offer.options);
  try {
    while (!Atomics.load(offer.shared, RECALLED)) {
      const number = takePage(offer);
      if (number === undefined) break;
      for await (const result of pages.read([number])) owner.postMessage(result);
    }
  } finally {
    owner.close();
    await pages.close();
  }
}
