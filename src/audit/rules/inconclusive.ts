import type { AgentResult, InconclusiveReason } from '../../model/audit.js';
import type { AgentRun, ClassifiedPull, Item } from '../../model/classified-pull.js';
import { isStatusRelay } from '../../text/english/status-relay.js';
import { isByPerson } from '../evidence.js';
import { isReview } from './history.js';

/** The most that people did on a PR. */
export type Participation = 'findings' | 'took-part' | 'author-or-relays' | 'none';

const BEST_FIRST = ['findings', 'clean', 'unparsed', 'failed', 'skipped'] as const;

const WITH_AN_AGENT: Record<Participation, InconclusiveReason | null> = {
  findings: null,
  'took-part': 'silent-approval',
  'author-or-relays': 'author-as-reviewer',
  none: 'no-human-review',
};

/** The first reason that fits, for one agent or for the team. */
export function inconclusiveReason(
  state: AgentResult['state'],
  people: Participation,
): InconclusiveReason | null {
  if (isReview({ state })) return WITH_AN_AGENT[people];
  if (state !== 'not-dispatched') return 'agent-failed';
  const reviewed = people === 'findings' || people === 'took-part';
  return reviewed ? 'agent-not-dispatched' : 'no-review-activity';
}

export function bestState(runs: Pick<AgentRun, 'state'>[]): AgentResult['state'] {
  return BEST_FIRST.find((state) => runs.some((run) => run.state === state)) ?? 'not-dispatched';
}

export function participationOf(pull: ClassifiedPull, humanFindings: number): Participation {
  if (humanFindings > 0) return 'findings';
  const spoken = pull.items.filter((item) => isByPerson(item) && !isWrapper(item));
  if (spoken.length === 0) return 'none';
  const reviews = (item: Item): boolean => givesVerdict(item) || !isStatusRelay(item.text);
  return spoken.some((item) => !item.by_pr_author && reviews(item))
    ? 'took-part'
    : 'author-or-relays';
}

/** GitHub wraps every thread reply in an empty `COMMENTED` review, which says nothing. */
function isWrapper(item: Item): boolean {
  return item.channel === 'review' && item.text.trim() === '' && !givesVerdict(item);
}

function givesVerdict({ channel, review_state }: Item): boolean {
  return channel === 'review' && review_state !== null && review_state !== 'COMMENTED';
}
