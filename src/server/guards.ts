// Who may use the server. Every route is guarded, unless it says `config: { open: true }`, which waives the token.
import { createHash, timingSafeEqual } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { DocstitchError } from '../model/errors.js';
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
  /** The addresses and ranges whose connections need no token. With these and no token, all others are refused. */
  trust?: string[];
  /** Names by which a server on loopback is reached through a proxy. */
  allowHost?: string[];
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Throws a usage error for what is no address or range. */
export function trustedAddresses(entries: readonly string[] = []): BlockList {
  const list = new BlockList();
  for (const entry of entries) {
    const [, address = '', prefix] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
    const bits = isIP(address) === 4 ? 32 : 128;
    if (!isIP(address) || Number(prefix) > bits) {
      throw new DocstitchError('usage', `--trust takes an IP address or a range such as 172.18.0.0/16, not "${entry}"`);
    }
    list.addSubnet(address, Number(prefix ?? bits), bits === 32 ? 'ipv4' : 'ipv6');
  }
  return list;
}

/** Only the connection's own address counts: a header such as X-Forwarded-For is the client's to write. */
const isFrom = (list: BlockList, { socket: { remoteAddress = '' } }: FastifyRequest): boolean =>
  isIP(remoteAddress) > 0 && list.check(remoteAddress, isIP(remoteAddress) === 4 ? 'ipv4' : 'ipv6');

/** Whether no site on the internet can have this name: an address, or a name such as a container's. */
const isLocalName = (name: string): boolean => /^(?:[\w-]+|\[.*\]|.*\.internal)$/.test(name) || isIP(name) > 0;

const hostNameOf = ({ headers }: FastifyRequest): string => urlOf(`http://${headers.host}`)?.hostname ?? '';

/** A page can point its own name at 127.0.0.1, but cannot change the name that the browser sends. */
function checkHost(request: FastifyRequest, { host, allowHost = [] }: GuardSettings): void {
  const name = hostNameOf(request);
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

function checkAccess(
  request: FastifyRequest,
  { token, trust = [], allowHost = [] }: GuardSettings,
  trusted: BlockList,
): void {
  if ((!token && trust.length === 0) || request.routeOptions.config.open) return;
  const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
  if (token && timingSafeEqual(digestOf(given), digestOf(token))) return;
  if (isFrom(trusted, request)) {
    // A browser at a trusted address could be led here by a site that points its own name at this server.
    const name = hostNameOf(request);
    if (isLocalName(name) || allowHost.includes(name)) return;
    throw new HttpError(403, 'forbidden', 'without a token, a name with dots must be given with --allow-host');
  }
  if (!token)
    throw new HttpError(403, 'forbidden', `the address ${request.socket.remoteAddress} is not among those of --trust`);
  throw new HttpError(401, 'unauthorized', 'send the header Authorization: Bearer TOKEN');
}

export function addGuards(app: FastifyInstance, settings: GuardSettings): void {
  const trusted = trustedAddresses(settings.trust);
  app.addHook('onRequest', async (request, reply) => {
    // A result is a stranger's text: no browser may run or cache it. A route that serves a page sets its own policy.
    reply.headers({
      'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    });
    checkHost(request, settings);
    checkOrigin(request, settings);
    checkAccess(request, settings, trusted);
  });
}
