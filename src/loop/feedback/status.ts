import type { LivePull } from '../../github/live/live-pull.js';
import { type Discussion, isOurSide, isPersons, type Note } from '../discussion.js';
import type { ReplyMarker, ReplyVerdict } from '../markers.js';
import type { LiveItem } from './items.js';
import { quotationsIn } from './quotations.js';

const STATUSES = {
  resolved: 'handled',
  'needs-human': 'pending',
  'resolve-missing': 'pending',
  'follow-up': 'new',
  'author-replied': 'pending',
  replied: 'handled',
  unanswered: 'new',
} as const;

export type Reason = keyof typeof STATUSES;
export type Status = (typeof STATUSES)[Reason];

export interface ItemStatus {
  status: Status;
  reason: Reason;
}

type OurReply = Note & { marker: ReplyMarker };

export function withStatuses(discussion: Discussion, items: LiveItem[]): (LiveItem & ItemStatus)[] {
  const isQuoted = quotationsIn(discussion);
  return items.map((item) => {
    const reason = item.thread
      ? threadReason(item, discussion.pull)
      : commentReason(item, isQuoted);
    return { ...item, status: STATUSES[reason], reason };
  });
}

/** Where we gave this verdict on the text that `seen` digests, if we did. */
export function answerUrl(item: LiveItem, verdict: ReplyVerdict, seen = item.seen): string | null {
  const found = answersTo(item).find(
    ({ marker }) => marker.verdict === verdict && marker.seen === seen,
  );
  return found?.post.url ?? null;
}

/** What `reply` has posted to it, oldest first. */
export function answersTo({ id, replies }: LiveItem): OurReply[] {
  return replies.filter(
    (note): note is OurReply => note.marker?.type === 'reply' && note.marker.item === id,
  );
}

function threadReason(item: LiveItem, pull: LivePull): Reason {
  const { thread, root, replies } = item;
  if (thread?.resolved) return 'resolved';
  const answer = answersTo(item).at(-1);
  if (answer) {
    if (replies.slice(replies.indexOf(answer)).some(isPersons)) return 'follow-up';
    return answer.marker.verdict === 'needs-human' ? 'needs-human' : 'resolve-missing';
  }
  const last = replies.at(-1);
  if (!last || !isOurSide(last, pull)) return 'unanswered';
  // A tool that reviews under our login is someone else too.
  const addsToOwn = isPersons(root) && last.post.author.login === root.post.author.login;
  return addsToOwn ? 'unanswered' : 'author-replied';
}

function commentReason(item: LiveItem, isQuoted: (item: LiveItem) => boolean): Reason {
  const markers = answersTo(item).map(({ marker }) => marker);
  if (markers.at(-1)?.verdict === 'needs-human') return 'needs-human';
  const isAnswered =
    markers.some(({ seen }) => seen === item.seen) ||
    item.replies.some((reply) => isWatchersAnswer(reply, item)) ||
    isQuoted(item);
  return isAnswered ? 'replied' : 'unanswered';
}

function isWatchersAnswer({ marker, post }: Note, { root }: LiveItem): boolean {
  const isAnswer = marker?.type === 'watch' && marker.result !== 'failed';
  return isAnswer && post.created_at >= root.post.updated_at;
}
