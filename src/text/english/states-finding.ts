import type { Channel } from '../../model/pull-ref.js';
import { type Features, probability } from '../../util/logistic.js';
import { excerpt } from '../../util/text.js';
import { CALLS_BOT } from './about-bots.js';
import { DEFECT, LABELLED } from './act-phrases.js';
import { withoutBotCommands } from './bot-commands.js';
import {
  type Act,
  actFeatures,
  type Clause,
  isCritical,
  type ParsedComment,
  parseComment,
} from './clauses.js';
import { ADDS_POINT } from './cross-references.js';
import WEIGHTS from './finding-weights.json' with { type: 'json' };
import { plainOf, sentencesOf } from './grammar.js';
import { REPLACEMENT } from './request-phrases.js';
import { scoreWithWords, withWords } from './word-features.js';

export interface PostedComment {
  text: string;
  channel: Channel;
  /** Whether it answers in a thread that someone else began. */
  isReply: boolean;
  /** What else is known of its review and its thread. */
  context?: Features;
}

export interface FindingChance {
  /** How likely it is that the comment is a finding, from 0 to 1. */
  chance: number;
  reason: string;
}

const IDLE: readonly Act[] = ['courtesy', 'status', 'agreement', 'cheer', 'nudge', 'curiosity'];
/** In tokens. A longer comment can hold a point in words that no list knows. */
const LONGEST_IDLE = 16;
/** In a longer comment, a "but" after thanks is as often a turn in a discussion. */
const LONGEST_RESERVED = 24;
/** In words. */
const LONGEST_FOLLOW_UP = 8;
const SHORTEST_ORDER = 4;
/** Most orders to a coding agent are findings, so the model must be this sure that one is none. */
const SURELY_NO_ORDER = 0.25;
/** A feature counts once for all places, and this much again for the comment's own. */
const BY_PLACE = 0.6;

const REASONS: [Act, string][] = [
  ['request', 'It asks for a change'],
  ['defect', 'It names a defect'],
  ['challenge', 'It questions the change'],
  ['question', 'Its question hints at a change'],
  ['statement', 'It reads like the comments that ask for a change'],
];
const OTHER_REASONS: [Act, string][] = [
  ['nudge', 'It asks for more work without saying what to change'],
  ['status', 'It reports on work done'],
  ['curiosity', 'It only asks in order to understand'],
  ['agreement', 'It agrees, and adds no point'],
  ['process', 'It is about the running of the pull request'],
  ['courtesy', 'It is praise or courtesy'],
];

/** Whether a person's comment asks for a change or names a defect. */
export function statesFinding(comment: PostedComment): boolean {
  return findingChance(comment).chance >= 0.5;
}

export function findingChance(comment: PostedComment, weights: Features = WEIGHTS): FindingChance {
  const certain = certainChance(comment);
  if (certain) return certain;
  const { wordFeatures, clauses } = parseComment(comment.text);
  const rules = ruleFeatures(comment);
  const chance = probability(scoreWithWords(wordFeatures, rules, weights));
  if (rules.ordersAgent && chance > SURELY_NO_ORDER && chance < 0.5) {
    return { chance: 0.65, reason: 'It tells a coding agent what to change.' };
  }
  return { chance, reason: reasonFor(clauses, chance >= 0.5) };
}

/** The chance of a comment whose form leaves nothing to weigh. */
export function certainChance({ text, isReply }: PostedComment): FindingChance | undefined {
  const parsed = parseComment(text);
  const { words, suggestions, code, clauses, tokens } = parsed;
  if (suggestions.length > 0) return { chance: 0.99, reason: 'It suggests an edit.' };
  const edit = clauses.find(
    (each) => each.act === 'request' && REPLACEMENT.test(plainOf(each.text)),
  );
  if (edit) return { chance: 0.95, reason: quoting('It suggests an edit', edit.text) };
  if (tokens.length + code.length === 0)
    return { chance: 0.1, reason: 'It has no words of its own.' };
  const labelled = sentencesOf(words).find((each) => LABELLED.test(each.replaceAll('*', '')));
  if (labelled) return { chance: 0.95, reason: quoting('It is labelled as a finding', labelled) };
  if (words !== '' && withoutBotCommands(words) === '') {
    return { chance: 0.02, reason: 'It is a command to a bot.' };
  }
  const rebuttal = rebuttalIn(parsed);
  if (rebuttal)
    return { chance: 0.1, reason: quoting('It says that a bot is mistaken', rebuttal.text) };
  if (isReply && reportsWork(clauses)) return { chance: 0.1, reason: 'It reports on work done.' };
  const errand = errandIn(parsed);
  if (errand)
    return { chance: 0.7, reason: quoting('It asks for a rebase or for CI to pass', errand.text) };
  const complaint = isReply ? undefined : complaintIn(parsed);
  if (complaint) return { chance: 0.8, reason: quoting('It turns to a complaint', complaint.text) };
  const isBrief = code.length === 0 && tokens.length <= LONGEST_IDLE && !/https?:/.test(text);
  return isBrief && clauses.every(({ act }) => IDLE.includes(act))
    ? { chance: 0.1, reason: reasonFor(clauses, false) }
    : undefined;
}

