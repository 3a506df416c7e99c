import { ownWords } from '../../text/english/own-words.js';

const ORDER = '(?:(?:full|please|re-?)\\s*)?(?:review|run|rebase|recreate|retest|resolve|summary)';
/** "/fs-review", "@bot full review" or, with nothing after it, "bot run". */
const COMMAND = new RegExp(
  `^(?:/[a-z][\\w-]*(?:\\s|$)|@\\S+\\s+${ORDER}\\b|(?:\\w*bot|cursor)\\s+${ORDER}$)`,
  'i',
);
/** Prow and its kin take a person's approval as a command. */
const APPROVING_COMMAND = /^\/(?:lgtm|approve)\b/im;
const OPENING =
  /^(?:@[\w-]+|thanks?(?: you)?|thx|ok(?:ay)?|yes|yep|sure|good (?:catch|point)|[^\p{L}\p{N}])+/iu;
const STATUS =
  /^(?:(?:i(?:'ve| have)?|this (?:is|was|has been)|should be|all|now|already) )*(?:fixed|done|addressed|acknowledged|resolved|updated|applied|removed|reverted|rebased|pushed|noted|will (?:do|fix))\b/i;
const APPROVAL = /\b(?:lgtm|looks (?:good|great|fine)|approv(?:e|ed|ing)|ship it)\b/i;

/** Whether a comment that is no finding only reports progress or commands a bot: no review. */
export function isStatusRelay(text: string): boolean {
  const words = ownWords(text).slice(0, 1000);
  if (APPROVING_COMMAND.test(words) || APPROVAL.test(words)) return false;
  return COMMAND.test(words) || STATUS.test(words.replace(OPENING, ''));
}
