import type { Finding } from '../finding.js';

/** A statement, placed and dated, with what helps to know it again. */
export interface Occurrence {
  finding: Finding;
  key: string | undefined;
  category: string | undefined;
  words: Set<string>;
  /** The line of code that an inline comment hangs on. */
  anchor: string | undefined;
}

const NEAR_LINES = 30;
const STOCK_PHRASE_WORDS = 8;
const REWORDED = 0.8;
const REWORDED_IN_CATEGORY = 0.45;
const REWORDED_IN_PLACE = 0.2;

export function wordSet(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
}

/**
 * Whether one agent says the same thing twice. It errs towards "no": a wrong merge hides a finding
 * from the judge and so makes a false gap, while a missed one only counts a finding twice.
 */
export function isSameFinding(a: Occurrence, b: Occurrence): boolean {
  if (a.key !== undefined && a.key === b.key) return !isElsewhere(a, b);
  const isOneCategory = a.category !== undefined && a.category === b.category;
  const isOneLine = a.finding.line === b.finding.line;
  if (isOneCategory && isOneLine && isOneCommit(a, b)) return true;
  if (isElsewhere(a, b)) return false;
  const likeness = overlap(a.words, b.words);
  if (isOneCategory) return likeness >= (isOneLine ? REWORDED_IN_PLACE : REWORDED_IN_CATEGORY);
  const isStockPhrase = a.words.size <= STOCK_PHRASE_WORDS;
  if (isStockPhrase && distance(a, b) > NEAR_LINES && !hasOneAnchor(a, b)) return false;
  return likeness >= REWORDED;
}

/** How many lines apart. A statement with no line is near all. */
export function distance({ finding: a }: Occurrence, { finding: b }: Occurrence): number {
  return a.line === null || b.line === null ? 0 : Math.abs(a.line - b.line);
}

/** Two threads on different lines of one commit are two findings, whatever their words. */
function isElsewhere(a: Occurrence, b: Occurrence): boolean {
  const areThreads = a.anchor !== undefined && b.anchor !== undefined;
  return areThreads && isOneCommit(a, b) && distance(a, b) > 0;
}

function hasOneAnchor(a: Occurrence, b: Occurrence): boolean {
  return Boolean(a.anchor) && a.anchor === b.anchor;
}

function isOneCommit({ finding: a }: Occurrence, { finding: b }: Occurrence): boolean {
  if (a.commit === null || b.commit === null) return false;
  return a.commit.startsWith(b.commit) || b.commit.startsWith(a.commit);
}

function overlap(a: Set<string>, b: Set<string>): number {
  const [small, large] = a.size <= b.size ? [a, b] : [b, a];
  let shared = 0;
  for (const word of small) if (large.has(word)) shared++;
  return shared / Math.max(1, a.size + b.size - shared);
}
