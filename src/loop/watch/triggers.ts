import type { LiveThread } from '../../github/live/live-pull.js';
import { proseOf } from '../../text/markdown/prose.js';
import { type Discussion, isPersons, type Note, notesOf } from '../discussion.js';
import { markerOf } from '../markers.js';

/** A comment that asks the watcher for something. */
export interface Trigger {
  note: Note;
  thread: LiveThread | null;
}

/** Those that have no reply yet, oldest first, whoever wrote them. */
export function openTriggers(discussion: Discussion, mention: string): Trigger[] {
  const notes = [...discussion.notes.values()];
  const done = new Set(notes.map(({ marker }) => marker?.type === 'watch' && marker.trigger));
  const continuing = new Set([...repliesToUs(discussion), ...answersToQuestions(discussion)]);
  return notes
    .filter((note) => canTrigger(note) && !done.has(note.id))
    .filter((note) => continuing.has(note) || mentions(note.post.body, mention))
    .map((note) => ({ note, thread: threadOf(note, discussion) }));
}

/** The watcher's replies to one trigger, oldest first. More than one means a race. */
export function repliesTo({ notes }: Discussion, id: string): Note[] {
  return [...notes.values()].filter(
    ({ marker }) => marker?.type === 'watch' && marker.trigger === id,
  );
}

/** The last editor counts too, since an edit can put any words under a trusted name. */
export async function isAllowed(
  { post }: Note,
  { pull, trust }: Discussion,
  allowUsers: string[],
): Promise<boolean> {
  for (const account of [post.author, pull.editors.get(post.url) ?? post.author]) {
    if (!allowUsers.includes(account.login.toLowerCase()) && !(await trust(account))) return false;
  }
  return true;
}

/** As a whole word, outside code and quotations: not in an address, a path or a longer name. */
export function mentions(body: string, name: string): boolean {
  const word = new RegExp(
    String.raw`(?<![\p{L}\p{N}@/-]|\w_)@${name}(?![\p{L}\p{N}-]|[/_]\w)`,
    'iu',
  );
  return word.test(body) && word.test(proseOf(body));
}

function canTrigger(note: Note): boolean {
  return isPersons(note) && markerOf(note.post.body) === null;
}

/** What was said straight after the watcher in a thread. A bot's remark between does not count. */
function repliesToUs(discussion: Discussion): Note[] {
  return discussion.pull.threads.flatMap(({ comments }) => {
    const said = notesOf(discussion, 'review_comment', comments).filter(
      (note) => note.marker || isPersons(note),
    );
    return said.filter((_, index) => said[index - 1]?.marker?.type === 'watch');
  });
}

/** Each asker's next top-level comment after our question, unless they answered in its thread. */
function answersToQuestions(discussion: Discussion): Note[] {
  const notes = [...discussion.notes.values()];
  return notes.flatMap(({ marker, reading }, index) => {
    if (marker?.type !== 'watch' || marker.result !== 'question') return [];
    const asker = discussion.notes.get(marker.trigger)?.post.author.login;
    const isInReach = ({ reading: { channel, inline } }: Note): boolean =>
      inline ? inline.thread_id === reading.inline?.thread_id : channel === 'issue_comment';
    const next = notes
      .slice(index + 1)
      .find((note) => note.post.author.login === asker && canTrigger(note) && isInReach(note));
    return next && !next.reading.inline ? [next] : [];
  });
}

function threadOf({ reading }: Note, { pull }: Discussion): LiveThread | null {
  return pull.threads.find(({ root_id }) => root_id === reading.inline?.thread_id) ?? null;
}
