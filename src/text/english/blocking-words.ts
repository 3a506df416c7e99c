import { parseMarkup } from '../markdown/parse.js';
import { anyWordOf, anywhere, regex } from './phrases.js';

const MUST = /must|needs? to|ha(?:s|ve) to/;
const ADVERB = /(?: (?:still|really|also|all|both|definitely|first|absolutely))?/;
const CANNOT = /must not|should not|shouldn't|cannot|can't|can not/;
const BEFORE = /(?:before|prior to) (?:(?:the|this|it|we|you|pr|change|is|can|be|being) ){0,5}/;
const MERGE = /(?:merg(?:e|es|ed|ing)|land(?:s|ed|ing)?|approv(?:al|ed|ing))\b/;
/** Code merges things too: "before merging the lists". */
const OF_CODE = / (?:them|both|two|results|the (?!pr\b|pull\b|change|branch))/;
const BEFORE_MERGE = regex`${BEFORE}${MERGE}(?!${OF_CODE})`;
const UNTIL = /(?= (?:until|unless|before|without|yet|as|in its|in this|while)\b|\W*$)/;

/** Phrases whose own "not" is the block. */
const REFUSAL = anyWordOf([
  {
    pattern: regex`${CANNOT} be (?:merged|approved)${UNTIL}`,
    matches: ['It cannot be merged yet'],
    rejects: ['The lists cannot be merged safely'],
  },
  {
    pattern: regex`(?:do not|don't|${CANNOT}) (?:merge|approve)(?: this| it| the)?(?: pr| change)?${UNTIL}`,
    matches: ['Do not merge this.'],
  },
  {
    pattern: /not (?:yet )?(?:ready|safe) (?:to|for) merg(?:e|ing)/,
    matches: ['Not ready to merge'],
  },
]);
const DEMAND = anyWordOf([
  {
    pattern: regex`${MUST}${ADVERB} be (?:fixed|addressed|corrected|resolved(?! (?:against|relative|from|at|to)\b))`,
    matches: ['This must be fixed'],
    rejects: ['The path must be resolved against the root'],
  },
  {
    pattern: regex`(?:must|should|needs?|ha(?:s|ve) to|requires?|required|please)\b.{0,80}? ${BEFORE_MERGE}`,
    matches: ['It needs a test before we merge'],
    rejects: ['It should sort before merging the lists'],
  },
  {
    pattern: regex`(?:fix|address|resolve) .{0,60}?${BEFORE_MERGE}`,
    matches: ['Fix it before merging'],
  },
  {
    pattern: /must[- ]fix(?!\W*(?:none|0)\b)/,
    matches: ['Must-fix: the leak'],
    rejects: ['Must-fix: none'],
  },
  {
    pattern:
      /(?:blocks?|blocking) (?:the |this )?(?:merg(?:e|ing)|pr|approval)\b(?! (?:queue|button|commit))/,
    matches: ['This blocks the merge'],
    rejects: ['It blocks the merge queue'],
  },
  {
    pattern:
      /(?:is|are|remains?|found) (?:(?:a|one|two|three|[1-9]) )?(?:merge[- ])?(?:blockers?|blocking (?:issue|finding|problem|concern|bug)s?)/,
    matches: ['I found two blocking issues'],
  },
]);
const BLOCKING = new RegExp(regex`(?<refusal>${REFUSAL})|${DEMAND}`, 'g');

/** What leads up to a phrase and disowns it. A "not" further off is about the code. */
const DISOWNED = anywhere([
  {
    pattern:
      /(?:\b(?:not|never|no|no longer)|n't)(?: (?:a|an|really|strictly|necessarily|seem to))? $/,
    matches: ["it doesn't really "],
  },
  {
    pattern:
      /(?:^|, |\b(?:is|are|see|found|and|so) )(?:no|none|nothing|neither|zero|0)\b(?:(?!\band\b)[^,])*$/,
    matches: ['nothing here '],
    rejects: ['there is no lock and it '],
  },
  {
    pattern:
      /(?:\bnot|n't) (?:think|believe|consider|see|find|something|anything|an? \w+ (?:that|which))\b[^,]*$/,
    matches: ["i don't think it "],
  },
  {
    pattern: /\b(?:may|might|could|would|probably|perhaps|ideally)\W+(?:\w+ )?$/,
    matches: ['it might '],
  },
  {
    pattern: /^\W*(?:if|unless|in case|should (?:you|we|this|it|the))\b/,
    matches: ['if it is public, it '],
  },
  {
    pattern: /\b(?:if|unless|whether) (?:it|this|that|they|these) $/,
    matches: ['decide whether it '],
  },
]);
const NEGATED_WITHIN = anywhere([
  { pattern: /^\w+(?: not|n't)\b(?! be merged)/, matches: ['need not change before merge'] },
]);
/** After the phrase: a condition, or a later day. */
const QUALIFIED = anyWordOf([
  {
    pattern:
      /if|in case|follow-?up|later|eventually|separately|separate (?:pr|change)|future|upstream|after (?:the )?merg\w+/,
    matches: ['in a follow-up'],
  },
]);
const WAIVED = anyWordOf([
  {
    pattern: /(?:non-?blocking|not (?:a )?block(?:er|ing))(?! (?:i\/o|call|read|write|mode))/,
    matches: ['not a blocker'],
    rejects: ['a non-blocking call'],
  },
]);
const SETTLED = anyWordOf([
  {
    pattern:
      /(?:(?:has|have) (?:now |all )?been|(?:is|are) now) (?:fixed|addressed|resolved)(?=\W*$)/,
    matches: ['the must-fix items have been addressed.'],
  },
]);

const QUOTED = /"[^"\n]{0,500}"|“[^“”\n]{0,500}”|`[^`\n]*`|(?<![\w'])'[^'\n]{1,200}'(?!\w)/g;
const SENTENCE_END = /(?<=[.!?])[ \t\n]+|\n[ \t]*(?:\n|(?=[-*+#|] |#|\d+\. |Remediation:))/;
const CLAUSE_END = /[;—–]|, (?:and|so|which)\b|\b(?:but|however|although|though)\b/;
const LONGEST_SENTENCE = 2000;

/** The first sentence that, in the writer's own voice and unconditionally, blocks the merge. */
export function blockingSentence(text: string): string | undefined {
  const ownLines = parseMarkup(text).lines.map((line) => (line.quoted ? '' : line.text));
  // A no-break space keeps the sentences of a quotation together.
  return ownLines
    .join('\n')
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
      if (DISOWNED.test(lead)) return false;
      if (QUALIFIED.test(clause.slice(index + phrase.length))) return false;
      return groups?.refusal !== undefined || !NEGATED_WITHIN.test(phrase);
    }),
  );
}
