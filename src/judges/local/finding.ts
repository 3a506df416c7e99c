import type { HumanComment, Judgement, ThreadTurn } from '../../model/judgement.js';
import { AGREEMENT } from '../../text/english/act-phrases.js';
import { type Clause, clausesOf, isCritical, parseComment } from '../../text/english/clauses.js';
import { ADDS_POINT, POINTS_ELSEWHERE, TAKES_BACK } from '../../text/english/cross-references.js';
import { isInOtherScript } from '../../text/english/grammar.js';
import { takesUpPoint, turnsDownPoint } from '../../text/english/replies.js';
import {
  type FindingChance,
  findingChance,
  type PostedComment,
} from '../../text/english/states-finding.js';
import { termsOf } from '../../text/english/terms.js';
import type { Features } from '../../util/logistic.js';

/** From one half up to this, a comment is likelier a finding than not, but not surely one. */
const SURE = 0.62;
/** With fewer terms of its own, a reply cannot be making a point of its own. */
const OWN_TERMS = 3;
/** The labelled comments come with this many of the turns that follow them, so no more are read. */
const TURNS_AFTER = 2;

/** Whether a comment asks for a change or names a defect, given the rest of its thread. */
export function judgeFinding(comment: HumanComment, weights: Features): Judgement {
  const { chance, reason } = inThread(comment, weights);
  if (chance < 0.5) return { answer: 'no', confidence: 1 - chance, reason };
  return { answer: chance < SURE ? 'unclear' : 'yes', confidence: chance, reason };
}

/** A comment with what the finding model weighs of its review and its thread. */
export function postedComment(comment: HumanComment): PostedComment {
  const { text, channel, review_state, before } = comment;
  const context = {
    [`in a review that is ${review_state}`]: Number(review_state !== null),
    [`follows ${before.at(-1)?.speaker}`]: Number(before.length > 0),
    followsItself: Number(before.some(({ speaker }) => speaker === 'same-reviewer')),
    takenUp: Number(saidAfter(comment, 'pr-author').some(takesUpPoint)),
  };
  return { text, channel, isReply: before.length > 0, context };
}

/** Whether a reply says that it brings up something else, and does. */
export function addsPoint({ text, before }: HumanComment): boolean {
  const { words } = parseComment(text);
  const start = words.search(ADDS_POINT);
  return start >= 0 && isOwnPoint(words.slice(start), before);
}

function inThread(comment: HumanComment, weights: Features): FindingChance {
  const { before } = comment;
  if (before[0]?.speaker === 'agent') return underAgent(comment, weights);
  const alone = findingChance(postedComment(comment), weights);
  const isTakenUp = saidAfter(comment, 'pr-author').some(takesUpPoint);
  if (isQuestionOnCode(comment)) {
    if (isTakenUp) return { chance: 0.8, reason: 'It is a question that the author took up.' };
    if (alone.chance >= 0.5)
      return { chance: 0.55, reason: 'It is a question that may hint at a fault.' };
  }
  // To dismiss a comment that it cannot read would make a silent approval of a review.
  if (
    alone.chance < 0.5 &&
    before.length === 0 &&
    isInOtherScript(parseComment(comment.text).words)
  ) {
    return { chance: 0.5, reason: 'It is in a language that the local judge cannot read.' };
  }
  const placed = alone.chance < SURE && byItsPlace(comment);
  if (placed || alone.chance < 0.5) return placed || alone;
  const takesBack = (reply: string): boolean => TAKES_BACK.test(parseComment(reply).words);
  return saidAfter(comment, 'same-reviewer').some(takesBack)
    ? { chance: 0.5, reason: `${alone.reason} Its writer later took something back.` }
    : alone;
}

/** "Why a list?" may ask for a change or for an answer. */
function isQuestionOnCode({ text, channel, before }: HumanComment): boolean {
  const { clauses, suggestions } = parseComment(text);
  const asks = ({ act }: Clause): boolean => act === 'question' || act === 'curiosity';
  const opensThread = channel === 'review_comment' && before.length === 0;
  return opensThread && suggestions.length === 0 && clauses.length > 0 && clauses.every(asks);
}

/** Where a comment stands can make a finding of words that the model finds too mild. */
function byItsPlace(comment: HumanComment): FindingChance | undefined {
  const { text, review_state, before } = comment;
  const { clauses } = parseComment(text);
  if (before.length > 0 && clauses[0]?.text.search(ADDS_POINT) === 0 && addsPoint(comment)) {
    return { chance: 0.7, reason: 'It adds a point of its own to its thread.' };
  }
  const givesGrounds = ({ act, text }: Clause): boolean =>
    !POINTS_ELSEWHERE.test(text) &&
    (act === 'defect' || (act === 'statement' && termsOf(text).length >= OWN_TERMS));
  return review_state === 'CHANGES_REQUESTED' && clauses.some(givesGrounds)
    ? { chance: 0.7, reason: 'It explains a request for changes.' }
    : undefined;
}

function saidAfter({ after }: HumanComment, speaker: ThreadTurn['speaker']): string[] {
  return after.slice(0, TURNS_AFTER).flatMap((turn) => (turn.speaker === speaker ? turn.text : []));
}

/** Nearly every reply to an agent is about the agent's own point, whatever words it uses. */
function underAgent(comment: HumanComment, weights: Features): FindingChance {
  const { text, channel, before } = comment;
  const { words, clauses } = parseComment(text);
  const reportsWork = clauses[0]?.act === 'status';
  if (!reportsWork && addsPoint(comment)) {
    return { chance: 0.8, reason: "It adds a point of its own to an agent's thread." };
  }
  if (turnsDownPoint(text)) {
    return { chance: 0.1, reason: "It disputes the agent's finding that began its thread." };
  }
  if (
    !reportsWork &&
    !AGREEMENT.test(words) &&
    clauses.some(({ act }) => act === 'request') &&
    isOwnPoint(words, before)
  ) {
    const alone = findingChance({ text, channel, isReply: false }, weights);
    return { ...alone, chance: Math.min(alone.chance, 0.7) };
  }
  const reason = "It answers the agent's finding that began its thread, and adds no other point.";
  return { chance: 0.2, reason };
}

function isOwnPoint(words: string, before: ThreadTurn[]): boolean {
  const known = new Set(
    before.flatMap(({ text }) => parseComment(text).terms).map(({ key }) => key),
  );
  const critical = clausesOf(words).filter(isCritical);
  const keys = new Set(critical.flatMap(({ text }) => termsOf(text)).map(({ key }) => key));
  const fresh = [...keys].filter((key) => !known.has(key));
  return fresh.length >= OWN_TERMS && fresh.length > keys.size / 2;
}
