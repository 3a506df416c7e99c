import { compareText } from '../../util/text.js';
import type { AgentAdapter } from '../agents/adapter.js';

import { commentDrafts, type Draft, hasReviewed, isBare, reviewDrafts, stateOf } from './draft.js';
import { pairByCommit } from './pair.js';
import type { Passage } from './passages.js';

/** Comments that a bot posts one by one, each in a review of its own, come this close together. */
const ONE_BY_ONE_MS = 2 * 60_000;

/** One agent's runs, oldest first. */
export function assembleRuns(adapter: AgentAdapter, passages: Passage[]): Draft[] {
  const reviews = joinSingleComments(reviewDrafts(passages));
  const drafts = inOrder(pairByCommit(commentDrafts(passages), reviews));
  const runs = withoutShadows(drafts, adapter);
  const closesPull = passages.some(({ kind, verdict }) => kind === 'noise' && verdict === 'reject');
  const rejecting = closesPull && runs.findLast(({ verdict }) => verdict === 'request-changes');
  return runs.map((run) => (run === rejecting ? { ...run, verdict: 'reject' } : run));
}

/** Leaves out the reviews that say nothing themselves and may be the shadow of another run. */
function withoutShadows(drafts: Draft[], { givesVerdicts }: AgentAdapter): Draft[] {
  const worded = drafts.filter((draft) => !isBare(draft));
  if (worded.length === 0) return drafts;
  // An approval may go with a text that names no commit, or only mark that the threads are resolved.
  const hasLooseText = worded.some((draft) => draft.commit === null && hasReviewed(draft));
  const approvalIsRun = givesVerdicts && !hasLooseText;
  return drafts.filter(
    (draft) =>
      !isBare(draft) || (stateOf(draft) === 'clean' ? approvalIsRun : draft.commit !== null),
  );
}

function joinSingleComments(reviews: Draft[]): Draft[] {
  const joined: Draft[] = [];
  let previousAt = 0;
  for (const draft of reviews) {
    const last = joined.at(-1);
    const at = Date.parse(draft.notBefore);
    const follows = last?.commit === draft.commit && Math.abs(at - previousAt) <= ONE_BY_ONE_MS;
    if (follows && isOnlyInline(draft) && last.verdict === draft.verdict && !isBare(last)) {
      for (const passage of draft.passages) last.passages.push(passage);
    } else joined.push({ ...draft, passages: [...draft.passages] });
    previousAt = at;
  }
  return joined;
}

function isOnlyInline(draft: Draft): boolean {
  return draft.verdict === 'comment' && draft.review?.body.trim() === '' && !isBare(draft);
}

/** The runs of one comment keep the order that it gives them. */
function inOrder(drafts: Draft[]): Draft[] {
  const reached = new Map<string, string>();
  return drafts
    .map((draft) => {
      const previous = reached.get(draft.url) ?? '';
      const notBefore = compareText(previous, draft.notBefore) > 0 ? previous : draft.notBefore;
      reached.set(draft.url, notBefore);
      return { ...draft, notBefore, at: draft.at === notBefore ? draft.at : null };
    })
    .sort((a, b) => compareText(a.notBefore, b.notBefore));
}
