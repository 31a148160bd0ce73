// The part of Tesseract's WebAssembly build that is used. The package has no types of its own.
declare module 'tesseract.js-core/*' {
  export interface ResultIterator {
    Begin(): void;
    Next(level: number): boolean;
    Empty(level: number): boolean;
    IsAtBeginningOf(level: number): boolean;
    GetUTF8Text(level: number): string;
    Confidence(level: number): number;
    getBoundingBox(level: number): { x0: number; x1: number };
  }

  export interface TessBaseApi {
    Init(folder: string, language: string, engineMode: number): number;
    SetVariable(name: string, value: string): void;
    SetPageSegMode(mode: number): void;
    /** Reads the file /input. */
    SetImageFile(orientation: number, angle: number): number;
    Recognize(monitor: null): number;
    GetIterator(): ResultIterator;
  }

  export interface Core {
    FS: { writeFile(path: string, data: Uint8Array): void; unlink(path: string): void };
    TessBaseAPI: new () => TessBaseApi;
    getPointer(object: object): number;
    destroy(object: object): void;
  }

  export default function createCore(options: { print(): void; printErr(): void }): Promise<Core>;
}
