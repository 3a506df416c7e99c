import type { FindingEvent } from '../../model/finding.js';
import type { Features } from '../../util/logistic.js';
import { remembering } from '../../util/remember.js';
import { BOT, REBUTS_BOT } from './about-bots.js';
import { AGREEMENT } from './act-phrases.js';
import { actFeatures, parseComment } from './clauses.js';
import { isQuestion, plainOf, sentencesOf } from './grammar.js';
import { anyOf, oneOf, regex } from './phrases.js';
import WEIGHTS from './reply-weights.json' with { type: 'json' };
import { scoreWithWords, withWords } from './word-features.js';
import { workReported } from './work-done.js';

export type ReplyOutcome = Extract<FindingEvent['type'], 'addressed' | 'endorsed' | 'disputed'>;

export const STANCES = ['accepts', 'rejects', 'neither'] as const;
export type Stance = (typeof STANCES)[number];
export type ReplyWeights = Readonly<Record<Stance, Features>>;

/** What one reply says of the point that it answers. */
export interface ReplyReading {
  /** None if it takes no clear side. A reply may both endorse a point and address it. */
  outcomes: ReplyOutcome[];
  confidence: number;
}

const THUMBS_UP = /^(?:👍|:\+1:|\+1\b)/u;
export const THUMBS_DOWN = /👎|❌|:(?:-1|thumbsdown):|^-1(?!\S)/mu;

