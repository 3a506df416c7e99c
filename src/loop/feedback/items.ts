import type { LiveThread } from '../../github/live/live-pull.js';
import { formatPullRef, fragmentOf, type ItemRef } from '../../model/pull-ref.js';
import { groupBy } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { ReviewgapError } from '../../util/errors.js';
import { type Discussion, isPersons, type Note, notesOf, textOf } from '../discussion.js';
import { withoutHtmlComments } from '../markers.js';
import { requestsIn } from './requests.js';

/** One item of feedback: a review thread, a review body or a top-level comment. */
export interface LiveItem {
  id: string;
  root: Note;
  thread: LiveThread | null;
  text: string;
  /** People's and ours, oldest first. Outside a thread, only our marked answers. */
  replies: Note[];
  /** A digest of what an answer given now would answer. */
  seen: string;
}

const TICKED_OFF = /^✅ (?:Addressed|Confirmed as addressed) .*$/gm;

/** Oldest first. Bodies and comments that ask nothing are left out; threads never are. */
export function itemsOf(discussion: Discussion): LiveItem[] {
  const threads = new Map(discussion.pull.threads.map((thread) => [thread.root_id, thread]));
  const notes = [...discussion.notes.values()];
  const answers = groupBy(
    notes.filter(({ reading }) => !reading.inline),
    answeredId,
  );
  const requestIn = requestsIn(discussion);

  return notes.flatMap((root) => {
    if (!root.reading.inline) {
      const text = root.marker ? '' : requestIn(root);
      return text ? [itemOf(root, null, text, answers.get(root.id) ?? [])] : [];
    }
    const thread = threads.get(root.post.id);
    if (!thread) return [];
    const replies = notesOf(discussion, 'review_comment', thread.comments.slice(1));
    const text = textOf(root) || withoutHtmlComments(root.post.body);
    return [
      itemOf(
        root,
        thread,
        text,
        replies.filter((note) => note.marker || isPersons(note)),
      ),
    ];
  });
}

/** The item that a fragment picks; a reply picks its thread. Null if it was left out. */
export function itemAt(discussion: Discussion, items: LiveItem[], ref: ItemRef): LiveItem | null {
  const note = discussion.notes.get(fragmentOf(ref));
  if (!note) {
    throw new ReviewgapError(`${formatPullRef(discussion.pull)} has no ${fragmentOf(ref)}.`, {
      hint: 'Run `reviewgap feedback` and take the id of an item from it.',
      code: 'no-match',
    });
  }
  const id = fragmentOf({ ...ref, source_id: note.reading.inline?.thread_id ?? ref.source_id });
  return items.find((item) => item.id === id) ?? null;
}

function itemOf(root: Note, thread: LiveThread | null, text: string, replies: Note[]): LiveItem {
  const answered = [root, ...replies.filter(isPersons)];
  const seen = digest(answered.map(wordsAnswered)).slice(0, 16);
  return { id: root.id, root, thread, text, replies, seen };
}

/** A bot ticks off its own finding once we have answered. That edit must not earn a second reply. */
function wordsAnswered({ post }: Note): string {
  const text = withoutHtmlComments(post.body);
  return post.author.is_bot ? text.replace(TICKED_OFF, '').trim() : text;
}

function answeredId({ marker }: Note): string | null {
  if (marker?.type === 'reply') return marker.item;
  return marker?.type === 'watch' ? marker.trigger : null;
}
