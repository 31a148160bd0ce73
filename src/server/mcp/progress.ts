import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';

export type Call = RequestHandlerExtra<ServerRequest, ServerNotification>;

const LEAST_MS_BETWEEN = 250;

/** Sends a call's progress, if its client asked for that. The protocol wants each figure to be above the last. */
export function progressOf({ _meta, sendNotification }: Call): (done: number, total: number) => void {
  const progressToken = _meta?.progressToken;
  let last = { progress: 0, at: Number.NEGATIVE_INFINITY };
  return (progress, total) => {
    const at = performance.now();
    if (progressToken === undefined || progress <= last.progress || at - last.at < LEAST_MS_BETWEEN) return;
    last = { progress, at };
    // A client that has left needs no progress.
    sendNotification({ method: 'notifications/progress', params: { progressToken, progress, total } }).catch(() => {});
  };
}
