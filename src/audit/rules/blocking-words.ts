const REPAIRED = '(?:fixed|addressed|resolved|corrected)';
const MUST = '(?:must|needs? to|ha(?:s|ve) to)';
const ADVERB = '(?: (?:still|really|also|all|both|definitely|first|absolutely))?';
const BEFORE_MERGE =
  '(?:before|prior to) (?:(?:the|this|it|we|you|pr|change|is|can|be|being) ){0,5}(?:merg(?:e|es|ed|ing)|land(?:s|ed|ing)?|approv(?:al|ed|ing))\\b';
const CANNOT = "(?:must not|should not|shouldn't|cannot|can't|can not)";

/** Phrases whose own "not" is the block. */
const REFUSALS = [
  `${CANNOT} be (?:merged|approved)(?= (?:until|unless|before|without|yet|as|in its|in this|while)\\b|\\W*$)`,
  `(?:do not|don't|${CANNOT}) (?:merge|approve)(?: (?:this|it|the))?(?: pr| change)?(?= (?:until|unless|before|without|yet|as)\\b|\\W*$)`,
  'not (?:yet )?(?:ready|safe) (?:to|for) merg(?:e|ing)',
];
const DEMANDS = [
  `${MUST}${ADVERB} be ${REPAIRED}`,
  `(?:${MUST}|should|needs?|requires?|required|please)\\b[^.;]{0,80}? ${BEFORE_MERGE}`,
  `(?:fix|address|resolve) [^.;]{0,60}?${BEFORE_MERGE}`,
  'must[- ]fix',
  '(?:blocks?|blocking) (?:the |this )?(?:merg(?:e|ing)|pr|approval)\\b(?! (?:queue|button|commits?))',
  '(?:is|are|remains?|found|has) (?:(?:a|an|one|two|three|\\d+) )?(?:merge[- ])?(?:blockers?|blocking (?:issue|finding|problem|concern|bug)s?)',
  '(?:is|are) (?:merge-)?blocking(?=\\W*$)',
];
const BLOCKING = new RegExp(
  `\\b(?:(?<refusal>${REFUSALS.join('|')})|${DEMANDS.join('|')})\\b`,
  'i',
);

const NEGATION = /\b(?:no|not|none|nothing|never|neither|nor|zero|0|without)\b|n't\b/i;
const NEGATED_DEMAND = /^(?:\w+ (?:not|no|never)\b)|\b(?:does|do|is|are|need)(?: not|n't)\b/i;
const CONDITION =
  /^(?:if|unless|in case|should (?:you|we|this|it|the)\b[^,]*,)|\b(?:if|whether)\b/i;
const HEDGE = /\b(?:may|might|could|would|probably|perhaps|ideally)\W+(?:\w+ )?$/i;
const DEFERRED =
  /\b(?:follow-?up|later|eventually|separately|separate (?:pr|change)|future|upstream|after (?:the )?merg\w+|non-?blocking|not (?:a )?block\w+|optional)\b/i;
const SETTLED =
  /\b(?:previous(?:ly)?|earlier|prior|last (?:review|round|run))\b.*\b(?:(?:has|have) (?:now |all )?been|(?:is|are) now|was|were) (?:all )?(?:fixed|addressed|resolved)\b/i;

const QUOTED = /"[^"\n]*"|“[^”\n]*”|`[^`\n]*`|(?<![\w'])'[^'\n]+'(?!\w)|‘[^’\n]*’/g;
const SENTENCE_END = /(?<=[.!?])\s+|\n\s*\n|\n(?=\s*(?:[-*+#>|]|\d+\.|Remediation:))/;
const CLAUSE_END = /[;:—–]|, (?:and|so|which|this|it)\b|\b(?:but|however|although|though)\b/i;
const LONGEST_SENTENCE = 2000;

/** The first sentence that, in the writer's own voice and unconditionally, blocks the merge. */
export function blockingSentence(text: string): string | undefined {
  return text
    .replace(/^\s*>.*$/gm, '')
    .replace(QUOTED, (quoted) => quoted.replace(/(?<=[.!?])\s/g, '\u00a0'))
    .split(new RegExp(SENTENCE_END.source.replace('\\s+', '[ \\t\\n]+')))
    .find((sentence) => blocks(plain(sentence.slice(-LONGEST_SENTENCE))));
}

function plain(sentence: string): string {
  return sentence
    .replace(QUOTED, 'X')
    .replace(/[*_]/g, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim();
}

function blocks(sentence: string): boolean {
  if (sentence.endsWith('?') || SETTLED.test(sentence)) return false;
  return sentence.split(CLAUSE_END).some((clause) => {
    const found = BLOCKING.exec(clause);
    if (!found || CONDITION.test(clause.trim()) || DEFERRED.test(clause)) return false;
    const lead = clause.slice(0, found.index);
    if (HEDGE.test(lead)) return false;
    if (found.groups?.refusal) return true;
    return !(NEGATION.test(lead) || NEGATED_DEMAND.test(found[0]));
  });
}
