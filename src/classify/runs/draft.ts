import type { ItemKind, RunState, Verdict } from '../../model/classified-pull.js';
import type { Review } from '../../model/pull-record.js';
import { groupBy } from '../../util/collections.js';
import { isWordless, verdictOfReview } from '../entries.js';
import type { Passage } from './passages.js';

/** A run being put together from the passages that it wrote. */
export interface Draft {
  passages: Passage[];
  review: Review | null;
  commit: string | null;
  verdict: Verdict;
  url: string;
  at: string | null;
  /** When it ran, or failing that the earliest that it can have. */
  notBefore: string;
}

/** Of a run's passages, the first of these that any has. A doubt outranks a clean word. */
const STATES: readonly RunState[] = ['findings', 'unparsed', 'failed', 'skipped', 'clean'];

function isRunState(kind: ItemKind): kind is RunState {
  return STATES.some((state) => state === kind);
}

/** A summary decides only if nothing else does. With no word from it either, the run is never clean. */
export function stateOf({ passages }: Draft): RunState {
  if (passages.some(({ statements }) => statements.length > 0)) return 'findings';
  const stated = STATES.find((state) => passages.some(({ kind }) => kind === state));
  return (
    stated ?? passages.findLast(({ stateIfAlone }) => stateIfAlone)?.stateIfAlone ?? 'unparsed'
  );
}

/** A walkthrough proves no run. */
function showsRun({ kind, stateIfAlone }: Passage): boolean {
  return isRunState(kind) || stateIfAlone !== undefined;
}

export function hasReviewed(draft: Draft): boolean {
  const state = stateOf(draft);
  return state !== 'skipped' && state !== 'failed';
}

/** Whether all that shows of it is an empty review, or a summary of findings that are elsewhere. */
export function isBare({ passages }: Draft): boolean {
  return passages.every(
    ({ kind, stateIfAlone, entry }) =>
      isWordless(entry.post) || (!isRunState(kind) && stateIfAlone !== 'clean'),
  );
}

/** One draft for each review with its inline comments. Those with no review go by their commit. */
export function reviewDrafts(passages: Passage[]): Draft[] {
  const relevant = passages.filter(
    ({ kind, entry }) =>
      entry.channel !== 'issue_comment' && (isRunState(kind) || kind === 'summary'),
  );
  const groups = groupBy(
    relevant,
    ({ entry }) => entry.review ?? entry.inline?.review_id ?? entry.commit,
  );
  return [...groups.values()].flatMap((group) => {
    const lead = group.find(({ entry }) => entry.channel === 'review') ?? group[0];
    if (!lead || !group.some(showsRun)) return [];
    const { review, commit, post } = lead.entry;
    const given = review ? verdictOfReview(review) : 'unknown';
    const at = review?.created_at ?? post.created_at;
    return {
      passages: group,
      review,
      commit: commit ?? lead.commit ?? null,
      verdict: given === 'unknown' ? (lead.verdict ?? given) : given,
      url: post.url,
      at,
      notBefore: at,
    };
  });
}

/** One draft for each run that a conversation comment holds. */
export function commentDrafts(passages: Passage[]): Draft[] {
  return passages
    .filter((passage) => passage.entry.channel === 'issue_comment' && showsRun(passage))
    .map((passage) => ({
      passages: [passage],
      review: null,
      commit: passage.commit ?? null,
      verdict: passage.verdict ?? 'unknown',
      url: passage.entry.post.url,
      at: passage.at,
      notBefore: passage.at ?? passage.entry.post.created_at,
    }));
}
