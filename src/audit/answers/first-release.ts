import type { Audit, Basis } from '../../model/audit.js';
import { withoutPull } from '../../model/finding.js';
import { wordsIn } from '../common-words.js';
import { shortDigest } from '../freshness.js';

// The first release stored no digest for each comment. Its audits quote what was judged, though:
// a finding whole, and up to 300 characters of any other comment.

const WHOLE = 'words:';
const OPENING = 'opening:';

/** Digests of the texts that an audit quotes, by comment. */
export function quotedComments(audit: Audit): Basis['comments'] {
  const findings = [...audit.matched, ...audit.gaps, ...audit.unreviewed_findings];
  return Object.fromEntries([
    ...findings.map((finding) => [withoutPull(finding.id), wholeDigest(finding.text)]),
    ...audit.non_findings.map((comment) => [withoutPull(comment.id), excerptDigest(comment.text)]),
  ]);
}

/** Whether a digest from `quotedComments` is of this text, however its Markdown is now cleaned. */
export function fitsJudgedText(digest: string, text: string): boolean {
  if (digest.startsWith(WHOLE)) return digest === wholeDigest(text);
  return digest.startsWith(OPENING) && digest === openingDigest(text, Number(digest.split(':')[1]));
}

function excerptDigest(excerpt: string): string {
  if (!excerpt.endsWith('…')) return wholeDigest(excerpt);
  // The cut may have split the last word.
  return openingDigest(excerpt, Math.max(0, wordsIn(excerpt).length - 1));
}

function wholeDigest(text: string): string {
  return `${WHOLE}${shortDigest(wordsIn(text))}`;
}

function openingDigest(text: string, words: number): string {
  return `${OPENING}${words}:${shortDigest(wordsIn(text).slice(0, words))}`;
}