/** The clause that asks for a rebase or for CI to pass, in a comment that finds no other fault. */
export function errandIn({ clauses, suggestions, code }: ParsedComment): Clause | undefined {
  // In "CI is red. Can you fix it?", the request says nothing of its own.
  const isOwnPoint = ({ act, text }: Clause): boolean =>
    act === 'defect' || (act !== 'errand' && text.split(' ').length > LONGEST_FOLLOW_UP);
  if (suggestions.length + code.length > 0 || clauses.some(isOwnPoint)) return undefined;
  return clauses.find(({ act }) => act === 'errand');
}

/** What follows a rebuttal argues for it, unless the writer turns to another point. */
function rebuttalIn({ clauses }: ParsedComment): Clause | undefined {
  const at = clauses.findIndex(({ act }) => act === 'rebuttal');
  if (at < 0 || clauses.slice(0, at).some(isCritical)) return undefined;
  const turns = (clause: Clause): boolean =>
    isReservation(clause) || (isCritical(clause) && ADDS_POINT.test(clause.text));
  return clauses.slice(at).some(turns) ? undefined : clauses[at];
}

/** The fault after the "but" of a short comment that opens with praise, or by rebutting a bot. */
function complaintIn({ clauses: [first, ...rest], tokens }: ParsedComment): Clause | undefined {
  const opensMildly = first?.act === 'courtesy' || first?.act === 'rebuttal';
  const reservation = opensMildly && tokens.length <= LONGEST_RESERVED && rest.find(isReservation);
  return reservation && DEFECT.test(reservation.text) ? reservation : undefined;
}

/** A reply that opens with "Fixed" goes on to describe the defect that it mended. */
function reportsWork(clauses: Clause[]): boolean {
  const opensWith = clauses.find(({ act }) => act !== 'courtesy' && act !== 'agreement');
  return opensWith?.act === 'status' && !clauses.some(isReservation);
}

function isReservation(clause: Clause): boolean {
  return isCritical(clause) && /^(?:but|however|though|except|also)\b/i.test(clause.text);
}

export function findingFeatures(comment: PostedComment): Features {
  return withWords(parseComment(comment.text).wordFeatures, ruleFeatures(comment));
}

/** The features other than its words. */
function ruleFeatures({ text, channel, isReply, context }: PostedComment): Features {
  const parsed = parseComment(text);
  const { words, code, clauses, tokens } = parsed;
  const critical = clauses.filter(isCritical).length;
  const shape: Features = {
    ...actFeatures(clauses),
    bias: 1,
    critical: Math.min(critical, 3) / 2,
    anyCritical: Number(critical > 0),
    [`opens with ${clauses[0]?.act}`]: 1,
    [`ends with ${clauses.at(-1)?.act}`]: 1,
    length: Math.log1p(tokens.length) / 3,
    plainStatement: Number(isPlainStatement(parsed)),
    hasCode: Number(code.length > 0),
    quotes: Number(text.startsWith('>')),
    links: Number(/https?:/.test(text)),
    ordersAgent: Number(ordersAgent(parsed)),
    callsBot: Number(CALLS_BOT.test(words.toLowerCase())),
    wordless: Number(tokens.length === 0),
    negates: Number(/\b(?:not?|never)\b|n't/i.test(words)),
    asks: Number(words.includes('?')),
    endsWithColon: Number(words.endsWith(':')),
    hasList: Number(/^ *(?:[-*]|\d\.) /m.test(text)),
    showsImage: Number(/!\[|<img/.test(text)),
    showsError: Number(showsError(text)),
  };
  const place = isReply ? 'reply' : channel === 'review_comment' ? 'inline' : 'conversation';
  const features: Record<string, number> = { ...shape, ...context, [channel]: 1 };
  for (const [name, value] of Object.entries(shape))
    features[`${place}, ${name}`] = BY_PLACE * value;
  return features;
}

/** A pasted log counts, though it is not the writer's own words. */
export function showsError(text: string): boolean {
  return /error|exception|traceback|fail/i.test(text);
}

/** People seldom tell an author what their change does unless it should not: "This doubles the size." */
function isPlainStatement({ words, clauses }: ParsedComment): boolean {
  const onlyStates =
    clauses.length <= 2 && clauses.every(({ act }) => act === 'statement' || act === 'defect');
  return onlyStates && /^(?:the|this|it) /i.test(words) && !/\bi\b|[@#]/i.test(words);
}

/** "@copilot use a map here" says what to change. "@copilot try again" and "@copilot why?" do not. */
function ordersAgent({ words, clauses }: ParsedComment): boolean {
  const tells = (clause: Clause): boolean =>
    clause.act === 'defect' ||
    ((isCritical(clause) || clause.act === 'statement') &&
      clause.text.split(' ').length >= SHORTEST_ORDER);
  return CALLS_BOT.test(words.toLowerCase()) && clauses.some(tells);
}

function reasonFor(clauses: Clause[], isFinding: boolean): string {
  for (const [act, reason] of isFinding ? REASONS : OTHER_REASONS) {
    const clause = clauses.find((each) => each.act === act);
    if (clause) return quoting(reason, clause.text);
  }
  if (isFinding) return 'It remarks on the code, and is no praise or report of work done.';
  return 'It reads like discussion, and not like a request for a change.';
}

function quoting(reason: string, words: string): string {
  return `${reason}: “${excerpt(words, 80)}”`;
}
