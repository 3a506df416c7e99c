import type { Features } from '../../util/logistic.js';
import { remembering } from '../../util/remember.js';
import { type CommentParts, commentParts } from '../markdown/prose.js';
import { BARE_ORDER, REBUTS_BOT } from './about-bots.js';
import {
  AGREEMENT,
  CHALLENGE,
  CHEER,
  COURTESY,
  CURIOSITY,
  DEFECT,
  PRAISE,
  PROCESS,
  REASSURANCE,
} from './act-phrases.js';
import { withoutBotCommands } from './bot-commands.js';
import { asksForErrand } from './errands.js';
import { isQuestion, plainOf, sentencesOf } from './grammar.js';
import { namesFault, type ProblemKind, problemKindsOf } from './problem-kinds.js';
import { isRequest, ORDER } from './request-phrases.js';
import { type Term, termsOf } from './terms.js';
import { tokensOf, type WordFeatures, wordFeatures } from './word-features.js';
import { workReported } from './work-done.js';

/** What a clause does. */
export type Act =
  | 'request' // "Rename the flag."
  | 'defect' // "This leaks."
  | 'challenge' // "Is this still needed?"
  | 'question' // "Why a list?"
  | 'curiosity' // "What does this do?"
  | 'agreement' // "Good point."
  | 'status' // "Fixed."
  | 'courtesy' // "Thanks!"
  | 'errand' // "Please rebase."
  | 'process' // "Who can review this?"
  | 'nudge' // "Try again."
  | 'rebuttal' // "The bot is wrong."
  | 'cheer' // "We need this!"
  | 'statement'; // Anything else.

export interface Clause {
  text: string;
  act: Act;
}

/** All that is read from a comment's text. Each part is worked out when it is first asked for. */
export class ParsedComment implements CommentParts {
  readonly words: string;
  readonly suggestions: string[];
  readonly code: string[];
  #clauses?: Clause[];
  #tokens?: string[];
  #wordFeatures?: WordFeatures;
  #terms?: Term[];
  #kinds?: ProblemKind[];

  constructor({ words, suggestions, code }: CommentParts) {
    this.words = words;
    this.suggestions = suggestions;
    this.code = code;
  }

  get clauses(): Clause[] {
    this.#clauses ??= clausesOf(this.words);
    return this.#clauses;
  }

  get tokens(): string[] {
    this.#tokens ??= tokensOf(this.words);
    return this.#tokens;
  }

  get wordFeatures(): WordFeatures {
    this.#wordFeatures ??= wordFeatures(this.tokens);
    return this.#wordFeatures;
  }

  get terms(): Term[] {
    this.#terms ??= termsOf(this.words);
    return this.#terms;
  }

  get kinds(): ProblemKind[] {
    this.#kinds ??= problemKindsOf(this.words);
    return this.#kinds;
  }
}

const TURN = /[,;]? (?=(?:but|however|though|although|except),? \w+ )|; /i;
/** The names that open a sentence, unless one is its subject: "@copilot is wrong". */
const ADDRESS = /^(?:@[\w.+[\]/-]+(?![\w.+[\]/-]|'s| is (?:wrong|right))[\s,:]*)+/;
const LONGEST_ERRAND = 120;

/** The classifier, the judge and its models all read the same comments, and share one reading. */
export const parseComment = remembering((text) => new ParsedComment(commentParts(text)));

/** A comment's clauses are read again when it is split into points. */
const clauseOf = remembering((text): Clause => ({ text, act: actOf(text) }));

/** The clauses of a writer's own words, so that "LGTM, but it leaks" is two. Commands are none. */
export function clausesOf(words: string): Clause[] {
  return sentencesOf(withoutBotCommands(words)).flatMap((sentence) => {
    const texts = sentence
      .replace(ADDRESS, '')
      .split(TURN)
      .filter((text) => /\p{L}|\+1/u.test(text));
    const clauses = texts.map(clauseOf);
    return clauses.map((clause, index): Clause => {
      const isReservation =
        clause.act === 'statement' &&
        clauses[index - 1]?.act === 'courtesy' &&
        /^(?:but|except|however)\b/i.test(clause.text);
      return isReservation ? { ...clause, act: 'defect' } : clause;
    });
  });
}

/** Whether a clause asks for a change or finds fault. */
export function isCritical({ act }: Clause): boolean {
  return act === 'request' || act === 'defect' || act === 'challenge';
}

/** For a model: which acts a comment holds, and the share of its clauses that each has. */
export function actFeatures(clauses: Clause[]): Features {
  const features: Record<string, number> = {};
  for (const { act } of clauses) {
    features[`has ${act}`] = 1;
    features[`share of ${act}`] = (features[`share of ${act}`] ?? 0) + 1 / clauses.length;
  }
  return features;
}

function actOf(text: string): Act {
  const report = workReported(text);
  // "Fixed, it leaked" tells of an old fault, and "Tested, it leaks" of a present one.
  if (report === 'reviewed') return criticismIn(plainOf(text)) ?? 'status';
  if (report) return 'status';
  return actOfWords(plainOf(text));
}

function actOfWords(clause: string): Act {
  if (isCheer(clause)) return 'cheer';
  if (REBUTS_BOT.test(clause)) return 'rebuttal';
  if (isErrand(clause)) return 'errand';
  if (BARE_ORDER.test(clause)) return 'nudge';
  if (isCuriosity(clause)) return 'curiosity';
  const criticism = criticismIn(clause);
  if (isProcess(clause) && criticism !== 'defect') return 'process';
  if (criticism) return criticism;
  if (AGREEMENT.test(clause)) return 'agreement';
  if (COURTESY.test(clause) || PRAISE.test(clause) || REASSURANCE.test(clause)) return 'courtesy';
  const asks = isQuestion(clause);
  if (namesFault(clause)) return asks ? 'challenge' : 'defect';
  return asks ? 'question' : 'statement';
}

function isCuriosity(clause: string): boolean {
  const asks = isQuestion(clause) || /^just\b/.test(clause);
  return asks && CURIOSITY.test(clause) && !CHALLENGE.test(clause) && !ORDER.test(clause);
}

/** "Nice, we need this" is a cheer. "It crashes, and we need this" and "Do we need this?" are not. */
function isCheer(clause: string): boolean {
  const start = clause.search(CHEER);
  if (start < 0) return false;
  const lead = clause.slice(0, start);
  return /(?:^|[,!:] |\band )$/.test(lead) && criticismIn(lead) === undefined;
}

/** "I need to rebase mine" is none, and a long clause goes on to say what is wrong. */
function isErrand(clause: string): boolean {
  return (
    clause.length <= LONGEST_ERRAND && asksForErrand(clause) && !/\bi\b(?! think)/.test(clause)
  );
}

/** A bare "Approving" is a courtesy, which takes nothing from a complaint that follows it. */
function isProcess(clause: string): boolean {
  return PROCESS.test(clause) && !ORDER.test(clause) && !/^approv\w+\W*$/.test(clause);
}

function criticismIn(clause: string): Act | undefined {
  if (REASSURANCE.test(clause)) return undefined;
  if (isRequest(clause)) return 'request';
  if (DEFECT.test(clause)) return 'defect';
  return isQuestion(clause) && CHALLENGE.test(clause) ? 'challenge' : undefined;
}
