import { classifyPull, machineLogins, writingOn } from '../../classify/classify-pull.js';
import { explainNotFound, type Session, startSession } from '../../gather/session.js';
import { GitHubError } from '../../github/github-error.js';
import type { ListedPull } from '../../github/pull-source.js';
import type { Notice } from '../../model/classified-pull.js';
import { readStore } from '../../store/store.js';
import { groupBy, unique } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { connectWorkspace } from '../connect.js';
import type { RepoChoice } from '../scope.js';

/** Who reviewed the latest closed PRs. */
export interface BotSurvey {
  pulls: number;
  /** The most active first, each with the number of PRs that it ran on. */
  agents: { id: string; pulls: number }[];
  notices: Notice[];
  /** Whether every chosen repository was looked at. */
  isWhole: boolean;
}

/** Without a token a PR takes several of the hour's 60 requests, and a report needs the rest. */
const LIMITS = { graphql: { repos: 10, pulls: 50 }, rest: { repos: 1, pulls: 4 } };

/** Reads a few recent PRs from GitHub, and stores nothing. */
export function surveyBots(context: Context, choice: RepoChoice): Promise<BotSurvey> {
  return readStore(context.workspace.paths.database, async (store) => {
    const github = await connectWorkspace(context, store, { host: choice.host });
    return survey(startSession(context, store, github), choice).finally(github.close);
  });
}

async function survey(session: Session, { repos, org }: RepoChoice): Promise<BotSurvey> {
  const { source, context } = session;
  const ofOrg = org ? await named(session, org.login, source.reposOf(org.login)) : [];
  const all = unique([...repos, ...ofOrg.filter((repo) => org?.includes(repo))]);
  const limits = LIMITS[source.name];
  const chosen = all.slice(0, limits.repos);

  const listed: ListedPull[] = [];
  for (const repo of chosen) {
    const count = Math.ceil(limits.pulls / chosen.length);
    listed.push(...(await named(session, repo, latestClosed(session, repo, count))));
  }
  const records = await Promise.all(listed.map((pull) => pull.fetch()));
  const machines = machineLogins(records.flatMap(writingOn));
  const settings = { ...context.workspace.config, machines };
  const pulls = records.map((record) => classifyPull(record, settings));

  const runs = pulls.flatMap((pull) => unique(pull.runs.map(({ agent }) => agent)));
  const notices = groupBy(
    pulls.flatMap((pull) => pull.notices),
    ({ type, subject }) => `${type} ${subject}`,
  );
  return {
    pulls: pulls.length,
    agents: [...groupBy(runs, (id) => id)]
      .map(([id, { length }]) => ({ id, pulls: length }))
      .sort((a, b) => b.pulls - a.pulls || compareText(a.id, b.id)),
    notices: [...notices.values()].flatMap((group) => group.slice(0, 1)),
    isWhole: chosen.length === all.length && source.name === 'graphql',
  };
}

async function latestClosed({ source }: Session, repo: string, count: number) {
  const closed: ListedPull[] = [];
  for await (const { pulls } of source.pages(repo)) {
    closed.push(...pulls.filter(({ closed_at }) => closed_at !== null));
    if (closed.length >= count) break;
  }
  return closed.slice(0, count);
}

function named<T>(session: Session, name: string, reading: Promise<T>): Promise<T> {
  return reading.catch((error) => {
    throw error instanceof GitHubError ? explainNotFound(session, name, error) : error;
  });
}
