import type { StatedFinding, StatedOutcome } from '../adapter.js';
import { type Body, hidden, opensWith, says } from './body.js';

const REMARK = '(?:comment|suggestion|finding|concern|review|analysis|assessment|bug|report|flag)';

/** The ways in which a bot takes back what it said. */
const RETRACTION = new RegExp(
  [
    String.raw`\bi(?:'ll| will|'m| am)? (?:withdraw|retract)`,
    String.raw`\b(?:withdrawing|retracting) (?:this|my|the)\b`,
    String.raw`\bi was (?:wrong|mistaken|incorrect)\b`,
    String.raw`\bmy (?:mistake|error)[.,!;]`,
    String.raw`\bi (?:stand corrected|misread|misunderstood)\b`,
    String.raw`\b(?:this|that|it) (?:is|was) (?:indeed )?a false (?:positive|alarm)\b`,
    String.raw`\bdisregard (?:this|my)\b`,
    String.raw`\bapolog\w{1,4} for (?:the|my) (?:incorrect|wrong|false|mistaken)\b`,
    String.raw`\b(?:my|previous|original|earlier|initial) ${REMARK}\b[^.]{0,60} (?:was|is) (?:\w{1,20}ly )?(?:incorrect|wrong|mistaken|invalid|unfounded|not (?:valid|applicable))\b`,
  ].join('|'),
);

const CORRECTED =
  /\bthanks?(?: you)? for (?:the|that|your) (?:clarification|correction|explanation)/;
const GIVES_WAY =
  /\byou(?:'re| are) (?:absolutely )?(?:right|correct)\b|\bmakes (?:perfect )?sense\b/;
const INSISTS = /\b(?:but|however|still|though|although)\b/;

const FIXED_IN_COMMIT = /^(?:@\S+ )?(?:fixed|addressed|resolved|done) in (?:commit )?[\da-f]{7}/;

/** A retraction outranks a "resolved" mark, which bots put on both. */
export function replyOutcome(body: Body, addressed?: RegExp): StatedOutcome | undefined {
  if (isRetraction(body)) return 'withdrawn';
  return addressed?.test(body.source) || says(body, FIXED_IN_COMMIT) ? 'addressed' : undefined;
}

function isRetraction(body: Body): boolean {
  if (says(body, RETRACTION) || hidden(body, /review_comment_withdrawn/)) return true;
  return opensWith(body, CORRECTED) && opensWith(body, GIVES_WAY) && !says(body, INSISTS);
}

export function addressedIf(isAddressed: unknown): Pick<StatedFinding, 'outcome'> {
  return isAddressed ? { outcome: 'addressed' } : {};
}
