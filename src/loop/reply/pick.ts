import type { LivePull } from '../../github/live/live-pull.js';
import { formatPullRef, fragmentOf, type ItemRef, parseFragment } from '../../model/pull-ref.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import { excerpt } from '../../util/text.js';
import type { Discussion } from '../discussion.js';
import { itemAt, itemsOf, type LiveItem } from '../feedback/items.js';
import { answerUrl, withStatuses } from '../feedback/status.js';
import { type ReplyVerdict, withoutHtmlComments } from '../markers.js';
import type { Target } from '../target.js';
import type { ReplyRequest } from './request.js';

const CANDIDATES_SHOWN = 20;

/** The item as it stood at one moment. */
export interface ItemSnapshot {
  pull: LivePull;
  item: LiveItem;
}

/** A piece of an item's text, and the verdict that is to be given on it. */
interface TextSearch {
  piece: string;
  verdict: ReplyVerdict;
}

export function itemWanted({ ref }: Target, request: ReplyRequest): ItemRef | TextSearch {
  const { item, match, verdict } = request;
  const search = match === undefined ? null : (idIn(match) ?? { piece: match, verdict });
  const [only, second] = [ref.item, item, search].filter((way) => way !== null);
  if (only && !second) return only;
  throw new UsageError('Name the item in one way: by its id, by its URL, or by --match.', {
    hint: 'For example: reviewgap reply owner/repo#12 discussion_r345 --verdict …',
  });
}

/** Only an id in full, since a text may well hold "r2". */
function idIn(text: string): ItemRef | null {
  const item = parseFragment(text);
  return item && fragmentOf(item) === text ? item : null;
}

/** Reads the pull request afresh, for the one item that a fragment or a piece of text names. */
export async function readItem(
  target: Target,
  wanted: ItemRef | TextSearch,
): Promise<ItemSnapshot> {
  const discussion = await target.read();
  return { pull: discussion.pull, item: pickItem(discussion, wanted) };
}

function pickItem(discussion: Discussion, wanted: ItemRef | TextSearch): LiveItem {
  const items = itemsOf(discussion);
  if ('piece' in wanted) return matching(discussion, items, wanted);
  const item = itemAt(discussion, items, wanted);
  if (item) return item;
  throw noMatch(`${fragmentOf(wanted)} asks for nothing, so it is no item to answer.`);
}

function matching(discussion: Discussion, items: LiveItem[], search: TextSearch): LiveItem {
  const { piece, verdict } = search;
  const holding = items.filter((item) => holds(item, piece));
  const open = withStatuses(discussion, holding).filter(({ status }) => status !== 'handled');
  // The item that was the only open one is closed when the same command is run again.
  const answered = holding.filter((item) => answerUrl(item, verdict));
  const candidates = [open, answered].find(({ length }) => length > 0) ?? holding;
  const [only, second] = candidates;
  if (!only) throw noMatch(`No item of ${formatPullRef(discussion.pull)} holds "${piece}".`);
  if (!second) return only;

  const lines = candidates
    .slice(0, CANDIDATES_SHOWN)
    .map(({ root, text }) => `  ${root.post.url}  ${excerpt(text, 60)}`);
  throw new ReviewgapError([`${candidates.length} items hold "${piece}":`, ...lines].join('\n'), {
    hint: 'Give the id or the URL of the one that you mean in place of --match.',
    code: 'ambiguous',
  });
}

/** A thread's text lacks a bot's labels, which the user sees on GitHub and may well copy. */
function holds({ text, thread, root }: LiveItem, piece: string): boolean {
  const texts = thread ? [text, withoutHtmlComments(root.post.body)] : [text];
  return texts.some((words) => words.toLowerCase().includes(piece.toLowerCase()));
}

function noMatch(message: string): ReviewgapError {
  return new ReviewgapError(message, {
    hint: '`reviewgap feedback` lists the items with their ids.',
    code: 'no-match',
  });
}
