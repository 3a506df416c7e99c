import type { HumanComment, Judgement, ThreadTurn } from '../../model/judgement.js';
import { AGREEMENT } from '../../text/english/act-phrases.js';
import {
  type Act,
  clausesOf,
  isCritical,
  type ParsedComment,
  parseComment,
} from '../../text/english/clauses.js';
import { ADDS_POINT, POINTS_ELSEWHERE, TAKES_BACK } from '../../text/english/cross-references.js';
import { isPlainStatement } from '../../text/english/plain-statement.js';
import { acceptsPoint, replyOutcomes } from '../../text/english/replies.js';
import {
  certainChance,
  type FindingChance,
  findingChance,
  reportsWork,
} from '../../text/english/states-finding.js';
import { termsOf } from '../../text/english/terms.js';
import { ownWords } from '../../text/markdown/prose.js';
import type { Features } from '../../util/logistic.js';

/** From one half up to this, a comment is likelier a finding than not, but not surely one. */
const SURE = 0.62;
/** With fewer terms of its own, a reply cannot be making a point of its own. */
const OWN_TERMS = 3;

const ASKING: readonly Act[] = ['question', 'curiosity', 'courtesy'];

/** Whether a comment asks for a change or names a defect, given the rest of its thread. */
export function judgeFinding(comment: HumanComment, weights: Features): Judgement {
  const { chance, reason } = inThread(comment, weights);
  if (chance < 0.5) return { answer: 'no', confidence: 1 - chance, reason };
  return { answer: chance < SURE ? 'unclear' : 'yes', confidence: chance, reason };
}

/** Whether a reply says that it brings up something else, and does. */
export function addsPoint({ text, before }: HumanComment): boolean {
  const words = ownWords(text);
  const start = words.search(ADDS_POINT);
  return start >= 0 && isOwnPoint(words.slice(start), before);
}

function inThread(comment: HumanComment, weights: Features): FindingChance {
  const { text, channel, before } = comment;
  const parsed = parseComment(text);
  const { clauses } = parsed;
  const alone = findingChance({ text, channel, isReply: before.length > 0 }, weights, parsed);
  if (before.length === 0) return opening(comment, parsed, alone);
  if (reportsWork(clauses)) return alone;
  if (before[0]?.speaker === 'agent') return underAgent(comment, alone);
  if (certainChance(parsed) || clauses.some(isCritical) || alone.chance < 0.5) return alone;
  return { chance: 0.3, reason: 'It carries on a discussion, and asks for no change.' };
}

/** A comment that answers nothing: what came of it can show what it was. */
function opening(
  { text, channel, review_state, after }: HumanComment,
  parsed: ParsedComment,
  alone: FindingChance,
): FindingChance {
  const saidBy = (speaker: ThreadTurn['speaker']): string[] =>
    after.filter((turn) => turn.speaker === speaker).map((turn) => turn.text);
  const acts = new Set(parsed.clauses.map(({ act }) => act));
  const onlyAsks =
    !certainChance(parsed) &&
    (acts.has('question') || acts.has('curiosity')) &&
    [...acts].every((act) => ASKING.includes(act));
  if (saidBy('pr-author').some(acceptsPoint)) {
    return onlyAsks
      ? { chance: 0.8, reason: 'It is a question that the author answered with a change.' }
      : alone;
  }
  if (alone.chance < 0.5) {
    if (review_state === 'CHANGES_REQUESTED' && givesGrounds(parsed))
      return { chance: 0.7, reason: 'It explains a request for changes.' };
    const mayBeFault =
      review_state !== 'APPROVED' &&
      !certainChance(parsed) &&
      isPlainStatement(text, parsed.clauses);
    return mayBeFault
      ? { chance: 0.55, reason: 'It says what the change does, which may be a fault.' }
      : alone;
  }
  if (saidBy('same-reviewer').some((reply) => TAKES_BACK.test(ownWords(reply)))) {
    return { chance: 0.5, reason: `${alone.reason} Its writer later took something back.` };
  }
  return onlyAsks && channel === 'review_comment'
    ? { chance: 0.55, reason: 'It is a question that may hint at a fault.' }
    : alone;
}

/** Whether the text of a review says what is wrong, and does not just point to other comments. */
function givesGrounds(parsed: ParsedComment): boolean {
  const clauses = parsed.clauses.filter(
    (clause) =>
      (clause.act === 'statement' || isCritical(clause)) && !POINTS_ELSEWHERE.test(clause.text),
  );
  return clauses.some((clause) => isCritical(clause) || termsOf(clause.text).length >= OWN_TERMS);
}

/** Nearly every reply to an agent is about the agent's own point, whatever words it uses. */
function underAgent(comment: HumanComment, alone: FindingChance): FindingChance {
  if (addsPoint(comment)) {
    return { chance: 0.8, reason: "It adds a point of its own to an agent's thread." };
  }
  const words = ownWords(comment.text);
  if (replyOutcomes(comment.text).includes('disputed')) {
    return { chance: 0.1, reason: "It disputes the agent's finding that began its thread." };
  }
  const agrees = AGREEMENT.test(words);
  if (!agrees && alone.chance >= 0.5 && isOwnPoint(words, comment.before)) {
    return { ...alone, chance: Math.min(alone.chance, 0.7) };
  }
  const reason = "It answers the agent's finding that began its thread, and adds no other point.";
  return { chance: Math.min(alone.chance, 0.2), reason };
}

function isOwnPoint(words: string, before: ThreadTurn[]): boolean {
  const keysOf = (text: string): string[] => termsOf(text).map(({ key }) => key);
  const known = new Set(before.flatMap(({ text }) => keysOf(ownWords(text))));
  const critical = clausesOf(words).filter(isCritical);
  const keys = new Set(critical.flatMap(({ text }) => keysOf(text)));
  const fresh = [...keys].filter((key) => !known.has(key));
  return fresh.length >= OWN_TERMS && fresh.length > keys.size / 2;
}
