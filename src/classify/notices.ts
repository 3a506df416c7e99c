import type { Notice } from '../model/classified-pull.js';
import { slugOf } from '../model/pull-record.js';
import { ADAPTERS, APP_SUITES } from './agents/registry.js';
import { opensThread } from './entries.js';
import type { ReadEntry } from './read-entry.js';
import { isSharedLogin } from './speakers/logins.js';
import { agentName } from './speakers/roster.js';

/** One notice for each subject, with the first item that shows it. */
export function noticesOf(entries: ReadEntry[]): Notice[] {
  const notices = new Map<string, Notice>();
  for (const notice of entries.flatMap(noticeFor)) {
    const key = `${notice.type} ${notice.subject}`;
    if (!notices.has(key)) notices.set(key, notice);
  }
  return [...notices.values()];
}

function noticeFor({ speaker, agent, readings, inline, post, byAuthor }: ReadEntry): Notice[] {
  const { url, author } = post;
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

/** What the notice means and what to do about it, as plain text. Show its `url` beside it. */
export function describeNotice({ type, subject }: Pick<Notice, 'type' | 'subject'>): string {
  if (type === 'unknown-bot') return describeUnknownBot(subject);
  const advice = ADAPTERS.some(({ id }) => id === subject)
    ? 'Read the linked comment; a newer reviewgap may know the layout.'
    : 'Its findings are read from inline comments, and from lists that give a severity or a file:line.';
  return (
    `${agentName(subject)}: a review could not be read in full. It does not count as clean, but a ` +
    `finding that is only there can show as a gap. ${advice}`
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
