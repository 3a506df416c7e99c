import type { Finding } from '../../model/finding.js';
import { replaceCodeBlocks } from '../../text/markdown/prose.js';
import { onceForEach } from '../../util/remember.js';
import type { RunStatement } from '../runs/passages.js';

/** A statement, placed and dated, with what helps to know it again. */
export interface Occurrence {
  finding: Finding;
  statement: RunStatement;
  /** The first line of its range. */
  startLine: number | null;
  /** The line of code that an inline comment hangs on. */
  anchor: string | undefined;
}

const ADJACENT_LINES = 5;
const NEAR_LINES = 30;
const STOCK_PHRASE_WORDS = 8;
/** In fewer words than this, "never closed" and "closed twice" look alike. */
const PARAGRAPH_WORDS = 15;
const TEMPLATE_OVERLAP = 0.7;

const FILLERS = new Set(
  'a an and are as be by for in is it of on or that the this to with'.split(' '),
);

/** `names` are what it sets in backticks. Code blocks are left out: remarks on one line quote the same. */
export function vocabularyOf(text: string): { words: Set<string>; names: Set<string> } {
  const prose = replaceCodeBlocks(text, () => ' ').trim() || text;
  const words = prose.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  return {
    words: new Set(words.filter((word) => !FILLERS.has(word))),
    names: new Set(prose.match(/`[^`\n]{1,80}`/g)),
  };
}

/** Most statements are compared with no other, so each is read only when it is needed. */
const vocabularyIn = onceForEach(({ statement }: Occurrence) => vocabularyOf(statement.text));
const wordsOf = (one: Occurrence): Set<string> => vocabularyIn(one).words;
const namesOf = (one: Occurrence): Set<string> => vocabularyIn(one).names;

/**
 * Whether one agent says the same thing twice, `b` after `a`. It errs towards "no": a wrong merge
 * hides a finding from the judge and so makes a false gap, while a missed one only counts it twice.
 */
export function isSameFinding(a: Occurrence, b: Occurrence): boolean {
  if (areThreadsApart(a, b) && !isRewrittenNearby(a, b)) return false;
  if (a.statement.key !== undefined && a.statement.key === b.statement.key) return true;
  if (listsThread(a, b) || listsThread(b, a)) return true;
  return overlap(wordsOf(a), wordsOf(b)) >= overlapNeeded(a, b);
}

/** Whether one is a row of a summary, and the other the thread at the line that it names. */
function listsThread(row: Occurrence, thread: Occurrence): boolean {
  const isOnLine = row.finding.line !== null && thread.finding.line !== null;
  const isThread = thread.statement.entry.inline !== null;
  return Boolean(row.statement.listsThread) && isThread && isOnLine && distance(row, thread) === 0;
}

/** The share of their words that they must have in common: the less, the more else they share. */
function overlapNeeded(a: Occurrence, b: Occurrence): number {
  const { category, raisedBefore } = b.statement;
  const isOneCategory = category !== undefined && category === a.statement.category;
  if (areViewsOfOnePlace(a, b)) {
    if (isOneCategory) return 0;
    if (a.finding.line !== null && b.finding.line !== null && !differInCategory(a, b)) return 0.2;
  }
  if (raisedBefore && distance(a, b) <= NEAR_LINES) return 0.2;
  if (areParagraphsOnOneSpot(a, b)) return 0.3;
  if (nameOtherThings(a, b) || isStockPhraseElsewhere(a, b)) return Infinity;
  if (!isOneCategory) return 0.8;
  return areOnOneSpot(a, b) ? 0.25 : 0.5;
}

/** A body and an inline comment about the same lines of one commit are worded separately. */
function areViewsOfOnePlace(a: Occurrence, b: Occurrence): boolean {
  const areTwoViews = a.statement.entry.channel !== b.statement.entry.channel;
  return areTwoViews && isOneCommit(a, b) && distance(a, b) === 0;
}

/** A model that meets the same fault again describes it afresh, but names mostly the same things. */
function areParagraphsOnOneSpot(a: Occurrence, b: Occurrence): boolean {
  const fewerNames = Math.min(namesOf(a).size, namesOf(b).size);
  return (
    areOnOneSpot(a, b) &&
    Math.min(wordsOf(a).size, wordsOf(b).size) >= PARAGRAPH_WORDS &&
    (fewerNames === 0 || shared(namesOf(a), namesOf(b)) * 2 > fewerNames)
  );
}

function areOnOneSpot(a: Occurrence, b: Occurrence): boolean {
  return a.finding.line !== null && b.finding.line !== null && distance(a, b) <= ADJACENT_LINES;
}

/** A second run on one commit may hang the same fault on the next line. Equal words are a template. */
function isRewrittenNearby(a: Occurrence, b: Occurrence): boolean {
  return areParagraphsOnOneSpot(a, b) && overlap(wordsOf(a), wordsOf(b)) < TEMPLATE_OVERLAP;
}

/** The lines between their ranges. A statement with no line is near all. */
export function distance(a: Occurrence, b: Occurrence): number {
  const [endA, endB] = [a.finding.line, b.finding.line];
  if (endA === null || endB === null) return 0;
  return Math.max(0, (a.startLine ?? endA) - endB, (b.startLine ?? endB) - endA);
}

/** Two threads on different lines of one commit are as a rule two findings. */
function areThreadsApart(a: Occurrence, b: Occurrence): boolean {
  const areThreads = a.anchor !== undefined && b.anchor !== undefined;
  return areThreads && isOneCommit(a, b) && distance(a, b) > 0;
}

function differInCategory({ statement: a }: Occurrence, { statement: b }: Occurrence): boolean {
  return a.category !== undefined && b.category !== undefined && a.category !== b.category;
}

/** As in one sentence said of `width` and then of `height`. */
function nameOtherThings(one: Occurrence, other: Occurrence): boolean {
  const [a, b] = [namesOf(one), namesOf(other)];
  return shared(a, b) < Math.min(a.size, b.size);
}

/** A linter's "Unused import." fits many places of one file. */
function isStockPhraseElsewhere(a: Occurrence, b: Occurrence): boolean {
  const hasOneAnchor = Boolean(a.anchor) && a.anchor === b.anchor;
  const isStockPhrase = wordsOf(a).size <= STOCK_PHRASE_WORDS && a.statement.category === undefined;
  return isStockPhrase && distance(a, b) > NEAR_LINES && !hasOneAnchor;
}

function isOneCommit({ finding: a }: Occurrence, { finding: b }: Occurrence): boolean {
  if (a.commit === null || b.commit === null) return false;
  return a.commit.startsWith(b.commit) || b.commit.startsWith(a.commit);
}

function overlap(a: Set<string>, b: Set<string>): number {
  const common = shared(a, b);
  return common / Math.max(1, a.size + b.size - common);
}

export function shared(a: Set<string>, b: Set<string>): number {
  const [small, large] = a.size <= b.size ? [a, b] : [b, a];
  let count = 0;
  for (const word of small) if (large.has(word)) count++;
  return count;
}
