import { graphqlSource } from '../github/batched/graphql-source.js';
import type { GitHub } from '../github/client.js';
import { GitHubError, isFault } from '../github/github-error.js';
import type { PullSource } from '../github/pull-source.js';
import { REST_REQUESTS_A_PULL, restSource } from '../github/rest-source.js';
import { tokenHint } from '../github/token.js';
import { saveFact } from '../store/facts.js';
import type { Store } from '../store/tables.js';
import { counted } from '../util/text.js';
import type { Context } from '../workspace/context.js';

/** What every step of reading from GitHub works with. */
export interface Session {
  context: Context;
  store: Store;
  github: GitHub;
  source: PullSource;
}

export function startSession(context: Context, store: Store, github: GitHub): Session {
  const source = github.tokenSource ? graphqlSource(github) : restSource(github.octokit);
  return { context, store, github, source };
}

/** Call it once the host has answered: a mistyped address must not claim the workspace. */
export function claimHost({ store, github }: Session): Promise<void> {
  return saveFact(store, 'api_url', github.host.apiUrl);
}

export function warnIfTokenless({ context, github, source }: Session): void {
  if (source.name !== 'rest') return;
  const { budget } = github.usage();
  const allowance = budget
    ? ` The limit is ${counted(budget.limit, 'request')} an hour, and what is left allows about ${counted(Math.floor(budget.remaining / REST_REQUESTS_A_PULL), 'PR')}.`
    : '';
  context.reporter.warn(
    `There is no token for ${github.host.name}, so each PR takes ${REST_REQUESTS_A_PULL} requests and ` +
      `comes without thread state or reactions.${allowance} ${tokenHint(github.host)}`,
  );
}

/** GitHub answers alike for a typo and for something private, so the message names both. */
export function explainNotFound<T>({ github }: Session, what: string, error: T): T | GitHubError {
  if (!isFault(error, 'not-found')) return error;
  const access = github.tokenSource
    ? `If it is private, the token from ${github.tokenSource} needs access to it.`
    : `If it is private, it takes a token. ${tokenHint(github.host)}`;
  return new GitHubError('not-found', `${what} was not found on ${github.host.name}.`, {
    hint: `Check the spelling. ${access}`,
  });
}
