import type { LivePull } from '../../github/live/live-pull.js';
import { type Discussion, isOurSide, isPersons, type Note } from '../discussion.js';
import type { ReplyMarker, ReplyVerdict } from '../markers.js';
import { quotationsIn } from './quotations.js';
import type { Subject } from './subjects.js';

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

export interface Standing {
  status: Status;
  reason: Reason;
}

type OurReply = Note & { marker: ReplyMarker };

export function withStandings(discussion: Discussion, subjects: Subject[]): (Subject & Standing)[] {
  const isQuoted = quotationsIn(discussion);
  return subjects.map((subject) => {
    const reason = subject.thread
      ? threadReason(subject, discussion.pull)
      : commentReason(subject, isQuoted);
    return { ...subject, status: STATUSES[reason], reason };
  });
}

/** Where we gave this verdict on the text that `seen` digests, if we did. */
export function answerUrl(
  subject: Subject,
  verdict: ReplyVerdict,
  seen = subject.seen,
): string | null {
  const found = answersTo(subject).find(
    ({ marker }) => marker.verdict === verdict && marker.seen === seen,
  );
  return found?.post.url ?? null;
}

/** What `reply` has posted to it, oldest first. */
export function answersTo({ id, replies }: Subject): OurReply[] {
  return replies.filter(
    (note): note is OurReply => note.marker?.type === 'reply' && note.marker.item === id,
  );
}

function threadReason(subject: Subject, pull: LivePull): Reason {
  const { thread, root, replies } = subject;
  if (thread?.resolved) return 'resolved';
  const answer = answersTo(subject).at(-1);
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

function commentReason(subject: Subject, isQuoted: (subject: Subject) => boolean): Reason {
  const markers = answersTo(subject).map(({ marker }) => marker);
  if (markers.at(-1)?.verdict === 'needs-human') return 'needs-human';
  const isAnswered =
    markers.some(({ seen }) => seen === subject.seen) ||
    subject.replies.some((reply) => isWatchersAnswer(reply, subject)) ||
    isQuoted(subject);
  return isAnswered ? 'replied' : 'unanswered';
}

function isWatchersAnswer({ marker, post }: Note, { root }: Subject): boolean {
  const isAnswer = marker?.type === 'watch' && marker.result !== 'failed';
  return isAnswer && post.created_at >= root.post.updated_at;
}
