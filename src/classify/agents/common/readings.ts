import type { ItemKind } from '../../../model/classified-pull.js';
import { proseOf } from '../../../text/markdown/prose.js';
import { wordsOf } from '../../../text/markdown/words.js';
import type { Reading, StatedFinding } from '../adapter.js';
import { type Body, says } from './body.js';

export const NOTHING = String.raw`(?:no|0) (?:\w+ ){0,2}(?:issues?|problems|findings|concerns|comments|bugs|suggestions)(?: (?:were |was )?(?:found|detected|identified))?`;
const NONE = new RegExp(String.raw`^\(?(?:none|n\/a|${NOTHING})[.)]{0,2}$`);

/** Whether the text only fills an empty section, as "None." does. */
export function saysNone(text: string): boolean {
  return NONE.test(wordsOf(text));
}

/** A body of the given kind that states no finding. */
export function bare(kind: Exclude<ItemKind, 'findings'>): Reading {
  return { kind, findings: [] };
}

/** The body of a review whose findings are in its inline comments. */
export function reviewSummary(stateIfAlone: Reading['stateIfAlone'] = 'unparsed'): Reading {
  return { kind: 'summary', findings: [], stateIfAlone };
}

/**
 * A body with findings of its own; undefined if it neither has nor announces any. Findings that are
 * announced but cannot be read make it unparsed, whatever its headline says.
 */
export function ownFindings(findings: StatedFinding[], announced = 0): Reading | undefined {
  const read = findings.filter(({ text }) => text !== '');
  const incomplete = read.length < Math.max(announced, findings.length);
  if (read.length === 0) return incomplete ? bare('unparsed') : undefined;
  return { kind: 'findings', findings: read, ...(incomplete && { incomplete }) };
}

/** Reads a headline whose first group counts the inline comments, in digits or as "no". */
export function byHeadline(body: Body, headline: RegExp): Reading | undefined {
  const count = says(body, headline)?.[1];
  if (count === undefined) return undefined;
  return /^(?:0|no)$/.test(count) ? bare('clean') : reviewSummary();
}

/** Reads a body by the first row whose wording it opens with. */
export function byOpening(
  { phrases }: Body,
  rows: Partial<Record<Exclude<ItemKind, 'findings'>, RegExp>>,
): Reading | undefined {
  const words = phrases[0]?.words ?? '';
  const row = Object.entries(rows).find(([, wording]) => wording.test(words));
  return row && bare(row[0] as keyof typeof rows);
}

/**
 * The `(N)` after each section title. It searches the raw text, so that a stray fence or tag cannot
 * hide a section and leave a clean headline standing.
 */
export function announcedCounts({ source }: Body, title: RegExp): number[] {
  const titles = new RegExp(String.raw`(?:${title.source}) \((\d{1,4})\)`, 'gi');
  return [...source.matchAll(titles)].map((match) => Number(match.at(-1)));
}

export function atCommit(reading: Reading, commit: string | undefined): Reading {
  return commit === undefined ? reading : { ...reading, commit: commit.toLowerCase() };
}

/** Remarks on the process use blocking words ("must be approved by a person") under any verdict. */
export function wordingOfFindings(findings: StatedFinding[]): string {
  const onCode = findings.filter(({ comparable }) => comparable !== false);
  return onCode.map(({ text }) => proseOf(text)).join('\n\n');
}
