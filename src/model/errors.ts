/** Every error's code, with what it means. */
export const ERROR_CODES = {
  usage: 'An argument or option is missing, unknown or out of range.',
  'invalid-config': 'The config cannot be read, or names an unknown module, an unmet need or a wrong option.',
  'invalid-profile': 'The profile cannot be read or is not valid.',
  'invalid-records': 'A file of records or corrections cannot be read or is not valid.',
  'unreadable-file': 'The file is missing, or the system refuses to read it.',
  'empty-file': 'The file has no bytes.',
  'unsupported-format': 'The content is in no format that docstitch reads.',
  'unknown-encoding': 'Plain text is not in UTF-8, or not in the encoding given.',
  'damaged-file': 'The file is cut short or broken, and nothing could be recovered.',
  'password-required': 'The file is encrypted and no password was given.',
  'wrong-password': 'None of the passwords opens the file.',
  'unsupported-encryption': 'The file is encrypted in a way that docstitch cannot open.',
  'limit-exceeded': 'The file is past a limit of size or nesting.',
  'ocr-unavailable': 'An OCR language, engine or model is not installed.',
  'module-failed': 'A module or plugin threw an error.',
  timeout: 'The file took longer than the time limit.',
  'out-of-memory': 'The file needed more than the memory limit.',
  'worker-died': 'The worker stopped while it held the file.',
  aborted: 'The caller cancelled the work.',
  'write-failed': 'The output could not be written.',
  'service-unavailable': 'A port, data folder or Redis server cannot be used.',
  internal: 'A fault in docstitch itself.',
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

/** The only error that docstitch throws. Its message begins with the file's name, where there is one. */
export class DocstitchError extends Error {
  override readonly name = 'DocstitchError';
  readonly code: ErrorCode;
  /** The cause alone, without the file's name. */
  readonly reason: string;
  readonly file?: string;

  constructor(code: ErrorCode, reason: string, details: { file?: string; cause?: unknown } = {}) {
    super(details.file ? `${details.file}: ${reason}` : reason, { cause: details.cause });
    this.code = code;
    this.reason = reason;
    this.file = details.file;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Makes whatever was thrown a coded error that names the file; `code` is for one that has none. */
export function asDocstitchError(error: unknown, code: ErrorCode, file?: string): DocstitchError {
  if (!(error instanceof DocstitchError)) return new DocstitchError(code, messageOf(error), { file, cause: error });
  return error.file || !file ? error : new DocstitchError(error.code, error.reason, { file, cause: error.cause });
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new DocstitchError('aborted', 'cancelled', { cause: signal.reason });
}
