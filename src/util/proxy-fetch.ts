import type { Agent, Dispatcher } from 'undici';
import { UsageError } from './errors.js';

type ProxyVariables = Record<string, string | undefined>;
type Timeouts = Pick<Agent.Options, 'headersTimeout' | 'bodyTimeout'>;

/**
 * A `fetch` that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` of `env`. `timeouts` replace
 * Node's own, which give up on a silent server after five minutes; 0 means never.
 */
export function proxyFetch(env: ProxyVariables, timeouts?: Timeouts): typeof fetch {
  const httpProxy = proxyAddress(env, 'HTTP_PROXY');
  const httpsProxy = proxyAddress(env, 'HTTPS_PROXY');
  // Most runs have no proxy, and need not spend time on loading undici.
  if (!httpProxy && !httpsProxy && !timeouts) return fetch;

  const options = { ...timeouts, httpProxy, httpsProxy, noProxy: directHosts(env) };
  let dispatcher: Dispatcher | undefined;
  return async (url, init) => {
    const undici = await import('undici');
    dispatcher ??= withoutWarnings(() => new undici.EnvHttpProxyAgent(options));
    const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>;
    return send(url, { ...init, dispatcher });
  };
}

/** The name of the variable that may send a request for `url` to a proxy, for error messages. */
export function proxyVariable(env: ProxyVariables, url: string): string | undefined {
  const names = url.startsWith('https:') ? ['HTTPS_PROXY', 'HTTP_PROXY'] : ['HTTP_PROXY'];
  return names.find((name) => read(env, name));
}

function read(env: ProxyVariables, name: string): string {
  return env[name.toLowerCase()]?.trim() || env[name]?.trim() || '';
}

function proxyAddress(env: ProxyVariables, name: string): string {
  const given = read(env, name);
  // curl and gh take `proxy.example.com:3128` too.
  const address = given === '' || given.includes('://') ? given : `http://${given}`;
  if (address === '' || (URL.canParse(address) && /^https?:/i.test(address))) return address;
  // The value is not repeated, because it may hold a password.
  throw new UsageError(`${name} is not the address of an HTTP proxy.`, {
    hint: 'Write it like http://proxy.example.com:3128. SOCKS proxies are not supported.',
  });
}

/** For curl and gh, `example.com` covers `api.example.com`. undici wants `.example.com` for that. */
function directHosts(env: ProxyVariables): string {
  const hosts = read(env, 'NO_PROXY').match(/[^,\s]+/g) ?? [];
  if (hosts.some((host) => host === '*')) return '*';
  return hosts.flatMap((host) => [host, `.${host}`]).join();
}

/** undici 6 prints that this agent is experimental, which a user can do nothing about. */
function withoutWarnings<T>(create: () => T): T {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return create();
  } finally {
    process.emitWarning = emitWarning;
  }
}
