// The files that a document carries and that are documents of their own: an e-mail's attachments, and what a portfolio holds besides PDFs.
import { warnInto } from '../model/warnings.js';
import { identify } from './identify.js';
import type { Attachment } from './mail/message.js';

export type { Attachment };
export type Carrier = 'eml' | 'msg' | 'pdf';

// Reading the carrier itself gives its warnings.
const ignored = (): ReturnType<typeof warnInto> => warnInto([]);

/** The format of a file that may carry others. It throws as reading the file would. */
export async function carrierOf(bytes: Uint8Array, name: string | undefined): Promise<Carrier | undefined> {
  let format: string = await identify(bytes, name);
  if (format === 'compound') {
    const { CompoundFile } = await import('./container/compound.js');
    format = new CompoundFile(bytes, ignored()).has('__properties_version1.0') ? 'msg' : format;
  }
  return (['eml', 'msg', 'pdf'] as const).find((each) => each === format);
}

export async function attachmentsIn(bytes: Uint8Array, carrier: Carrier): Promise<Attachment[]> {
  if (carrier === 'pdf') return (await import('./pdf/index.js')).otherFilesOfPortfolio(bytes);
  const [{ messageIn }, { attachmentsOf }] = await Promise.all([
    import('./mail/index.js'),
    import('./mail/message.js'),
  ]);
  return attachmentsOf(await messageIn(bytes, carrier, ignored()));
}
