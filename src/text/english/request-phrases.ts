import { anyOf, anywhere, oneOf, regex } from './phrases.js';

/** Verbs that ask for a change when a clause begins with them. */
const EDIT = oneOf(`add apply avoid cache call change check
  clarify clean.up consider convert create define delete disable document drop ensure escape extract fix guard handle
  implement inline keep log make move pass pin prefer
  put refactor remove rename replace return reuse revert
  reword set simplify skip split store switch throw
  update use validate wrap`);
const CLAUSE_START = /^(?:\w+ and )?|[,:;(—–] ?| - |\bbut |\bso /;
const SOFTENER = regex`${oneOf('also and just maybe now please pls instead then')},? `;
const PLEASE = oneOf('please pls plz');
const NO_FAVOUR = oneOf('see note find ignore go');
const BETTER = oneOf(`better nice good great cleaner clearer simpler helpful`);
/** As the condition of an approval, these ask for no change of their own. */
const NOTHING_NEW = /.*(?:#\d|\b(?:ci|green|pass\w*|merged|comments?|nits?|feedback|that|again)\b)/;

/** A request in the imperative. */
export const ORDER = anywhere([
  {
    pattern: regex`${CLAUSE_START}${SOFTENER}{0,3}${EDIT} (?!(?:of|is|was|are|looks?|seems?|sense|up the good|\w+s use)\b)\S`,
    matches: ['Rename the flag', 'It leaks, so just drop it'],
    rejects: ['Change looks good', 'Keep up the good work', 'Log lines use the old name'],
  },
  {
    pattern: regex`${CLAUSE_START}${SOFTENER}{0,3}(?:don't|do not|never) ${EDIT}\b`,
    matches: ["Don't log the token"],
    rejects: ["I don't use it"],
  },
]);

const POLITE_REQUEST = anyOf([
  {
    pattern: regex`${PLEASE} (?!${NO_FAVOUR}\b)\w|(?<!\byes,? )${PLEASE}\W*$`,
    matches: ['Please rebase', 'Shorter names please'],
    rejects: ['Please see the issue', 'Yes please'],
  },
  {
    pattern:
      /(?<!(?:where|when|who|how) )(?:can|could|would)(?:n't)? (?:we|you|this|it|these|that|there)\b|^(?:can|could) the\b/,
    matches: ['Could we drop it?', 'Could the limit be a setting?'],
    rejects: ['Where can we read more?'],
  },
  {
    pattern:
      /(?<!(?:where|when|who|how) )should(?:n't| not)?\b(?! (?:be (?:fine|ok|okay|good|safe|enough|ready)|work|do it|i)\b)/,
    matches: ['The limit should be a setting', 'Should we retry?'],
    rejects: ['That should be fine', 'Should I merge?'],
  },
  {
    pattern: /must\b|ha(?:s|ve) to be|(?:we|you)(?:'ll|'d| will| would)? (?:also |still )?have to/,
    matches: ['It must not block', "You'll have to escape it"],
  },
  {
    pattern:
      /(?<!(?:no|if|as|when|not|n't|\bi|\bi \w+) )need(?:s|ed)? (?:to|an?|some|more|\w+ing|(?:\w+ )?tests?)\b/,
    matches: ['This needs a test'],
    rejects: ['I need to think', 'Nice, we need this'],
  },
  {
    pattern:
      /^(?:this |it |still )*needs \w|need (?:this|it|you) to\b|(?:n't|not|no) need\b|^todo\b/,
    matches: ['Needs work', 'We need this to handle null', "We don't need the copy"],
  },
  {
    pattern: regex`let'?s (?:\w+ )?(?:${EDIT}|not|be)\b|plan to ${EDIT} an?\b`,
    matches: ["Let's move it up", 'Do you plan to add a test?'],
  },
  {
    pattern: regex`(?:we|you) (?:can|could|might) (?:\w+ ){0,2}${EDIT}\b`,
    matches: ['You might just inline it'],
  },
  {
    pattern: regex`(?<!\bi )(?:could|can) (?:\w+ )?(?:be (?:\w+ed|made|split)|${EDIT})\b`,
    matches: ['This can be removed'],
    rejects: ['I can fix it later'],
  },
  {
    pattern: /(?:may|might|'ll|will) want to|i (?:want|'d like) you to/,
    matches: ['You may want to retry', 'I want you to try again'],
  },
  {
    pattern: /i(?:'d| would)? (?:\w+ )?(?:rather|prefer|suggest|recommend)\b|^suggest\b/,
    matches: ["I'd rather not", 'Suggest a map'],
  },
  {
    pattern: regex`i(?:'d| would) (?:\w+ )?(?:${EDIT}|like|expect)\b`,
    matches: ['I would expect an error'],
  },
  {
    pattern: regex`(?:would|'d|might|may|will) (?:\w+ )?be (?:\w+ )?${BETTER}`,
    matches: ['A map would be simpler'],
  },
  {
    pattern:
      /(?:would|might|could|may) (?:\w+ )?make (?:more )?sense|would (?:read|look|work) better/,
    matches: ['A set might make sense'],
    rejects: ['Makes sense'],
  },
  {
    pattern: /better to|worth \w+ing|mind \w+ing|make sure/,
    matches: ['Worth logging', 'Make sure that it closes'],
  },
  {
    pattern: /is it possible to|(?:how|what) about|why not\b|any reason\b/,
    matches: ['How about a map?'],
  },
  {
    pattern: /instead\b(?! of)/,
    matches: ['A set instead?'],
    rejects: ['It calls save instead of load'],
  },
  {
    pattern: regex`(?:lgtm|good|fine|ack),? (?:once|modulo|provided|(?:apart|aside) from|other than) (?!${NOTHING_NEW})`,
    matches: ['LGTM modulo the name', 'Looks good once the docs are updated'],
    rejects: ['LGTM once CI passes', 'Looks good apart from two nits', 'LGTM once #12 is in'],
  },
  {
    pattern: /nit(?:pick)?:|^nit\b|suggestion:/,
    matches: ['Nit: spacing'],
  },
]);

/** An edit that is spelled out. */
export const REPLACEMENT = anywhere([
  { pattern: /\bs\/\S+\//, matches: ['s/teh/the/'] },
  {
    pattern: /^(?:"[^"]+"|code|\w+) ?(?:->|=>|→) ?(?:"[^"]+"|code|\w+)\W*$/,
    matches: ['"depends of" -> "depends on"', 'teh → the'],
    rejects: ['File -> Save works now'],
  },
]);

/** Chinese and Japanese have no word breaks for the other patterns to hold on to. */
const UNSPACED_REQUEST = anywhere([
  {
    pattern: /请(?!看)|需要|应该|建议|最好|不要|要改|缺少|错误/,
    matches: ['这里需要加一个测试'],
    rejects: ['请看'],
  },
  { pattern: /ください|べき|必要/, matches: ['直してください'] },
]);

const REQUESTS = [ORDER, POLITE_REQUEST, REPLACEMENT, UNSPACED_REQUEST];

/** Whether a clause, as `plainOf` gives it, asks the reader to do something. */
export function isRequest(clause: string): boolean {
  return REQUESTS.some((phrases) => phrases.test(clause));
}
