import { type Discussion, isPersons } from '../discussion.js';
import { answersTo, withStandings } from '../feedback/status.js';
import type { Subject } from '../feedback/subjects.js';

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
export function declinedRequests(discussion: Discussion, subjects: Subject[]): DeclinedRequest[] {
  return withStandings(discussion, subjects).flatMap((subject) => {
    const { id, root, replies, text, status } = subject;
    const answer = answersTo(subject).at(-1);
    const verdict = answer?.marker.verdict;
    // A person may also have taken up a bot's finding, in a reply.
    const asker = [root, ...replies].find((note) => isPersons(note) && !note.item.by_pr_author);
    if (status !== 'handled' || !answer || !asker) return [];
    if (verdict !== 'declined' && verdict !== 'not-addressing') return [];
    const author = asker.post.author.login;
    return { id, url: root.post.url, author, verdict, text, reply_url: answer.post.url };
  });
}
