import { isFault } from '../../github/github-error.js';
import { deleteComment } from '../../github/live/writes.js';
import { messageOf, ReviewgapError } from '../../util/errors.js';
import { markedComment, quotation } from '../comment.js';
import { textOf } from '../discussion.js';
import { postOnce, SETTLE_MS } from '../post-once.js';
import { repliesTo } from './triggers.js';
import { type OpenTrigger, readDiscussion, type Watcher } from './watcher.js';
import type { TriggerOutcome } from './work.js';

/** Replies where the request was made, and gives the URL of the one reply that stands. */
export async function respond(
  watcher: Watcher,
  task: OpenTrigger,
  outcome: TriggerOutcome,
): Promise<string> {
  const { discussion, note, thread } = task;
  const destination = { pull: discussion.pull, thread };
  async function firstReply(): Promise<{ id: number; url: string } | undefined> {
    return repliesTo(await readDiscussion(watcher, discussion.pull.number), note.id)[0]?.post;
  }
  const posting = await postOnce(watcher.github, {
    destination,
    body: replyBody(task, outcome),
    lookAgain: async () => (await firstReply())?.url ?? null,
    settleMs: SETTLE_MS,
  });
  if (posting.state === 'unknown') throw new ReviewgapError(posting.problem);
  if (posting.id === null) return posting.url;

  // Of two watchers that raced, both see the same order, so exactly one withdraws.
  try {
    const first = await firstReply();
    if (!first || first.id >= posting.id) return posting.url;
    await deleteComment(watcher.github, destination, posting.id).catch((error) => {
      if (!isFault(error, 'not-found')) throw error;
    });
    return first.url;
  } catch (error) {
    watcher.context.reporter.warn(`${posting.url} may repeat another reply. ${messageOf(error)}`);
    return posting.url;
  }
}

function replyBody(
  { note, thread }: OpenTrigger,
  { result, message, commit }: TriggerOutcome,
): string {
  const paragraphs = [message, commit && `Commit: ${commit}`];
  return markedComment(
    thread ? paragraphs : [quotation(textOf(note)), ...paragraphs, `In reply to ${note.post.url}`],
    { type: 'watch', trigger: note.id, result },
  );
}
