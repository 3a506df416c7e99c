import { explainNotFound, type Session, startSession } from '../../gather/session.js';
import type { GitHub } from '../../github/client.js';
import { isFault } from '../../github/github-error.js';
import { type RateLimits, readRateLimits } from '../../github/rate-limits.js';
import { tokenHint } from '../../github/token.js';
import { askForIssues, labelledIssues } from '../../github/tracking-queries.js';
import { readStore } from '../../store/store.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { connectWorkspace } from '../connect.js';
import type { ScopeOptions } from '../options.js';
import { choiceInOptions, defaultChoice, type RepoChoice } from '../scope.js';
import { type CheckResult, check, type DoctorCheck, skipped } from './check.js';

export const GITHUB_CHECKS = ['token', 'rate limit', 'access'];

const LOW_SHARE = 0.1;

/** `database` is where the workspace's host is kept, or `:memory:` if that cannot be opened. */
export async function githubChecks(
  context: Context,
  options: ScopeOptions,
  database: string,
): Promise<DoctorCheck[]> {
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
      const access: DoctorCheck[] = choice
        ? await accessChecks(session, choice)
        : [{ ...chosen, status: options.repos || options.org ? 'failed' : 'warning' }];
      return [token, { name: 'rate limit', ...describeLimits(limits, github) }, ...access];
    } finally {
      github?.close();
    }
  });
}

function describeToken({ tokenSource, host }: GitHub): CheckResult | string {
  if (tokenSource) return `${host.name} accepts the token from ${tokenSource}.`;
  const message = `There is no token for ${host.name}, so only a few public PRs an hour can be read.`;
  return { status: 'warning', message, hint: tokenHint(host) };
}

function describeLimits(limits: RateLimits | null, { tokenSource }: GitHub): CheckResult {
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

async function accessChecks(session: Session, { repos, org }: RepoChoice): Promise<DoctorCheck[]> {
  const checks = repos.map((repo) => checkAccess(session, repo, () => probeRepo(session, repo)));
  const ofOrg = org ? orgChecks(session, org) : [];
  return [...(await Promise.all(checks)), ...(await ofOrg), ...(await issueChecks(session, repos))];
}

function checkAccess(
  session: Session,
  name: string,
  probe: () => Promise<string | CheckResult>,
): Promise<DoctorCheck> {
  return check('access', () =>
    probe().catch((error) => {
      if (!isFault(error, 'forbidden')) throw explainNotFound(session, name, error);
      return { status: 'failed', message: `${name}: ${error.message}`, hint: error.hint };
    }),
  );
}

/** Lists and reads as gathering does, because commits and files need more rights than a list. */
async function probeRepo({ source }: Session, repo: string): Promise<string | CheckResult> {
  const { value: page, done } = await source.pages(repo).next();
  const pulls = done ? [] : page.pulls;
  const pull = pulls.find(({ closed_at }) => closed_at !== null) ?? pulls[0];
  if (!pull) {
    return { status: 'warning', message: `${repo} has no pull request to try reading.` };
  }
  await pull.fetch();
  return `The pull requests of ${repo} can be read.`;
}

/** One check for the organisation, and one for each of its repositories that fails. */
async function orgChecks(
  session: Session,
  org: NonNullable<RepoChoice['org']>,
): Promise<DoctorCheck[]> {
  let repos: string[] = [];
  const listing = await checkAccess(session, org.login, async () => {
    repos = (await session.source.reposOf(org.login)).filter(org.includes);
    const message = `${org.login} shows ${counted(repos.length, 'chosen repository', 'chosen repositories')}.`;
    const hint = "Check the globs, and the token's access to it.";
    return repos.length > 0 ? message : { status: 'failed', message, hint };
  });
  // Without a token, only public ones are listed, and ten of them would spend the hour's requests.
  const probed = session.github.tokenSource ? repos : repos.slice(0, 1);
  const checks = await Promise.all(
    probed.map((repo) => checkAccess(session, repo, () => probeRepo(session, repo))),
  );
  const failed = checks.filter(({ status }) => status === 'failed');
  return [listing, ...failed, ...(await issueChecks(session, probed))];
}

/** A report does without tracking issues, so a token that may not read them gets only a warning. */
async function issueChecks({ context, github }: Session, repos: string[]): Promise<DoctorCheck[]> {
  const label = context.workspace.config.trackingLabel;
  const queries = repos.map((repo) => ({ ...labelledIssues(repo, label), isEnough: () => true }));
  // Whatever fails the whole query has failed the probe of pull requests too.
  const answers = await askForIssues(github, queries).catch(() => []);
  const refused = answers.filter(({ error }) => isFault(error, 'forbidden'));
  return refused.map(({ query }) => ({
    name: 'access',
    status: 'warning',
    message: `The issues of ${query.repo} cannot be read, so a report cannot tell which topics are tracked.`,
    hint: 'Give the token read access to issues.',
  }));
}
