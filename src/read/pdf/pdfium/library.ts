import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { DocstitchError } from '../../../model/errors.js';
import { cannotStart } from '../engine.js';

/** The raw exports, which take and give only numbers: a call costs a thirtieth of one through the package's wrappers. */
export type Calls = Record<
  Exclude<keyof WrappedPdfiumModule, 'pdfium'> | 'malloc' | 'free',
  (...args: number[]) => number
>;

interface Exports extends Calls {
  memory: { buffer: ArrayBuffer };
}

interface Imports {
  env: { emscripten_resize_heap(bytes: number): boolean };
}

// Node's types leave WebAssembly out.
declare const WebAssembly: {
  instantiate(binary: Uint8Array, imports: unknown): Promise<{ instance: { exports: Exports } }>;
};

const SCRATCH_BYTES = 256;

/** PDFium, and its memory. */
export class Library {
  readonly calls: Exports;
  /** Where calls write their small results. */
  readonly out: number;
  /** Its memory may not grow past this. */
  private mostBytes = Number.POSITIVE_INFINITY;
  private wasRefused = false;
  private isSpent = false;
  private floatView = new Float32Array(0);
  private doubleView = new Float64Array(0);
  private intView = new Int32Array(0);

  constructor(calls: Exports) {
    this.calls = calls;
    this.out = this.allocate(SCRATCH_BYTES);
  }

  /** Runs `use`, in which the memory may grow by so much and no more. */
  within<T>(moreBytes: number, use: () => T): T {
    // What a refused call took is never freed, so the rest of its file gets no more, and fails sooner.
    if (!this.isSpent) this.mostBytes = this.calls.memory.buffer.byteLength + moreBytes;
    this.wasRefused = false;
    try {
      return use();
    } catch (error) {
      if (!this.wasRefused) throw error;
      this.isSpent = true;
      discardLibrary();
      throw new DocstitchError('limit-exceeded', `its content takes over ${moreBytes / 2 ** 20} MB of memory`);
    } finally {
      if (!this.isSpent) this.mostBytes = Number.POSITIVE_INFINITY;
    }
  }

  mayGrowTo(bytes: number): boolean {
    this.wasRefused ||= bytes > this.mostBytes;
    return bytes <= this.mostBytes;
  }

  // A view is emptied whenever the memory grows.
  get floats(): Float32Array {
    if (this.floatView.length === 0)
      this.floatView = new Float32Array(this.calls.memory.buffer, this.out, SCRATCH_BYTES / 4);
    return this.floatView;
  }

  get doubles(): Float64Array {
    if (this.doubleView.length === 0)
      this.doubleView = new Float64Array(this.calls.memory.buffer, this.out, SCRATCH_BYTES / 8);
    return this.doubleView;
  }

  get ints(): Int32Array {
    if (this.intView.length === 0) this.intView = new Int32Array(this.calls.memory.buffer, this.out, SCRATCH_BYTES / 4);
    return this.intView;
  }

  bytes(pointer: number, length: number): Buffer {
    return Buffer.from(this.calls.memory.buffer, pointer >>> 0, length);
  }

  allocate(length: number): number {
    const pointer = this.calls.malloc(length);
    if (!pointer) throw new DocstitchError('limit-exceeded', 'it needs more memory than PDFium can have');
    return pointer;
  }

  /** The caller frees it. */
  copyIn(bytes: Uint8Array): number {
    const pointer = this.allocate(bytes.length);
    this.bytes(pointer, bytes.length).set(bytes);
    return pointer;
  }

  withString<T>(text: string | Buffer, use: (pointer: number) => T): T {
    const pointer = this.copyIn(Buffer.concat([Buffer.from(text), Buffer.alloc(1)]));
    const result = use(pointer);
    this.calls.free(pointer);
    return result;
  }

  /** The bytes from a call that fills a buffer and returns the length that it needs. */
  read(call: (buffer: number, length: number) => number): Buffer {
    const length = call(0, 0);
    if (length <= 0) return Buffer.alloc(0);
    const pointer = this.allocate(length);
    call(pointer, length);
    const copy = Buffer.from(this.bytes(pointer, length));
    this.calls.free(pointer);
    return copy;
  }

  text(call: (buffer: number, length: number) => number): string {
    return this.read(call).subarray(0, -2).toString('utf16le');
  }
}

async function instantiate(): Promise<Library> {
  const binary = readFileSync(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
  let library: Library | undefined;
  const exports = await new Promise<Exports>((resolve, reject) => {
    const instantiateWasm = (imports: Imports, receive: (instance: unknown) => void): object => {
      const resize = imports.env.emscripten_resize_heap;
      imports.env.emscripten_resize_heap = (bytes) => (library?.mayGrowTo(bytes >>> 0) ?? true) && resize(bytes);
      WebAssembly.instantiate(binary, imports)
        .then(async ({ instance }) => {
          receive(instance);
          await started;
          resolve(instance.exports);
        })
        .catch(reject);
      return {};
    };
    // By default the program's name is its path, and the module aborts on a character in it beyond Latin-1.
    const started = init({ instantiateWasm, thisProgram: 'docstitch', print: () => {}, printErr: () => {} } as object);
    started.catch(reject);
  });
  exports.PDFiumExt_Init();
  library = new Library(exports);
  return library;
}

let loading: Promise<Library> | undefined;

export function loadLibrary(): Promise<Library> {
  loading ??= instantiate().catch((error) => {
    loading = undefined;
    throw cannotStart(error);
  });
  return loading;
}

/** After a trap its memory cannot be trusted, so the next file gets a new one. */
export function discardLibrary(): void {
  loading = undefined;
}
