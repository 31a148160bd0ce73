// Who may use the server. Every route is guarded, unless it says `config: { open: true }`, which waives the token.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { HttpError } from './http-error.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For a route that touches no document. */
    open?: boolean;
  }
}

export interface GuardSettings {
  /** The address listened on. */
  host: string;
  token?: string;
  /** Names by which a server on loopback is reached through a proxy. */
  allowHost?: string[];
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** A page can point its own name at 127.0.0.1, but cannot change the name that the browser sends. */
function checkHost({ headers }: FastifyRequest, { host, allowHost = [] }: GuardSettings): void {
  const name = urlOf(`http://${headers.host}`)?.hostname ?? '';
  if (!isLoopback(host) || isLoopback(name) || allowHost.includes(name)) return;
  throw new HttpError(403, 'forbidden', 'this server answers only to localhost; --allow-host adds a name');
}

function checkOrigin({ headers, routeOptions }: FastifyRequest, { allowHost = [] }: GuardSettings): void {
  const origin = urlOf(headers.origin ?? '');
  const isOwn = origin && (origin.host === headers.host?.toLowerCase() || allowHost.includes(origin.hostname));
  // A browser sends no Origin for a picture or a script, but it does say whose page asks.
  const site = headers['sec-fetch-site'];
  const isEmbedded = (site === 'cross-site' || site === 'same-site') && !routeOptions.config.open;
  if (headers.origin === undefined ? !isEmbedded : isOwn) return;
  throw new HttpError(403, 'forbidden', "other sites' pages may not use this server");
}

function checkToken({ headers, routeOptions }: FastifyRequest, { token }: GuardSettings): void {
  if (!token || routeOptions.config.open) return;
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (timingSafeEqual(digestOf(given), digestOf(token))) return;
  throw new HttpError(401, 'unauthorized', 'send the header Authorization: Bearer TOKEN');
}

export function addGuards(app: FastifyInstance, settings: GuardSettings): void {
  app.addHook('onRequest', async (request, reply) => {
    // A result is a stranger's text: no browser may run or cache it. A route that serves a page sets its own policy.
    reply.headers({
      'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    });
    checkHost(request, settings);
    checkOrigin(request, settings);
    checkToken(request, settings);
  });
}
