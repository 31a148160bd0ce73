import type * as z from 'zod';
import type { Document } from './document.js';
import type { DrawnPage } from './page.js';
import type { Warn } from './warnings.js';

export interface ModuleContext {
  warn: Warn;
}

interface ModuleBase<Options> {
  name: string;
  /** Another name by which a config or a plugin may call it. */
  alias?: string;
  /** One sentence, for `docstitch modules`. */
  description?: string;
  /** Capabilities, such as `lines` or `paragraphs`, that another listed module must give. That one runs first. */
  needs: readonly string[];
  /** Capabilities that run first if they are listed, and are not missed otherwise. */
  uses?: readonly string[];
  gives: readonly string[];
  /** An object schema in which every option has a default. */
  options: z.ZodType<Options>;
}

/** Sees one page of a PDF or picture and nothing else, so it can run on any thread. It changes the page in place. */
export interface PageModule<Options = unknown> extends ModuleBase<Options> {
  scope: 'page';
  run(page: DrawnPage, options: Options, context: ModuleContext): void | Promise<void>;
}

/** Sees the whole document, of any format, and changes it in place. */
export interface DocumentModule<Options = unknown> extends ModuleBase<Options> {
  scope: 'document';
  run(document: Document, options: Options, context: ModuleContext): void | Promise<void>;
}

export type Module<Options = unknown> = PageModule<Options> | DocumentModule<Options>;

/** Gives `run` the types of its options. */
export function defineModule<Options>(module: PageModule<Options>): PageModule<Options>;
export function defineModule<Options>(module: DocumentModule<Options>): DocumentModule<Options>;
export function defineModule<Options>(module: Module<Options>): Module<Options> {
  return module;
}
