import { fileFinder } from '../../github/live/files.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { placeInTopic } from '../../taxonomy/place.js';
import { type Discussion, type Note, textOf } from '../discussion.js';
import type { Target } from '../target.js';
import { batchesOf } from './batches.js';
import { type Cluster, clustersOf, type PastReviews } from './clusters.js';
import { fingerprintOf } from './fingerprint.js';
import { itemAt, itemsOf, type LiveItem } from './items.js';
import { type Location, locationOf } from './location.js';
import { type ItemStatus, type Status, withStatuses } from './status.js';

export interface Feedback {
  pr: string;
  url: string;
  head_sha: string;
  viewer: string;
  is_fork: boolean;
  pending_review: boolean;
  /** Of the whole pull request, even where a fragment picks one item. */
  fingerprint: string;
  counts: Record<Status, number>;
  items: FeedbackItem[];
  batches: string[][];
  clusters: Cluster[];
}

export interface FeedbackItem extends ItemStatus {
  id: string;
  kind: 'thread' | 'review' | 'comment';
  url: string;
  author: string;
  agent: string | null;
  trusted: boolean;
  text: string;
  category: string | null;
  replies: { author: string; text: string; url: string }[];
  location: Location | null;
}

const KINDS = { review_comment: 'thread', review: 'review', issue_comment: 'comment' } as const;

/** `dropped` has the ids of the bodies and comments that ask nothing. */
export async function readFeedback(
  { github, ref, read }: Target,
  history: PastReviews,
): Promise<{ feedback: Feedback; dropped: string[] }> {
  const discussion = await read();
  const { pull, trust } = discussion;
  const allItems = itemsOf(discussion);
  const picked = ref.item ? [itemAt(discussion, allItems, ref.item) ?? []].flat() : allItems;

  const findFile = fileFinder(github, pull);
  const items: FeedbackItem[] = [];
  for (const { id, root, thread, text, replies, status, reason } of withStatuses(
    discussion,
    picked,
  )) {
    const location = thread && (await locationOf(thread, findFile));
    const remark = { text, path: location?.path ?? null };
    items.push({
      id,
      kind: KINDS[root.reading.channel],
      url: root.post.url,
      author: root.post.author.login,
      agent: root.reading.agent,
      trusted: await trust(root.post.author),
      status,
      reason,
      text,
      category: placeInTopic(history.taxonomy, remark).topic,
      replies: replies.map(replyOf),
      location,
    });
  }

  const having = (status: Status): FeedbackItem[] => items.filter((item) => item.status === status);
  const feedback = {
    pr: formatPullRef(pull),
    url: pull.url,
    head_sha: pull.head_sha,
    viewer: pull.viewer,
    is_fork: pull.is_fork,
    pending_review: pull.pending_review,
    fingerprint: fingerprintOf(discussion, allItems),
    counts: {
      new: having('new').length,
      pending: having('pending').length,
      handled: having('handled').length,
    },
    items,
    batches: batchesOf(
      having('new').map(({ id, location }) => ({ id, path: location?.path ?? null })),
    ),
    clusters: await clustersOf(
      items.filter(({ status }) => status !== 'handled'),
      history,
    ),
  };
  return { feedback, dropped: droppedFrom(discussion, allItems) };
}

function replyOf(note: Note): FeedbackItem['replies'][number] {
  return { author: note.post.author.login, text: textOf(note), url: note.post.url };
}

function droppedFrom({ notes }: Discussion, allItems: LiveItem[]): string[] {
  const kept = new Set(allItems.map(({ id }) => id));
  const dropped = [...notes.values()].filter(({ id, reading }) => !reading.inline && !kept.has(id));
  return dropped.map(({ id }) => id);
}
