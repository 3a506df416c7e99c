import { sum } from '../../util/collections.js';
import type { ListedFinding, QuotedPassage, ReportRows } from '../figures/rows.js';

/** The lists that hold whole comments. */
export interface RowsWithTexts {
  findings: ListedFinding[];
  botFindings: ReportRows['bot_findings']['items'];
}

/** A person's comment is the evidence itself, so it gets this many times the room of the rest. */
const PERSON_SHARE = 4;

export function passageOf(text: string, longest = text.length): QuotedPassage {
  return { text: startOf(text, longest), length: text.length };
}

export function isCut({ text, length }: QuotedPassage): boolean {
  return text.length < length;
}

/**
 * Cuts the longest texts, and no others, until all of them together fit in `room` characters.
 * Texts of 10, 50 and 900 characters become 10, 50 and 140 in a room of 200.
 */
export function fitTexts(rows: RowsWithTexts, room: number): RowsWithTexts {
  const limit = limitFor(rows, room);
  return mapPassages(rows, ({ text, length }, share) => ({
    text: startOf(text, limit * share),
    length,
  }));
}

export function textLength(rows: RowsWithTexts): number {
  return sum(sizesOf(rows).map(({ size }) => size));
}

function sizesOf(rows: RowsWithTexts): { size: number; share: number }[] {
  const sizes: { size: number; share: number }[] = [];
  mapPassages(rows, (passage, share) => {
    sizes.push({ size: passage.text.length, share });
    return passage;
  });
  return sizes;
}

function limitFor(rows: RowsWithTexts, room: number): number {
  const texts = sizesOf(rows).sort((a, b) => a.size / a.share - b.size / b.share);
  let [left, shares] = [room, sum(texts.map(({ share }) => share))];
  for (const { size, share } of texts) {
    if (size / share > left / shares) return left / shares;
    left -= size;
    shares -= share;
  }
  return Number.POSITIVE_INFINITY;
}

function mapPassages(
  { findings, botFindings }: RowsWithTexts,
  change: (passage: QuotedPassage, share: number) => QuotedPassage,
): RowsWithTexts {
  const withComment = <Row extends { comment: QuotedPassage }>(row: Row): Row => ({
    ...row,
    comment: change(row.comment, 1),
  });
  return {
    findings: findings.map((row) => {
      if (!row.evidence) return row;
      const { comment, hunk, bots } = row.evidence;
      const changed = {
        comment: change(comment, PERSON_SHARE),
        hunk: hunk && change(hunk, 1),
        bots: bots.map(withComment),
      };
      return { ...row, evidence: { ...row.evidence, ...changed } };
    }),
    botFindings: botFindings.map(withComment),
  };
}

function startOf(text: string, length: number): string {
  // Half of an emoji is no character.
  return text.length <= length ? text : text.slice(0, length).replace(/\p{Cs}$/u, '');
}