const BUT = /\b(?:but|however|though)\b/i;
const UNDENIED = /(?<!(?:not|n't) (?:an? )?)/;

const AGREES = anyOf([
  { pattern: /not a false|^don't (?:leave|ignore)/, matches: ['This is not a false positive'] },
  {
    pattern: regex`${UNDENIED}(?:(?:good|great|nice|fair|valid) (?:catch|point|call|idea|suggestion)|agreed?\b|makes sense)`,
    matches: ['Good catch', 'I agree'],
    rejects: ['Not a good suggestion', "I don't agree"],
  },
  {
    pattern: regex`(?:you(?:'re| are)|(?:that|${BOT})(?:'s| is)) (?:\w+ly )?(?:right|correct|valid)|^(?:right|true|indeed)(?: again)?(?:$|[,.!])`,
    matches: ["You're right", 'Right again.'],
    rejects: ['Right now it is unused'],
  },
]);

const DISPUTES = anyOf([
  {
    pattern: regex`^(?:no|nope|nah)(?:$|[,.!])|^can(?:'t|not)|disagree|n't (?:agree|think)|(?<!n't )ignor|${UNDENIED}false (?:positive|alarm)|won't|out of scope`,
    matches: ['No, it is closed', 'False positive'],
    rejects: ['No idea', 'This is not a false positive'],
  },
  {
    pattern: regex`(?:not|n't) (?:\w+ ){0,2}${oneOf('need necessary true issue problem worth possible')}`,
    matches: ['Not an issue in practice'],
  },
  {
    pattern:
      /inten(?:tional|ded)|deliberate|by design|on purpose|already|(?<!n't )(?:keep|leav)\w* (?:\w+ )?as.is/,
    matches: ['This is intentional', 'Keeping it as is'],
  },
]);

const CONCEDES = anyOf([
  {
    pattern: /(?:wh)?oo+ps|my (?:bad|mistake)|forgot|i missed|left.?over|sure\b(?<!not sure)/,
    matches: ['Whoops', 'I forgot it'],
  },
]);

const OWN_WORK = anyOf([
  {
    pattern:
      /(?:^|i |i've |i have )(?:just |now |also )?(?:(?!tri|need|us|want|consider|un)\w+ed(?! by)|made|went|took)\b/,
    matches: ['I reworked it', 'Made the change'],
    rejects: ['I tried that', 'Unsupported here', 'Required by the driver'],
  },
  {
    pattern: /(?:^will|i'll|i will|i can|let me) (?!check|look|leave|keep|see|think|not)\w/,
    matches: ["I'll reword it"],
    rejects: ["I'll leave it"],
  },
]);

/** Where a report of a change may begin, in a reply that opens with something else. */
const PART_END =
  /[.!,;:] |\n|[—–]| - | and (?=done|fixed)| (?=(?:i|we)(?:'ve| have)? \w+ed )|(?<!\b(?:was|were|not)) (?=\w+ed in `?[\da-f]{7})/i;
/** A reply gives its answer first. What follows explains it, in words that would mislead. */
const OPENING_LENGTH = 400;
const OPENING_TOKENS = 10;
/** To count a reply the wrong way round is worse than to leave it out, so a side needs these chances. */
const LEAST_CHANCE = { accepts: 0.5, rejects: 0.52 };
/** With no more tokens than this, "Agreed." or "No." answers whoever spoke last. */
const BARE_TOKENS = 3;

/** What a reply says of the finding that opened its thread. */
export function replyOutcomes(body: string, followsPerson = false): ReplyOutcome[] {
  return readReply(body, followsPerson).outcomes;
}

export function readReply(
  body: string,
  followsPerson: boolean,
  weights: ReplyWeights = WEIGHTS,
): ReplyReading {
  const signals = replySignals(body);
  const { empty, agrees, reportsChange } = signals;
  if (empty || hedges(signals)) return { outcomes: [], confidence: 0.5 };
  const { accepts, rejects } = stanceChances(body, weights);
  const isBare = followsPerson && parseComment(body).tokens.length <= BARE_TOKENS;
  if (accepts >= LEAST_CHANCE.accepts && reportsChange) {
    return { outcomes: agrees ? ['endorsed', 'addressed'] : ['addressed'], confidence: accepts };
  }
  if (accepts >= LEAST_CHANCE.accepts && !isBare)
    return { outcomes: ['endorsed'], confidence: accepts };
  const isRejected = signals.disputesBriefly ? rejects > accepts : rejects >= LEAST_CHANCE.rejects;
  if (isRejected && !isBare && !saysYes(signals)) {
    return { outcomes: ['disputed'], confidence: rejects };
  }
  return { outcomes: [], confidence: 1 - Math.max(accepts, rejects) };
}

/** "Good point, but" takes no clear side. */
function hedges({ agrees, butEarly, reportsChange, ownWork }: Features): boolean {
  return Boolean(agrees && butEarly && !reportsChange && !ownWork);
}

/** "Yes, that is a bug" is no dispute, though its words are those of many. "Yes, on purpose" is one. */
function saysYes({ opensAgreeing, opensWithYes, hasBut, disputes }: Features): boolean {
  return Boolean(opensAgreeing || (opensWithYes && !hasBut && !disputes));
}

function stanceChances(body: string, weights: ReplyWeights): { accepts: number; rejects: number } {
  const { wordFeatures } = parseComment(body);
  const rules = ruleFeatures(body);
  const odds = (stance: Stance): number =>
    Math.exp(scoreWithWords(wordFeatures, rules, weights[stance]));
  const [accepts, rejects] = [odds('accepts'), odds('rejects')];
  const total = accepts + rejects + odds('neither');
  return { accepts: accepts / total, rejects: rejects / total };
}

/** Whether a reply says in plain words that it agrees, or that a change is made or will be. */
export function takesUpPoint(body: string): boolean {
  const { agrees, reportsChange, promises } = replySignals(body);
  return Boolean(agrees || reportsChange || promises);
}

/** Whether a reply speaks against the point that it answers, even if it then adds more. */
export function turnsDownPoint(body: string): boolean {
  return Boolean(replySignals(body).disputes);
}

export function replyFeatures(body: string): Features {
  return withWords(parseComment(body).wordFeatures, ruleFeatures(body));
}

/** The features other than its words: how it opens, and what the rules find. */
function ruleFeatures(body: string): Features {
  const { tokens, clauses } = parseComment(body);
  const opening = tokens.filter((token) => token !== '@').slice(0, OPENING_TOKENS);
  const [first = '', second = ''] = opening;
  return {
    ...Object.fromEntries(opening.map((token) => [`:early ${token}`, 0.5])),
    [`:first ${first}`]: 1,
    [`:first ${first} ${second}`]: 1,
    ...actFeatures(clauses),
    ...replySignals(body),
  };
}

/** What the rules find in a reply. */
const replySignals = remembering((body): Features => {
  const { words, tokens, code, suggestions } = parseComment(body);
  const opening = words
    .slice(0, OPENING_LENGTH)
    .replace(/^(?:@\S+[ ,:]+)+/, '')
    .replace(THUMBS_UP, 'Agreed.');
  const sentences = sentencesOf(opening);
  const statements = sentences.filter((sentence) => !isQuestion(sentence)).map(plainOf);
  const [first = ''] = statements;
  const reports = opening.split(PART_END).map(workReported);
  const says = (phrases: RegExp): boolean => statements.some((each) => phrases.test(each));
  const disputes = says(DISPUTES) || says(REBUTS_BOT) || THUMBS_DOWN.test(opening);
  return {
    bias: 1,
    empty: Number(tokens.length === 0),
    length: Math.log1p(tokens.length) / 3,
    hasCode: Number(code.length + suggestions.length > 0),
    agrees: Number(says(AGREES)),
    disputes: Number(disputes),
    disputesBriefly: Number(disputes && tokens.length <= OPENING_TOKENS),
    reportsChange: Number(reports.includes('changed')),
    opensWithChange: Number(reports[0] === 'changed'),
    promises: Number(reports.includes('promised')),
    concedes: Number(says(CONCEDES)),
    ownWork: Number(says(OWN_WORK)),
    opensAgreeing: Number(AGREES.test(first) && !BUT.test(first)),
    opensWithYes: Number(AGREEMENT.test(first)),
    opensDenying: Number(/\bnot?\b|n't/.test(first)),
    hasBut: Number(says(BUT)),
    butEarly: Number(BUT.test(opening.slice(0, 50))),
    namesCommit: Number(tokens.includes('sha') || /\/commits?\//.test(body)),
    asks: Number(statements.length < sentences.length),
    onlyAsks: Number(statements.length === 0),
    endsAsking: Number(isQuestion(sentences.at(-1) ?? '')),
  };
});
