import type { LivePull } from '../../github/live/live-pull.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import { excerpt } from '../../util/text.js';
import { formatPullRef, fragmentOf, type ItemRef } from '../../workspace/pull-ref.js';
import type { Discussion } from '../discussion.js';
import { withStandings } from '../feedback/status.js';
import { type Subject, subjectAt, subjectsOf } from '../feedback/subjects.js';
import type { Target } from '../target.js';

const CANDIDATES_SHOWN = 20;

/** The item as it stood at one moment. */
export interface Reading {
  pull: LivePull;
  subject: Subject;
}

export function itemWanted({ ref }: Target, match: string | undefined): ItemRef | string {
  const wanted = ref.item ?? match;
  if (wanted !== undefined && (ref.item === null || match === undefined)) return wanted;
  throw new UsageError('Name the item in one way: by the fragment of its URL, or by --match.', {
    hint: 'For example https://github.com/owner/repo/pull/12#discussion_r345.',
  });
}

/** Reads the pull request afresh, for the one item that a fragment or a piece of text names. */
export async function readItem(target: Target, wanted: ItemRef | string): Promise<Reading> {
  const discussion = await target.read();
  return { pull: discussion.pull, subject: pickSubject(discussion, wanted) };
}

function pickSubject(discussion: Discussion, wanted: ItemRef | string): Subject {
  const subjects = subjectsOf(discussion);
  if (typeof wanted === 'string') return matching(discussion, subjects, wanted);
  const subject = subjectAt(discussion, subjects, wanted);
  if (subject) return subject;
  throw noMatch(`${fragmentOf(wanted)} asks for nothing, so it is no item to answer.`);
}

function matching(discussion: Discussion, subjects: Subject[], piece: string): Subject {
  const holding = subjects.filter(({ text }) => text.toLowerCase().includes(piece.toLowerCase()));
  const open = withStandings(discussion, holding).filter(({ status }) => status !== 'handled');
  const candidates = open.length > 0 ? open : holding;
  const [only, second] = candidates;
  if (!only) throw noMatch(`No item of ${formatPullRef(discussion.pull)} holds "${piece}".`);
  if (!second) return only;

  const lines = candidates
    .slice(0, CANDIDATES_SHOWN)
    .map(({ root, text }) => `  ${root.post.url}  ${excerpt(text, 60)}`);
  throw new ReviewgapError([`${candidates.length} items hold "${piece}":`, ...lines].join('\n'), {
    hint: 'Give the URL of the one that you mean in place of --match.',
    code: 'ambiguous',
  });
}

function noMatch(message: string): ReviewgapError {
  return new ReviewgapError(message, {
    hint: '`reviewgap feedback` lists the items with their URLs.',
    code: 'no-match',
  });
}
