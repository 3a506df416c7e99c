import type { Octokit } from '@octokit/rest';
import { ReviewgapError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import { createGraphql, type Graphql } from './graphql.js';
import { type Host, resolveHost } from './host.js';
import { createOctokit } from './octokit.js';
import { findToken } from './token.js';
import { createTransport, type Usage } from './transport.js';

/** Every failure is a `GitHubError`. Reads are retried; writes are sent once. */
export interface GitHub extends Graphql {
  host: Host;
  /** Where the token came from, such as `GH_TOKEN`. Null without one: only REST works then. */
  tokenSource: string | null;
  /** For REST. It throws a 304 as an error of its own, with that `status`. */
  octokit: Octokit;
  usage(): Usage;
  /** Abandons requests and waits that are under way, and refuses new ones. */
  close(): void;
}

export interface ConnectOptions {
  /** The host of a pasted URL or a git remote. `--api-url` and `GITHUB_API_URL` beat it. */
  host?: string | null | undefined;
  /** The longest wait for a rate limit. Default: past the hour with a token, else two minutes. */
  maxWaitSeconds?: number | undefined;
  /** The length of the minute that queries are paced to. Only tests shorten it. */
  minuteMs?: number;
}

const MAX_WAIT_SECONDS = { withToken: 65 * 60, withoutToken: 2 * 60 };

/** Makes no request by itself. */
export function connectGitHub(context: Context, options: ConnectOptions = {}): GitHub {
  if (context.offline) {
    throw new ReviewgapError('This needs GitHub, and --offline forbids the network.', {
      hint: 'Run it without --offline.',
      code: 'offline',
    });
  }
  const host = resolveHost(context, options.host);
  const caller = { host, token: findToken(host, context.env) };
  const maxWaitSeconds =
    options.maxWaitSeconds ?? MAX_WAIT_SECONDS[caller.token ? 'withToken' : 'withoutToken'];
  const transport = createTransport(caller, context, { ...options, maxWaitSeconds });
  const octokit = createOctokit(transport, caller);
  return {
    host,
    tokenSource: caller.token?.source ?? null,
    octokit,
    ...createGraphql(octokit, transport, caller),
    usage: transport.usage,
    close: transport.close,
  };
}
