import type { Verdict } from '../../model/classified-pull.js';
import type { Review, ReviewState } from '../../model/pull-record.js';

const VERDICTS: Record<ReviewState, Verdict> = {
  APPROVED: 'approve',
  CHANGES_REQUESTED: 'request-changes',
  COMMENTED: 'comment',
  DISMISSED: 'unknown',
};

/** The verdict that a review gave when it was submitted. */
export function verdictOfReview({ state, state_before_dismissal, body }: Review): Verdict {
  if (state !== 'DISMISSED') return VERDICTS[state];
  // Through the API, only an approval can be submitted without a body.
  return VERDICTS[state_before_dismissal ?? (body.trim() === '' ? 'APPROVED' : state)];
}
