import { API, type Fault, type StreamLine } from '../../../src/server/workbench/protocol.js';

const TOKEN = 'docstitch-token';
const KEEP_DOWNLOAD_MS = 60_000;

export class ApiError extends Error implements Fault {
  readonly code: string;
  readonly wasTokenSent = sessionStorage.getItem(TOKEN) !== null;

  constructor({ code, message }: Fault) {
    super(message);
    this.code = code;
  }
}

/** Whatever the server did not say itself is a broken connection. */
export const asApiError = (error: unknown): ApiError =>
  error instanceof ApiError ? error : new ApiError({ code: 'offline', message: `${error}` });

export const needsPassword = (error?: Fault): boolean =>
  error?.code === 'password-required' || error?.code === 'wrong-password';

export interface Progress {
  done: number;
  total: number;
}

export interface Control {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export const setToken = (token: string): void => sessionStorage.setItem(TOKEN, token.trim());

export async function request(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const headers = new Headers();
  const token = sessionStorage.getItem(TOKEN);
  if (token) headers.set('authorization', `Bearer ${token}`);
  if (body && !(body instanceof FormData)) headers.set('content-type', 'application/json');
  const content = body instanceof FormData ? body : body && JSON.stringify(body);
  const response = await fetch(API + path, { method, headers, body: content, signal });
  if (response.ok) return response;
  const answer = await response.json().catch(() => undefined);
  throw new ApiError(answer?.error ?? { code: 'offline', message: `HTTP ${response.status}` });
}

export const sendJson = async <Answer>(...call: Parameters<typeof request>): Promise<Answer> =>
  (await request(...call)).json();

export const getJson = <Answer>(path: string): Promise<Answer> => sendJson('GET', path);

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let open = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = open + lines[0];
    open = lines.pop() ?? '';
    yield* lines;
  }
}

/** The items of a long answer, as they come. */
export async function* itemsOf<Item>(path: string, body: object, control: Control): AsyncGenerator<Item> {
  for await (const text of linesOf(await request('POST', path, body, control.signal))) {
    const line: StreamLine<Item> = JSON.parse(text);
    if ('end' in line) return;
    if ('error' in line) throw new ApiError(line.error);
    if ('item' in line) yield line.item;
    else control.onProgress?.(line);
  }
  throw new Error('the answer was cut short');
}

/** The one item of a long answer. */
export async function itemOf<Item>(path: string, body: object, control: Control): Promise<Item> {
  const items: Item[] = [];
  for await (const item of itemsOf<Item>(path, body, control)) items.push(item);
  return items[0];
}

export function saveAs(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** A link could not send the token, so the file is fetched first. */
export async function download(...call: Parameters<typeof request>): Promise<void> {
  const response = await request(...call);
  const [, plain = 'download', encoded] =
    /filename="([^"]*)"(?:; filename\*=UTF-8''(.*))?/.exec(response.headers.get('content-disposition') ?? '') ?? [];
  saveAs(encoded ? decodeURIComponent(encoded) : plain, await response.blob());
}
