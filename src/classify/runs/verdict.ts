import type { Review, ReviewState } from '../../github/pull-record.js';
import type { Verdict } from '../classified-pull.js';

const VERDICTS: Record<ReviewState, Verdict> = {
  APPROVED: 'approve',
  CHANGES_REQUESTED: 'request-changes',
  COMMENTED: 'comment',
  DISMISSED: 'unknown',
};

/** The verdict that a review gave when it was submitted. */
export function verdictOfReview({ state, state_before_dismissal }: Review): Verdict {
  return VERDICTS[state === 'DISMISSED' ? (state_before_dismissal ?? state) : state];
}
