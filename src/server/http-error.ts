import { DocstitchError, type ErrorCode } from '../model/errors.js';

export const HTTP_ERROR_CODES = [
  'unauthorized',
  'forbidden',
  'not-found',
  'not-ready',
  'upload-too-large',
  'queue-full',
] as const;

/** A refusal, with the status that answers it. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    /** Only the workbench's own routes answer with `edit-conflict`. */
    readonly code: ErrorCode | (typeof HTTP_ERROR_CODES)[number] | 'edit-conflict',
    message: string,
  ) {
    super(message);
  }
}

const STATUSES: Partial<Record<ErrorCode, number>> = {
  usage: 400,
  'invalid-config': 400,
  'invalid-profile': 400,
  'invalid-records': 400,
  'unsupported-format': 415,
  internal: 500,
  aborted: 503,
  'service-unavailable': 503,
  'write-failed': 507,
};

/** Any other fault is the document's. */
export const refusalFor = ({ code, message }: { code: ErrorCode; message: string }): HttpError =>
  new HttpError(STATUSES[code] ?? 422, code, message);

export const notMultipart = (): HttpError => new HttpError(415, 'usage', 'send the documents as multipart/form-data');

export function asHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof DocstitchError) return refusalFor(error);
  // Fastify's own errors carry a status.
  const { statusCode = 500, code, message } = error as { statusCode?: number; code?: string; message: string };
  if (statusCode === 415) return notMultipart();
  if (statusCode < 500) return new HttpError(statusCode, statusCode === 413 ? 'upload-too-large' : 'usage', message);
  if (code === 'ENOSPC') return new HttpError(507, 'write-failed', "the server's disk is full");
  return new HttpError(500, 'internal', 'the server failed; its log has the cause');
}
