import { type PullRecord, type Reaction, slugOf } from '../../github/pull-record.js';
import { compareText } from '../../util/text.js';
import type { AgentRun } from '../classified-pull.js';
import type { ClassifySettings } from '../settings.js';
import { isSameAccount, namesAccount } from '../speakers/logins.js';
import { BUILT_IN_AGENTS } from '../speakers/roster.js';

/** Adds the clean runs that show only as a reaction to the PR, each in its place in time. */
export function withReactionRuns(
  runs: AgentRun[],
  record: PullRecord,
  { ignoreLogins }: ClassifySettings,
): AgentRun[] {
  return record.reactions
    .filter(({ author }) => author.is_bot && !isSameAccount(author, record.author))
    .filter(({ author }) => !ignoreLogins.some((login) => namesAccount(login, author)))
    .flatMap((reaction) => runOf(reaction, record.url) ?? [])
    .reduce(inserted, runs);
}

function runOf({ content, author, created_at }: Reaction, url: string): AgentRun | undefined {
  const agent = BUILT_IN_AGENTS.find(
    ({ cleanReaction, logins }) =>
      cleanReaction === content && logins.includes(slugOf(author.login)),
  )?.id;
  if (agent === undefined) return undefined;
  const unknown = { commit: null, verdict: null, wording: '' };
  return { agent, state: 'clean', url, created_at, findings: [], ...unknown };
}

function inserted(runs: AgentRun[], run: AgentRun): AgentRun[] {
  const next = runs.findIndex(
    ({ agent, created_at }) =>
      agent === run.agent && compareText(created_at ?? '', run.created_at ?? '') > 0,
  );
  return runs.toSpliced(next < 0 ? runs.length : next, 0, run);
}
