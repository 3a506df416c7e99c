import { type Discussion, isPersons } from '../discussion.js';
import type { LiveItem } from '../feedback/items.js';
import { answersTo, withStatuses } from '../feedback/status.js';

/** A person's request that we turned down. It blocks nothing, but whoever merges should know. */
export interface DeclinedRequest {
  id: string;
  url: string;
  author: string;
  verdict: 'declined' | 'not-addressing';
  text: string;
  reply_url: string;
}

/** Those still open are left out, because they are blockers. */
export function declinedRequests(discussion: Discussion, items: LiveItem[]): DeclinedRequest[] {
  return withStatuses(discussion, items).flatMap((item) => {
    const { id, root, replies, text, status } = item;
    const answer = answersTo(item).at(-1);
    const verdict = answer?.marker.verdict;
    // A person may also have taken up a bot's finding, in a reply.
    const asker = [root, ...replies].find((note) => isPersons(note) && !note.reading.by_pr_author);
    if (status !== 'handled' || !answer || !asker) return [];
    if (verdict !== 'declined' && verdict !== 'not-addressing') return [];
    const author = asker.post.author.login;
    return { id, url: root.post.url, author, verdict, text, reply_url: answer.post.url };
  });
}
