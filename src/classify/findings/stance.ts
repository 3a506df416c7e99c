import type { FindingEvent } from '../finding.js';
import { proseOf } from '../markup/prose.js';
import { wordsOf } from '../markup/words.js';

export type Stance = Extract<FindingEvent['type'], 'addressed' | 'endorsed' | 'disputed'>;

/** What a reply says of the finding that opened its thread. */
export function stancesIn(body: string): Stance[] {
  const words = wordsOf(proseOf(body));
  if (/^(?:no\b|disagree|false positive|declined|not addressing)/.test(words)) return ['disputed'];
  if (/^(?:fixed|done|addressed)\b/.test(words)) return ['addressed'];
  return /^(?:agreed?|good catch|\+1)\b/.test(words) ? ['endorsed'] : [];
}
