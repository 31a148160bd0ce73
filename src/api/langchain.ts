import type { Chunk } from '../write/chunks/index.js';
import type { WriteOptions } from '../write/options.js';
import { type ConvertOptions, convert } from './convert.js';
import type { Input } from './input.js';

export type LoaderOptions = ConvertOptions &
  Pick<WriteOptions, 'keepFurniture' | 'maxTokens' | 'overlap' | 'countTokens'>;

/** Has the shape of LangChain's `Document`. */
export interface LoadedDocument {
  pageContent: string;
  metadata: { source?: string } & Pick<Chunk, 'index' | 'tokens' | 'headings' | 'pages' | 'sources'>;
}

/** A document loader for LangChain.js: one document for each chunk of a file. */
export class DocstitchLoader {
  constructor(
    private readonly input: Input,
    private readonly options: LoaderOptions = {},
  ) {}

  async load(): Promise<LoadedDocument[]> {
    const { input, options } = this;
    const [document, { chunksOf }] = await Promise.all([convert(input, options), import('../write/chunks/index.js')]);
    const source = options.name ?? (typeof input === 'string' ? input : undefined);
    return Array.from(chunksOf(document, options), ({ text, index, tokens, headings, pages, sources }) => ({
      pageContent: text,
      metadata: { source, index, tokens, headings, pages, sources },
    }));
  }
}
