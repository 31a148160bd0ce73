/** The same memory, with Node's methods for reading numbers. They throw when past the end. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Whether the bytes begin with `signature`, which has a character for each byte. */
export const startsWith = (bytes: Uint8Array, signature: string): boolean =>
  asBuffer(bytes).toString('latin1', 0, signature.length) === signature;

export const NO_BYTES: Buffer = Buffer.alloc(0);

// Little-endian numbers. Past the end they are zero, so that a record that is cut short costs no more than itself.
export const u8 = (bytes: Buffer, at: number): number => bytes[at] ?? 0;
export const u16 = (bytes: Buffer, at: number): number => u8(bytes, at) | (u8(bytes, at + 1) << 8);
export const i16 = (bytes: Buffer, at: number): number => (u16(bytes, at) << 16) >> 16;
export const u32 = (bytes: Buffer, at: number): number => u16(bytes, at) + u16(bytes, at + 2) * 0x10000;
export const slice = (bytes: Buffer, at: number, length: number): Buffer => bytes.subarray(at, at + length);
