/** The same memory, with Node's methods for reading numbers. They throw when past the end. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Whether the bytes begin with `signature`, which has a character for each byte. */
export const startsWith = (bytes: Uint8Array, signature: string): boolean =>
  asBuffer(bytes).toString('latin1', 0, signature.length) === signature;
