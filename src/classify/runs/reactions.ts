import type { AgentRun } from '../../model/classified-pull.js';
import { type PullRecord, type Reaction, slugOf } from '../../model/pull-record.js';
import { compareText } from '../../util/text.js';
import type { ClassifySettings } from '../settings.js';
import { isSameAccount, namesAccount } from '../speakers/logins.js';
import { type Roster, rosterOf } from '../speakers/roster.js';

/** Adds the clean runs that show only as a reaction to the PR, each in its place in time. */
export function withReactionRuns(
  runs: AgentRun[],
  record: PullRecord,
  settings: ClassifySettings,
): AgentRun[] {
  const roster = rosterOf(settings);
  return record.reactions
    .filter(({ author }) => author.is_bot && !isSameAccount(author, record.author))
    .filter(({ author }) => !settings.ignoreLogins.some((login) => namesAccount(login, author)))
    .flatMap((reaction) => runOf(reaction, record.url, roster) ?? [])
    .reduce(inserted, runs);
}

function runOf(
  { content, author, created_at }: Reaction,
  url: string,
  { bySlug }: Roster,
): AgentRun | undefined {
  const adapter = bySlug.get(slugOf(author.login));
  if (adapter?.cleanReaction !== content) return undefined;
  const unknown = { commit: null, verdict: null, wording: '' };
  return { agent: adapter.id, state: 'clean', url, created_at, findings: [], ...unknown };
}

function inserted(runs: AgentRun[], run: AgentRun): AgentRun[] {
  const next = runs.findIndex(
    ({ agent, created_at }) =>
      agent === run.agent && compareText(created_at ?? '', run.created_at ?? '') > 0,
  );
  return runs.toSpliced(next < 0 ? runs.length : next, 0, run);
}
