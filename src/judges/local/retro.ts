import type { RetroEvidence, RetroReading } from '../../model/judgement.js';
import {
  claimsOf,
  MISSED_ALL,
  RETRO_WORDS,
  type RetroClaim,
} from '../../text/english/retro-claims.js';
import { unique } from '../../util/collections.js';
import { excerpt } from '../../util/text.js';
import { parseStatement } from './parsed-statement.js';

/** The share of a claim's terms that a finding must hold, unless it holds two of them. */
const ENOUGH = 1 / 3;

/** Which of the human findings a retro says that the agent missed. */
export function readRetro({ retros, findings }: RetroEvidence): RetroReading {
  const claims = retros.flatMap(claimsOf);
  const [first] = claims;
  if (!first) {
    return {
      named_gaps: [],
      claims_other_gap: false,
      confidence: 0.7,
      reason: 'The retro names no miss by the agent.',
    };
  }
  const keys = new Map(
    findings.map(({ id, text, path }) => [
      id,
      keysOf(`${text}\n\n${path?.split('/').at(-1) ?? ''}`),
    ]),
  );
  const named = claims.map((claim) => namedBy(claim, keys));
  const named_gaps = unique(named.flat());
  // A claim that says nothing of its own only announces or sums up the others.
  const other = claims.find(
    (claim, index) =>
      named[index]?.length === 0 && (named_gaps.length === 0 || keysOf(claim.text).size > 1),
  );
  const says = `The retro says “${excerpt((other ?? first).text, 120)}”`;
  return {
    named_gaps,
    claims_other_gap: other !== undefined,
    confidence: other ? 0.55 : 0.7,
    reason: other ? `${says}, which is like none of the human findings.` : `${says}.`,
  };
}

function namedBy({ text, context }: RetroClaim, findings: Map<string, Set<string>>): string[] {
  if (MISSED_ALL.test(text)) return [...findings.keys()];
  const isVague = keysOf(text).size === 0;
  const whole = isVague ? context : text;
  if (keysOf(whole).size === 0)
    return findings.size === 1 && context !== '' ? [...findings.keys()] : [];
  // One sentence can list several misses.
  const pieces = whole.split(/,? and |, |\. |: |\(\d\)/);
  return unique([whole, ...pieces].flatMap((piece) => likeliest(keysOf(piece), findings)));
}

function likeliest(claim: Set<string>, findings: Map<string, Set<string>>): string[] {
  const counts = [...findings].map(([id, keys]) => ({
    id,
    count: [...claim].filter((key) => keys.has(key)).length,
  }));
  const most = counts.reduce((best, { count }) => Math.max(best, count), 0);
  const best = counts.filter(({ count }) => count === most);
  const fits = most >= 2 || (most === 1 && best.length === 1 && most / claim.size >= ENOUGH);
  return fits ? best.map(({ id }) => id) : [];
}

function keysOf(text: string): Set<string> {
  const place = { path: null, line: null, start_line: null, diff_hunk: null };
  const { terms, kinds } = parseStatement({ id: '', text, ...place });
  return new Set([
    ...terms.map(({ key }) => key).filter((key) => !RETRO_WORDS.has(key) && !/^\d+$/.test(key)),
    ...kinds.map(({ name }) => `@${name}`),
  ]);
}
