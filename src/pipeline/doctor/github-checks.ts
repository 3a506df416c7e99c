import { explainNotFound, type Session, startSession } from '../../gather/session.js';
import { probePulls, type RateLimits, readRateLimits } from '../../github/access.js';
import type { GitHub } from '../../github/client.js';
import { GitHubError } from '../../github/github-error.js';
import { tokenHint } from '../../github/token.js';
import { readStore } from '../../store/store.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { connectWorkspace } from '../connect.js';
import { choiceInOptions, defaultChoice, type RepoChoice, type ScopeOptions } from '../scope.js';
import { type Check, check, type Outcome, skipped } from './check.js';

export const GITHUB_CHECKS = ['token', 'rate limit', 'access'];

const LOW_SHARE = 0.1;

/** `database` is where the workspace's host is kept, or `:memory:` if that cannot be opened. */
export async function githubChecks(
  context: Context,
  options: ScopeOptions,
  database: string,
): Promise<Check[]> {
  if (context.offline) return skipped(GITHUB_CHECKS, 'Not checked under --offline.');
  let choice: RepoChoice | undefined;
  const chosen = await check('access', () => {
    choice = choiceInOptions(context, options) ?? defaultChoice(context);
    return 'The repositories are named.';
  });

  return readStore(database, async (store) => {
    let github: GitHub | undefined;
    let limits: RateLimits | null = null;
    const token = await check('token', async () => {
      github = await connectWorkspace(context, store, { host: choice?.host, maxWaitSeconds: 0 });
      limits = await readRateLimits(github);
      return describeToken(github);
    });
    try {
      if (!github || token.status === 'failed') {
        return [token, ...skipped(GITHUB_CHECKS.slice(1), 'GitHub gave no usable answer.')];
      }
      const session = startSession(context, store, github);
      const access: Check[] = choice
        ? await accessChecks(session, choice)
        : [{ ...chosen, status: options.repos || options.org ? 'failed' : 'warning' }];
      return [token, { name: 'rate limit', ...describeLimits(limits, github) }, ...access];
    } finally {
      github?.close();
    }
  });
}

function describeToken({ tokenSource, host }: GitHub): Outcome | string {
  if (tokenSource) return `${host.name} accepts the token from ${tokenSource}.`;
  const message = `There is no token for ${host.name}, so only a few public PRs an hour can be read.`;
  return { status: 'warning', message, hint: tokenHint(host) };
}

function describeLimits(limits: RateLimits | null, { tokenSource }: GitHub): Outcome {
  if (!limits) return { status: 'ok', message: 'The server reports no rate limit.' };
  const graphql = tokenSource ? limits.graphql : undefined;
  const budgets = [
    { ...limits.core, unit: 'REST request' },
    ...(graphql ? [{ ...graphql, unit: 'GraphQL point' }] : []),
  ];
  const left = budgets.map(
    ({ remaining, limit, unit }) =>
      `${remaining.toLocaleString('en-US')} of ${counted(limit, unit)}`,
  );
  const message = `${left.join(' and ')} are left.`;
  const low = budgets.find(({ remaining, limit }) => remaining < limit * LOW_SHARE);
  if (!low) return { status: 'ok', message };
  const reset = new Date(low.reset * 1000).toISOString().slice(11, 16);
  return {
    status: 'warning',
    message,
    hint: `Wait until ${reset} UTC, or let gather wait for you.`,
  };
}

async function accessChecks(session: Session, { repos, org }: RepoChoice): Promise<Check[]> {
  const access = (name: string, probe: () => Promise<string | Outcome>): Promise<Check> =>
    check('access', () =>
      probe().catch((error) => {
        throw error instanceof GitHubError ? explainNotFound(session, name, error) : error;
      }),
    );
  const checks = repos.map((repo) =>
    access(repo, async () => {
      await probePulls(session.github, repo);
      return `The pull requests of ${repo} can be read.`;
    }),
  );
  return Promise.all(org ? [...checks, access(org.login, () => orgAccess(session, org))] : checks);
}

async function orgAccess(
  { source, github }: Session,
  org: NonNullable<RepoChoice['org']>,
): Promise<string | Outcome> {
  const repos = (await source.reposOf(org.login)).filter(org.includes);
  const message = `${org.login} shows ${counted(repos.length, 'chosen repository', 'chosen repositories')}.`;
  const [first] = repos;
  if (!first) {
    return { status: 'failed', message, hint: "Check the globs, and the token's access to it." };
  }
  await probePulls(github, first);
  return message;
}
