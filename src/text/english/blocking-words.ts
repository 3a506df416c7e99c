const MUST = '(?:must|needs? to|ha(?:s|ve) to)';
const ADVERB = '(?: (?:still|really|also|all|both|definitely|first|absolutely))?';
const CANNOT = "(?:must not|should not|shouldn't|cannot|can't|can not)";
/** Code merges and resolves things too: "before merging the lists", "resolved against the root". */
const BEFORE_MERGE =
  '(?:before|prior to) (?:(?:the|this|it|we|you|pr|change|is|can|be|being) ){0,5}' +
  '(?:merg(?:e|es|ed|ing)|land(?:s|ed|ing)?|approv(?:al|ed|ing))\\b' +
  '(?! (?:them|both|two|results|the (?!pr\\b|pull\\b|change|branch)))';
const REPAIRED = '(?:fixed|addressed|corrected|resolved(?! (?:against|relative|from|at|to)\\b))';
const UNTIL = '(?= (?:until|unless|before|without|yet|as|in its|in this|while)\\b|\\W*$)';

/** Phrases whose own "not" is the block. */
const REFUSALS = [
  `${CANNOT} be (?:merged|approved)${UNTIL}`,
  `(?:do not|don't|${CANNOT}) (?:merge|approve)(?: this| it| the)?(?: pr| change)?${UNTIL}`,
  'not (?:yet )?(?:ready|safe) (?:to|for) merg(?:e|ing)',
];
const DEMANDS = [
  `${MUST}${ADVERB} be ${REPAIRED}`,
  `(?:must|should|needs?|ha(?:s|ve) to|requires?|required|please)\\b.{0,80}? ${BEFORE_MERGE}`,
  `(?:fix|address|resolve) .{0,60}?${BEFORE_MERGE}`,
  'must[- ]fix(?!\\W*(?:none|0)\\b)',
  '(?:blocks?|blocking) (?:the |this )?(?:merg(?:e|ing)|pr|approval)\\b(?! (?:queue|button|commit))',
  '(?:is|are|remains?|found) (?:(?:a|one|two|three|[1-9]) )?(?:merge[- ])?' +
    '(?:blockers?|blocking (?:issue|finding|problem|concern|bug)s?)',
];
const BLOCKING = new RegExp(
  `\\b(?:(?<refusal>${REFUSALS.join('|')})|${DEMANDS.join('|')})\\b`,
  'g',
);

/** Each ends where the phrase begins. A "not" further off is about the code, not the demand. */
const DISOWNED = [
  /(?:\b(?:not|never|no|no longer)|n't)(?: (?:a|an|really|strictly|necessarily|seem to))? $/,
  /(?:^|, |\b(?:is|are|see|found|and|so) )(?:no|none|nothing|neither|zero|0)\b(?:(?!\band\b)[^,])*$/,
  /(?:\bnot|n't) (?:think|believe|consider|see|find|something|anything|an? \w+ (?:that|which))\b[^,]*$/,
  /\b(?:may|might|could|would|probably|perhaps|ideally)\W+(?:\w+ )?$/,
  /^\W*(?:if|unless|in case|should (?:you|we|this|it|the))\b/,
  /\b(?:if|unless|whether) (?:it|this|that|they|these) $/,
];
const NEGATED_WITHIN = /^\w+(?: not|n't)\b(?! be merged)/;
/** After the phrase: a condition, or a later day. */
const QUALIFIED =
  /\b(?:if|in case|follow-?up|later|eventually|separately|separate (?:pr|change)|future|upstream|after (?:the )?merg\w+)\b/;
const WAIVED = /\b(?:non-?blocking|not (?:a )?block(?:er|ing))\b(?! (?:i\/o|call|read|write|mode))/;
const SETTLED =
  /\b(?:(?:has|have) (?:now |all )?been|(?:is|are) now) (?:fixed|addressed|resolved)\W*$/;

const QUOTED = /"[^"\n]{0,500}"|“[^“”\n]{0,500}”|`[^`\n]*`|(?<![\w'])'[^'\n]{1,200}'(?!\w)/g;
const SENTENCE_END = /(?<=[.!?])[ \t\n]+|\n[ \t]*(?:\n|(?=[-*+#|] |#|\d+\. |Remediation:))/;
const CLAUSE_END = /[;—–]|, (?:and|so|which)\b|\b(?:but|however|although|though)\b/;
const LONGEST_SENTENCE = 2000;

/** The first sentence that, in the writer's own voice and unconditionally, blocks the merge. */
export function blockingSentence(text: string): string | undefined {
  // A no-break space keeps the sentences of a quotation together.
  return text
    .replace(/^[ \t]*>.*$/gm, '')
    .replace(QUOTED, (quoted) => quoted.replace(/(?<=[.!?]) /g, '\u00a0'))
    .split(SENTENCE_END)
    .find((sentence) => blocks(plain(sentence.slice(-LONGEST_SENTENCE))));
}

function plain(sentence: string): string {
  return sentence
    .replace(/[‘’]/g, "'")
    .replace(QUOTED, 'x')
    .replace(/[*_]/g, '')
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .trim();
}

function blocks(sentence: string): boolean {
  if (sentence.endsWith('?') || SETTLED.test(sentence) || WAIVED.test(sentence)) return false;
  return sentence.split(CLAUSE_END).some((clause) =>
    [...clause.matchAll(BLOCKING)].some(({ 0: phrase, index, groups }) => {
      const lead = clause.slice(0, index).replace(/^.*: |^\W+/, '');
      if (DISOWNED.some((pattern) => pattern.test(lead))) return false;
      if (QUALIFIED.test(clause.slice(index + phrase.length))) return false;
      return groups?.refusal !== undefined || !NEGATED_WITHIN.test(phrase);
    }),
  );
}
