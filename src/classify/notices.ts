import type { Notice } from '../model/classified-pull.js';
import { slugOf } from '../model/pull-record.js';
import type { Reading } from './agents/adapter.js';
import { ADAPTERS, APP_SUITES } from './agents/registry.js';
import { opensThread } from './entries.js';
import type { ReadEntry } from './read-entry.js';
import { type Passage, SAME_RUN_MS } from './runs/passages.js';
import { isSharedLogin } from './speakers/logins.js';
import { agentName } from './speakers/roster.js';

/** One notice for each subject, with the first item that shows it. */
export function noticesOf(entries: ReadEntry[], passages: Passage[]): Notice[] {
  const notices = new Map<string, Notice>();
  for (const notice of [...entries.flatMap(noticeFor), ...lostHistories(entries, passages)]) {
    const key = `${notice.type} ${notice.subject}`;
    if (!notices.has(key)) notices.set(key, notice);
  }
  return [...notices.values()];
}

function noticeFor({ speaker, agent, readings, inline, post, byAuthor }: ReadEntry): Notice[] {
  const { url, author } = post;
  if (speaker.role === 'machine-account') {
    return [{ type: 'machine-account', subject: author.login, url }];
  }
  const mayReview = inline
    ? opensThread(inline)
    : APP_SUITES.some((suite) => suite.isReviewComment(post.body));
  if (speaker.role === 'unknown-bot' && mayReview && !byAuthor) {
    return [{ type: 'unknown-bot', subject: author.login, url }];
  }
  const reading = readings.at(-1);
  const isUnparsed = [reading, ...(reading?.history ?? [])].some(
    (run) => run?.kind === 'unparsed' || run?.incomplete,
  );
  return agent && isUnparsed ? [{ type: 'unparsed-layout', subject: agent.id, url }] : [];
}

/** A finding that an edit erased before it was gathered would look like the bot's miss. */
function lostHistories(entries: ReadEntry[], passages: Passage[]): Notice[] {
  return entries.flatMap((entry) => {
    const { agent, channel, post, readings } = entry;
    const latest = readings.at(-1);
    const mayHoldRun = channel === 'issue_comment' && agent?.overwritesRuns;
    if (!mayHoldRun || !latest || !holdsRun(latest)) return [];
    // Most bots post a placeholder and fill it in. One that keeps a history writes whole runs.
    const grace = latest.history ? 0 : SAME_RUN_MS;
    if (Date.parse(post.updated_at) - Date.parse(post.created_at) <= grace) return [];
    const hasHistory = Boolean(latest.history?.length) || readings.filter(holdsRun).length > 1;
    const isLost = !hasHistory || lacksReviewedCommit(entry, entries, passages);
    return isLost ? [{ type: 'history-lost' as const, subject: agent.id, url: post.url }] : [];
  });
}

function holdsRun({ kind, history }: Pick<Reading, 'kind' | 'history'>): boolean {
  return history !== undefined || kind === 'clean' || kind === 'findings' || kind === 'unparsed';
}

/** Whether a review of the agent's points to a run that no comment holds any longer. */
function lacksReviewedCommit(
  { agent }: ReadEntry,
  entries: ReadEntry[],
  passages: Passage[],
): boolean {
  const kept = passages
    .filter(({ entry }) => entry.agent?.id === agent?.id && entry.channel === 'issue_comment')
    .flatMap(({ commit }) => commit?.slice(0, 7) ?? []);
  return entries.some(
    ({ agent: writer, channel, commit, readings }) =>
      writer?.id === agent?.id &&
      channel === 'review' &&
      readings.at(-1)?.kind === 'summary' &&
      kept.length > 0 &&
      commit !== null &&
      !kept.includes(commit.slice(0, 7)),
  );
}

/** What the notice means and what to do about it, as plain text. Show its `url` beside it. */
export function describeNotice({ type, subject }: Pick<Notice, 'type' | 'subject'>): string {
  if (type === 'unknown-bot') return describeUnknownBot(subject);
  if (type === 'machine-account') return describeMachineAccount(subject);
  if (type === 'history-lost') {
    return (
      `${agentName(subject)} overwrote an earlier review in its comment. A finding that was only ` +
      'there is lost, and can show as a gap. If the bot can keep its history, turn that on.'
    );
  }
  const advice = ADAPTERS.some(({ id }) => id === subject)
    ? 'Read the linked comment; a newer reviewgap may know the layout.'
    : 'Its findings are read from inline comments, and from lists that give a severity or a file:line.';
  return (
    `${agentName(subject)}: a review could not be read in full. It does not count as clean, but a ` +
    `finding that is only there can show as a gap. ${advice}`
  );
}

function describeMachineAccount(login: string): string {
  return (
    `${login} writes like a machine, so its comments are not counted as a person's. If it is a ` +
    `person, add "humanLogins": [${JSON.stringify(login)}] to reviewgap.config.json. If it is a ` +
    'review bot, add it to "customAgents". To silence this, add it to "ignoreLogins".'
  );
}

function describeUnknownBot(login: string): string {
  const agent = isSharedLogin(login)
    ? { id: 'in-house', logins: [login], marker: 'TEXT IN ITS COMMENTS' }
    : { id: slugOf(login), logins: [login] };
  const asPerson = login.endsWith('[bot]') ? '' : ' If it is a person, add it to "humanLogins".';
  return (
    `${login} left review comments but is not a known reviewer, so they are not counted. To ` +
    `audit it, add "customAgents": [${JSON.stringify(agent)}] to reviewgap.config.json; if it ` +
    `does not review, add "ignoreLogins": [${JSON.stringify(login)}].${asPerson}`
  );
}
