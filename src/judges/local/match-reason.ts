import type { Answer } from '../../model/judgement.js';
import { termsOf } from '../../text/english/terms.js';
import { excerpt } from '../../util/text.js';
import type { MatchCandidate } from './pair.js';
import { matchKey, type ParsedStatement } from './parsed-statement.js';

const TERMS_SHOWN = 4;
/** Below this, the nearest finding is too far off to be worth a mention. */
const WORTH_MENTION = 0.2;

const PLACES = {
  'same-lines': ', on the same lines',
  'same-file': ', elsewhere in the file',
  'other-file': ', in another file',
  unknown: '',
};

/** Why the likeliest agent finding is, may be or is not the comment's problem. */
export function matchReason(
  answer: Answer,
  comment: ParsedStatement,
  best: MatchCandidate,
): string {
  const { pair, finding, outdone } = best;
  if (pair.sameEdit) return 'An agent suggested the same edit on the same lines.';
  if (pair.sameText) return 'An agent said just the same on the same lines.';
  const both = (): string => `${commonGround(comment, finding)}${PLACES[pair.distance]}`;
  if (answer === 'yes') return `An agent raised it too: both speak of ${both()}.`;
  if (answer === 'unclear') return `An agent may have raised it: both speak of ${both()}.`;
  if (pair.similarity.cosine < WORTH_MENTION) {
    return pair.distance === 'same-lines'
      ? 'An agent commented on the same lines, but on something else.'
      : 'No agent finding is like it.';
  }
  const nearest = `The nearest agent finding also speaks of ${both()}, but`;
  const { objection } = pair;
  if (objection?.type === 'opposite')
    return `${nearest} asks the opposite about ${quoted(objection.about)}.`;
  if (objection?.type === 'other-code') return `${nearest} is about other code.`;
  if (outdone > 0) return `${nearest} fits another comment better.`;
  return `${nearest} says something else.`;
}

function commonGround(comment: ParsedStatement, finding: ParsedStatement): string {
  const kinds = comment.kinds.filter((kind) => finding.kinds.includes(kind));
  const shared = ['name', 'word', 'part'].flatMap((wanted) =>
    comment.terms.filter((term) => term.role === wanted && finding.entries.has(matchKey(term))),
  );
  const things = kinds.map(({ name }) => name);
  for (const { key, spelling } of shared) {
    const isShown = (shown: string): boolean => termsOf(shown).some((term) => term.key === key);
    if (things.length < TERMS_SHOWN && !things.some(isShown)) things.push(quoted(spelling));
  }
  const last = things.pop() ?? 'the same sort of thing';
  return things.length > 0 ? `${things.join(', ')} and ${last}` : last;
}

function quoted(spelling: string): string {
  return `“${excerpt(spelling, 40)}”`;
}
