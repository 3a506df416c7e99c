import { z } from 'zod';
import { excerpt } from '../util/text.js';
import { GitHubError } from './github-error.js';
import type { Host } from './host.js';
import { type Token, tokenHint } from './token.js';

// How to read an answer that is not the one hoped for.

export interface HttpResponse {
  status: number;
  headers: Headers;
  text: string;
}

export interface Caller {
  host: Host;
  token: Token | undefined;
}

/** A rate limit, and how long GitHub says it lasts. */
export interface RateLimit {
  kind: 'hourly' | 'secondary';
  seconds: number | undefined;
}

export const graphqlError = z.object({
  type: z.string().nullish(),
  code: z.string().nullish(),
  message: z.string().default(''),
  path: z.array(z.union([z.string(), z.number()])).nullish(),
});
export type GraphqlError = z.output<typeof graphqlError>;

const SECONDARY = /secondary rate limit|abuse detection/i;
const HEAVY =
  /RESOURCE_LIMITS|MAX_NODE_LIMIT|SERVICE_UNAVAILABLE|went wrong while executing|time(d )?out/i;
const MESSAGE_LENGTH = 300;

export function limitOf(
  { status, headers, text }: HttpResponse,
  errors: GraphqlError[],
): RateLimit | undefined {
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  const retryAfter = Number.parseFloat(headers.get('retry-after') ?? '');
  const isLimit =
    status === 429 ||
    (status === 403 && (isSpent || retryAfter >= 0 || SECONDARY.test(text))) ||
    errors.some(({ type, message }) => type?.startsWith('RATE_LIMIT') || SECONDARY.test(message));
  if (!isLimit) return undefined;
  if (retryAfter >= 0) return { kind: isSpent ? 'hourly' : 'secondary', seconds: retryAfter };
  if (!isSpent) return { kind: 'secondary', seconds: undefined };
  // Measured on the server's clock, since this machine's may be wrong.
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const seconds = Number.parseFloat(headers.get('x-ratelimit-reset') ?? '') - now / 1000;
  return { kind: 'hourly', seconds: Number.isNaN(seconds) ? undefined : seconds };
}

export function httpFailure({ status, headers, text }: HttpResponse, caller: Caller): GitHubError {
  const { host, token } = caller;
  const said = withoutToken(messageIn(text), token);
  const message = `${host.name} answered ${status}${said ? `: ${said}` : '.'}`;
  if (status === 401 && token) {
    return new GitHubError('bad-token', `${host.name} refused the token from ${token.source}.`, {
      hint: 'It may have expired, or belong to another host. Set GH_TOKEN to a new one.',
      status,
    });
  }
  if (status === 401) return noToken(host);
  if (status === 403 || status === 451 || signOnUrl(headers)) {
    return new GitHubError('forbidden', message, { status, hint: accessHint(headers, said) });
  }
  if (status === 404 || status === 410) return new GitHubError('not-found', message, { status });
  return new GitHubError(status >= 500 ? 'unavailable' : 'rejected', message, { status });
}

export function graphqlFailure(
  { type, message }: GraphqlError,
  headers: Headers,
  { host, token }: Caller,
): GitHubError {
  const text = `${host.name} answered: ${withoutToken(message, token)}`;
  const isHidden = type === 'NOT_FOUND' && signOnUrl(headers) !== undefined;
  if (isHidden || type === 'FORBIDDEN' || type === 'INSUFFICIENT_SCOPES') {
    return new GitHubError('forbidden', text, { hint: accessHint(headers, message) });
  }
  if (type === 'NOT_FOUND') return new GitHubError('not-found', text);
  return new GitHubError(HEAVY.test(`${type} ${message}`) ? 'too-heavy' : 'rejected', text);
}

export function noToken(host: Host): GitHubError {
  return new GitHubError('no-token', `This needs a token for ${host.name}.`, {
    hint: tokenHint(host),
  });
}

/** Where a token is authorised for single sign-on, if the lack of that is why it was refused. */
function signOnUrl(headers: Headers): string | undefined {
  return /url=([^\s;]+)/.exec(headers.get('x-github-sso') ?? '')?.[1];
}

function accessHint(headers: Headers, message: string): string {
  const url = signOnUrl(headers);
  if (url) return `Authorise the token for single sign-on at ${url}`;
  if (/\bSAML\b/.test(message))
    return "Authorise the token for single sign-on in GitHub's settings.";
  const needed = headers.get('x-accepted-github-permissions');
  if (needed) return `The token needs these permissions: ${needed}.`;
  return 'The token needs access to the pull requests, issues and contents of the repository.';
}

function messageIn(text: string): string {
  try {
    const body = JSON.parse(text);
    return String(body.message ?? body.errors?.[0]?.message ?? '');
  } catch {
    return '';
  }
}

function withoutToken(text: string, token: Token | undefined): string {
  // A stand-in token such as "x" is no secret, and hiding it would garble the message.
  const isSecret = token !== undefined && token.value.length >= 8;
  return excerpt(isSecret ? text.replaceAll(token.value, '[token]') : text, MESSAGE_LENGTH);
}
