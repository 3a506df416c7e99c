import type { AgentStatement, OutcomeLabels } from '../../model/judgement.js';
import { parseComment } from '../../text/english/clauses.js';
import { type ReplyOutcome, type ReplyWeights, readReply } from '../../text/english/replies.js';
import { excerpt } from '../../util/text.js';

/** A later reply mostly explains an earlier one, so it must be this sure to overturn it. */
const OVERTURNS_FROM = 0.8;

const REASONS: Record<ReplyOutcome, string> = {
  addressed: 'A reply says that it was changed',
  endorsed: 'A reply accepts it',
  disputed: 'A reply turns it down',
};

/** What became of an agent's finding, by what people said in its threads. None if nobody spoke. */
export function judgeOutcome(
  { id, replies = [] }: AgentStatement,
  weights: ReplyWeights,
): OutcomeLabels | undefined {
  let labels: OutcomeLabels | undefined;
  for (const [index, { speaker, text }] of replies.entries()) {
    if (speaker === 'agent') continue;
    const previous = replies[index - 1]?.speaker ?? 'agent';
    // After an endorsement, yes and no mean the same whoever they answer.
    const followsPerson = previous !== 'agent' && labels?.outcome !== 'endorsed';
    const { outcomes, confidence } = readReply(text, followsPerson, weights);
    const outcome = outcomes.at(-1);
    if (outcome && replaces(outcome, confidence, labels)) {
      const reason = `${REASONS[outcome]}: “${excerpt(parseComment(text).words, 80)}”`;
      labels = { id, outcome, reply: index, confidence, reason };
    }
    labels ??= {
      id,
      outcome: 'unknown',
      reply: null,
      confidence,
      reason: 'No reply takes a clear side.',
    };
  }
  return labels;
}

/** Agreement does not undo a fix. */
function replaces(outcome: ReplyOutcome, confidence: number, earlier?: OutcomeLabels): boolean {
  if (!earlier || earlier.outcome === 'unknown') return true;
  if (earlier.outcome !== 'disputed' && outcome !== 'disputed') return outcome === 'addressed';
  return confidence >= OVERTURNS_FROM;
}
