import { anyOf, anywhere, oneOf, regex } from './phrases.js';

/** Verbs that ask for a change when a clause begins with them. */
const EDIT = oneOf(`add adjust align apply avoid bump cache call cap catch change check clamp
  clarify clean.up combine consider convert correct cover create declare decrease define delete
  describe disable document drop enable ensure escape expose extract fix guard handle hoist
  implement include increase inline integrate keep limit log make mark mention move pass pin prefer
  put quote raise reduce refactor remove rename reorder rephrase replace restore return reuse revert
  reword rewrite sanitize search set simplify skip sort specify split store swap switch throw undo
  update use validate verify wrap`);
const CLAUSE_START = /^(?:\w+ and )?|[,:;(—–] ?| - |\bbut |\bso /;
const SOFTENER = regex`${oneOf('also and just maybe now perhaps please pls instead then')},? `;
const PLEASE = oneOf('please pls plz');
const NO_FAVOUR = oneOf('see note find ignore disregard excuse forgive go proceed');
const BETTER = oneOf(`better nice nicer good great cleaner clearer simpler safer helpful useful
  preferable`);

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
      /(?<!(?:where|when|who|how) )(?:can|could|would|shall)(?:n't)? (?:we|you|this|it|these|that|there)\b/,
    matches: ['Could we drop it?'],
    rejects: ['Where can we read more?'],
  },
  {
    pattern:
      /(?<!(?:where|when|who|how) )should(?:n't| not)?\b(?! (?:be (?:fine|ok|okay|good|safe|enough|ready)|work|do it|i)\b)/,
    matches: ['The limit should be a setting', 'Should we retry?'],
    rejects: ['That should be fine', 'Should I merge?'],
  },
  {
    pattern:
      /must\b|ought to|ha(?:s|ve) to be|(?:we|you)(?:'ll|'d| will| would)? (?:also |still )?have to/,
    matches: ['It must not block', "You'll have to escape it"],
  },
  {
    pattern:
      /(?<!(?:no|if|as|when|not|n't|\bi|\bi \w+) )need(?:s|ed)? (?:to|an?|some|more|\w+ing|(?:\w+ )?(?:tests?|docs?|code))\b/,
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
    pattern: regex`(?:we|you) (?:can|could|may|might) (?:\w+ ){0,2}${EDIT}\b`,
    matches: ['You might just inline it'],
  },
  {
    pattern: regex`(?<!\bi )(?:could|can) (?:\w+ )?(?:be (?:\w+ed|made|split|simpler)|${EDIT})\b`,
    matches: ['This can be removed'],
    rejects: ['I can fix it later'],
  },
  {
    pattern: /(?:may|might|probably|'ll|will) want to|i (?:want|'d like) you to/,
    matches: ['You may want to retry', 'I want you to try again'],
  },
  {
    pattern: /i(?:'d| would)? (?:\w+ )?(?:rather|prefer|suggest|recommend|propose)\b|^suggest\b/,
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
      /(?:would|might|could|may) (?:\w+ )?make (?:more )?sense|would (?:read|look|work|fit) better/,
    matches: ['A set might make sense'],
    rejects: ['Makes sense'],
  },
  {
    pattern: /(?:better|best) to|worth \w+ing|mind \w+ing|make sure|don't forget/,
    matches: ['Worth logging', 'Make sure that it closes'],
  },
  {
    pattern: /is it possible to|(?:how|what) about|why not\b|any reason\b/,
    matches: ['How about a map?'],
  },
  {
    pattern: /instead\b(?! of)|s\/\S+\//,
    matches: ['A set instead?', 's/teh/the/'],
    rejects: ['It calls save instead of load'],
  },
  {
    pattern: /nit(?:pick)?:|^nit\b|suggestion:/,
    matches: ['Nit: spacing'],
  },
]);

/** Chinese and Japanese have no word breaks for the other patterns to hold on to. */
const UNSPACED_REQUEST = anywhere([
  {
    pattern: /请(?!看)|需要|应该|应当|建议|最好|不要|要改|要处理|缺少|错误|不对/,
    matches: ['这里需要加一个测试'],
    rejects: ['请看'],
  },
  { pattern: /ください|べき|必要/, matches: ['直してください'] },
]);

const REQUESTS = [ORDER, POLITE_REQUEST, UNSPACED_REQUEST];

/** Whether a clause, as `plainOf` gives it, asks the reader to do something. */
export function isRequest(clause: string): boolean {
  return REQUESTS.some((phrases) => phrases.test(clause));
}

/** The offset at which a clause begins to ask for something, or infinity if it never does. */
export function requestStart(clause: string): number {
  const masked = clause.replace(/`[^`]{1,300}`/g, (span) => 'x'.repeat(span.length));
  const starts = REQUESTS.map((phrases) => masked.search(phrases));
  return Math.min(...starts.filter((start) => start >= 0));
}
