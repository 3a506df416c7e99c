import type { Channel } from '../../model/pull-ref.js';
import { type Features, probability } from '../../util/logistic.js';
import { excerpt } from '../../util/text.js';
import { LABELLED, NEGATION } from './act-phrases.js';
import { withoutBotCommands } from './bot-commands.js';
import { type Act, type Clause, isCritical, type ParsedComment, parseComment } from './clauses.js';
import WEIGHTS from './finding-weights.json' with { type: 'json' };
import { sentencesOf } from './grammar.js';

export interface PostedComment {
  text: string;
  channel: Channel;
  /** Whether it answers in a thread that someone else began. */
  isReply: boolean;
}

export interface FindingChance {
  /** How likely it is that the comment is a finding, from 0 to 1. */
  chance: number;
  reason: string;
}

const NAMES_CODE = /`|[a-z][A-Z_]\w|\w\.[a-z]{2,4}\b/;
const HARMLESS: readonly Act[] = ['courtesy', 'status', 'agreement', 'curiosity'];

const REASONS: [Act, string][] = [
  ['request', 'It asks for a change'],
  ['defect', 'It names a defect'],
  ['challenge', 'It questions the change'],
];
const OTHER_REASONS: [Act, string][] = [
  ['status', 'It reports on work done'],
  ['curiosity', 'It only asks in order to understand'],
  ['agreement', 'It only agrees'],
  ['process', 'It is about the running of the pull request'],
  ['courtesy', 'It is praise or courtesy'],
];

/** Whether a person's comment asks for a change or names a defect. */
export function statesFinding(comment: PostedComment): boolean {
  return findingChance(comment).chance >= 0.5;
}

export function findingChance(
  comment: PostedComment,
  weights: Features = WEIGHTS,
  parsed = parseComment(comment.text),
): FindingChance {
  if (comment.isReply && reportsWork(parsed.clauses))
    return { chance: 0.1, reason: 'It reports on work done.' };
  const certain = certainChance(parsed);
  if (certain) return certain;
  const chance = probability(findingFeatures(comment, parsed), weights);
  return { chance, reason: reasonFor(parsed.clauses, chance >= 0.5) };
}

/** A reply that opens with "Fixed" goes on to describe the defect that it mended. */
export function reportsWork(clauses: Clause[]): boolean {
  const opensWith = clauses.find(({ act }) => act !== 'courtesy' && act !== 'agreement');
  const isReservation = (clause: Clause): boolean =>
    isCritical(clause) && /^(?:but|however|though|also)\b/i.test(clause.text);
  return opensWith?.act === 'status' && !clauses.some(isReservation);
}

/** The chance of a comment whose form leaves nothing to weigh. */
export function certainChance({ words, suggestions }: ParsedComment): FindingChance | undefined {
  if (suggestions.length > 0) return { chance: 0.99, reason: 'It suggests an edit.' };
  const labelled = sentencesOf(words).find((sentence) =>
    LABELLED.test(sentence.replaceAll('*', '')),
  );
  if (labelled)
    return { chance: 0.95, reason: `It is labelled as a finding: “${excerpt(labelled, 80)}”` };
  return words !== '' && withoutBotCommands(words) === ''
    ? { chance: 0.02, reason: 'It is a command to a bot.' }
    : undefined;
}

export function findingFeatures(
  { channel, isReply }: PostedComment,
  { words, code, clauses }: ParsedComment,
): Features {
  // Praise before a complaint takes nothing from the complaint.
  const substance = clauses.filter(({ act }) => act !== 'courtesy');
  const shareOf = (count: number): number => count / Math.max(1, substance.length);
  const critical = clauses.filter(isCritical).length;
  const statements = clauses.filter(({ act }) => act === 'statement');
  const harmless = clauses.filter(({ act }) => HARMLESS.includes(act)).length;
  const saysNothing = code.length === 0 && harmless === clauses.length;
  const opensThread = channel === 'review_comment' && !isReply;
  // On a line of code, "merge" and "review" are seldom about the pull request.
  const ofProcess = !opensThread && clauses.some(({ act }) => act === 'process' || act === 'cheer');
  return {
    bias: 1,
    opensThread: Number(opensThread && !saysNothing),
    criticalShare: shareOf(critical),
    denials: shareOf(statements.filter(({ text }) => NEGATION.test(text)).length),
    onlyHarmless: Number(critical === 0 && (harmless > 0 || ofProcess || saysNothing)),
    ofProcess: Number(ofProcess),
    asides: shareOf(clauses.filter(({ act }) => act === 'aside' || act === 'status').length),
    namesCode: Number(code.length > 0 || NAMES_CODE.test(words)),
  };
}

function reasonFor(clauses: Clause[], isFinding: boolean): string {
  for (const [act, reason] of isFinding ? REASONS : OTHER_REASONS) {
    const clause = clauses.find((each) => each.act === act);
    if (clause) return `${reason}: “${excerpt(clause.text, 80)}”`;
  }
  if (isFinding) return 'It remarks on the code, and is no praise or report of work done.';
  return 'It asks for no change and names no defect.';
}
