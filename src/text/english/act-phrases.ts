import { anyOf, anywhere, oneOf, openingWith, regex } from './phrases.js';

// Every list reads one clause, as `plainOf` gives it. They hold the common phrases only: the
// fitted models weigh what they find, and learn the rest from labelled comments.

/** A label such as "nit:" marks a finding, however the sentence goes on. */
export const LABELLED = anywhere([
  {
    pattern: /^\W{0,8}(?:\w+ )?(?:nit(?:pick)?|suggestion|blocker)\b(?: \([\w -]+\))?\]?: \S/,
    matches: ['Small nit: spacing', 'suggestion (style): a map'],
    rejects: ['Suggestions are welcome'],
  },
]);

const FAULTY = oneOf(String.raw`broken odd confusing misleading unused
  redundant inconsistent too.\w+`);
const EXPECTED = oneOf('work correct right compile handle match cover check');

export const DEFECT = anyOf([
  {
    pattern: regex`(?:is|are|seems?|looks?|'s|be) (?:\w+ ){0,3}${FAULTY}\b`,
    matches: ['The name looks odd'],
  },
  { pattern: regex`(?:n't|not) (?:\w+ )?${EXPECTED}`, matches: ['It does not compile'] },
  {
    pattern: /(?:will|would|can|could|may|might) (?:\w+ )?(?:break|fail|throw|cause)/,
    matches: ['It might fail'],
  },
  {
    pattern: /breaks\b|crash|fails\b|throws\b|leak|typo|los(?:es|t)\b|bug\b/,
    matches: ['It crashes on start'],
  },
  {
    pattern:
      /missing|lacks\b|forg[eo]t|wrong\b|incorrect|unnecessary|hard.?coded|instead of|nack\b/,
    matches: ['The lock is missing', 'Wrong flag'],
  },
  {
    pattern: /(?:is|has|have) no (?!need|rush|idea|objection)\w|never (?!mind)\w/,
    matches: ['There is no limit', 'It is never read'],
    rejects: ['There is no rush'],
  },
  {
    pattern: /(?:is|are|was)(?: not|n't) \w+ed\b|still \w+s\b|(?:get|got) (?:\w+ ){0,2}error/,
    matches: ["The file isn't flushed", 'The readme still says v1', 'I get this error'],
  },
]);

/** Takes the sting out of the words of a defect or a request. */
export const REASSURANCE = anyOf([
  {
    pattern: /(?:no|not|n't) (?:\w+ ){0,2}(?:bug|problem|issue|concern|objection)s?\b(?! with)/,
    matches: ['Not a real problem', 'No issues from me'],
  },
  {
    pattern: /(?:it|that|this)(?:'s| is) (?:fine|ok|intended)\b(?! to)/,
    matches: ['That is intended'],
    rejects: ['It is intended to throw'],
  },
  {
    pattern:
      /thanks? (?:you )?for|like that you|good catch|(?:this|it) fixes|works? (?:for me|fine|now)/,
    matches: ['Thanks for fixing the leak', 'Works for me'],
  },
]);

/** The running of a pull request, as against what it changes. */
export const PROCESS = anyOf([
  {
    pattern: /(?<!before (?:we )?)merg(?:e|ed|ing)\b(?! (?:these|the two|them))/,
    matches: ['Shall we merge?'],
    rejects: ['Fix it before merging', 'Merge the two loops'],
  },
  {
    pattern: /clos(?:e|ing) (?:this|in favou?r)|take (?:a|another) look|let me know|cc\b/,
    matches: ['Closing in favour of the other', 'Take another look'],
  },
  {
    pattern: /review(?:s|ers?|ing)?\b|approv|follow.?up|(?:separate|another) pr\b/,
    matches: ['Who can review?', 'Leave it for a follow-up'],
  },
]);

const THE_CHANGE = /(?:this|it)(?: (?:feature|fix|pr))?/;
const DELIVERED = /(?:be |get )?(?:merged?|released?|land(?:ed)?)/;
/** A few words that ask for nothing more, up to the end of the clause. */
const NO_MORE = /(?: (?!(?:to|but|with|without|only|if)\b)[\w.']+){0,4}\W*$/;

/** A wish for the pull request as it is, which asks nothing of its author. */
export const CHEER = anyOf([
  {
    pattern: regex`(?:i|we|our \w+|my \w+) (?:\w+ )?(?:needs?|wants?) ${THE_CHANGE}(?! (?:\w+ed|back|\w+able)\b)(?= (?:in|for|at|too|as|so|\w+ly)\b|\W*$)${NO_MORE}`,
    matches: ['Nice, we need this', 'We really need this in prod'],
    rejects: ['We need this to handle null', 'We need this documented', 'We need this check'],
  },
  {
    pattern:
      /(?:can't wait|looking forward|(?:i'm|we're|am|are|also) waiting) (?:for|to|on)\b[^,]*$/,
    matches: ["Can't wait for this", 'Looking forward to it'],
  },
  {
    pattern: regex`^${THE_CHANGE} (?:would|will) (?:\w+ly )?(?:help|unblock) (?:us|me|a lot)${NO_MORE}`,
    matches: ['This would help us a lot'],
    rejects: ['It would help to log the id'],
  },
  {
    pattern: regex`any (?:updates?)(?: (?:on|for) ${THE_CHANGE}| here)?\W*$`,
    matches: ['Any update on this?'],
    rejects: ['Any update on the failing test?'],
  },
  {
    pattern: regex`(?:please|(?:when )?(?:will|can|could) (?:we|you|someone|${THE_CHANGE}))(?: please)? ${DELIVERED}(?: ${THE_CHANGE})?(?: soon| now)?\W*$`,
    matches: ['Please merge', 'When will this be released?'],
    rejects: ['Please merge the two loops', 'Please merge main'],
  },
]);

const LEAD_IN = oneOf(
  `very really oh ah ok this.is this overall otherwise code changes? everything`,
);
const KIND_WORD = oneOf(`lgtm nice neat great cool awesome excellent perfect good well.done
  makes.sense sounds.good much.better`);

export const COURTESY = openingWith([
  {
    pattern: regex`(?:${LEAD_IN},? ){0,3}(?:${KIND_WORD}|(?:looks?|seems?) (?:\w+ )?(?:good|great|fine|reasonable))`,
    matches: ['Very nice', 'Overall looks good'],
    rejects: ['Seems odd'],
  },
  {
    pattern: /thanks?|thank you|(?:i )?(?:really )?(?:love|like) (?:it|this|that|the)/,
    matches: ['Thanks', 'I really like this'],
  },
  {
    pattern: /(?:concept |code review |tested |re-?|t)?ack|ship it|approv(?:ed|ing)/,
    matches: ['Concept ACK', 'Approved'],
  },
  {
    pattern: /(?:\S+ ){0,14}(?<!(?:longer|not|n't) )(?:makes sense|looks good)(?: to me)?\W*$/,
    matches: ['The new layout makes sense to me'],
    rejects: ['It no longer makes sense'],
  },
  { pattern: /ok|okay|(?:ah,? )?i see|sorry|hi|never ?mind/, matches: ['Ah, I see'] },
]);

const GOOD = oneOf('great nice good welcome big solid excellent');

/** Kind words that `COURTESY` lacks, since they do not open their clause. */
export const PRAISE = anyOf([
  {
    pattern: regex`(?:is|'s) an? (?:\w+ )?${GOOD} (?:improvement|change|addition|clean.?up|fix|feature)\W*$`,
    matches: ['This is a great improvement.'],
  },
  {
    pattern:
      /(?:is|are|'s|looks?|reads?) (?:so )?much (?:better|cleaner|clearer|simpler|nicer)(?: now| than before)?\W*$/,
    matches: ['It reads much better now'],
  },
  {
    pattern:
      /^(?:this|it) (?:\w+ly )?(?:simplifies|improves)\b|^(?:it )?works (?:great|well|fine)\W*$/,
    matches: ['This greatly simplifies things', 'Works great!'],
  },
  {
    pattern: /^no (?:further|more|other) (?:comments?|feedback|notes|remarks|questions)|shipit/,
    matches: ['No further comments.'],
  },
  {
    pattern:
      /(?:comments?|feedback|concerns?) (?:ha(?:s|ve) been|are|is|were|was) (?:all )?(?:addressed|resolved)\W*$/,
    matches: ['My comments have been addressed.'],
  },
  { pattern: /^(?:approv(?:ed|ing)|cc|ptal)\b(?: \S+){0,7}$/, matches: ['cc @dana'] },
]);

export const AGREEMENT = openingWith([
  {
    pattern:
      /\+1|(?:i )?(?:\w+ )?agreed?|yes|yeah|y[eu]p|right|true|indeed|(?:good|fair) (?:catch|point)/,
    matches: ['+1', 'I fully agree', 'Fair point'],
    rejects: ['Right-align it'],
  },
]);

/** Asks in order to learn, and hints at no fault. */
export const CURIOSITY = anyOf([
  { pattern: /curio|my (?:own )?understanding/, matches: ['Just curious'] },
  {
    pattern: /what does .{1,60} (?:do|mean)\b|what is .{0,60}\bfor\b|how (?:does|do|is|long)\b/,
    matches: ['What does this flag do?', 'What is this for?', 'How long does it take?'],
  },
]);

/** A question that hints at a fault. */
export const CHALLENGE = anyOf([
  { pattern: /\w+n't (?:this|that|it|we|the)/, matches: ["Isn't this a breaking change?"] },
  {
    pattern: /need|necessary|still|inten(?:ded|tional)|safe\b|what (?:happens )?if/,
    matches: ['Is it still used?', 'What if it is empty?'],
  },
]);
