import { SEVERITIES } from '../model/finding.js';
import { plainOf, sentencesOf } from '../text/english/grammar.js';
import { isRequest } from '../text/english/request-phrases.js';
import { isTelling, spellingsOf, stem } from '../text/english/stems.js';
import { MENTION } from '../text/markdown/links.js';
import { commentParts } from '../text/markdown/prose.js';
import { groupBy, unique } from '../util/collections.js';
import { compareText, excerpt } from '../util/text.js';
import type { TopicInput } from './comment-words.js';
import type { PlacedGap } from './place.js';

/** A person's finding in its topic, with a `kind` if it is a gap. */
export type PlacedComment = Omit<PlacedGap, 'kind' | 'diagnostic_category'> &
  Pick<TopicInput, 'kind'> & {
    /** What it is cited for, where that is not its topic. */
    subject?: string;
  };

/** A comment as evidence. Its `quote` and `path` are untrusted text. */
export interface Citation {
  pr: string;
  url: string;
  path: string | null;
  quote: string;
}

const QUOTE_LENGTH = 200;
/** Choosing reads each comment again, so a large topic offers only its newest. */
const GAPS_CONSIDERED = 200;
const LEAST_WORDS = 6;
const LONGEST_PHRASE = 4;
/** The marks of bold text, lists and headings. */
const DECORATION =
  /(?<![\w/`])\*\*(?=\S)|(?<=[^\s/`*])\*\*(?![\w/`])|^ {0,8}(?:[-*+]|\d{1,2}\.|#{1,6}) /gm;
const ITALIC_WORD = /(?<!\S)([_*])([a-z]+)\1(?![\w(*])/gi;
const LABEL = /^(?:\[\w{1,12}\]|(?:nit|P\d) ?[:—-])\s*/i;

export function cite(gaps: PlacedComment[], most: number): Citation[] {
  return bestToCite(gaps, most).map(citationOf);
}

/** The comments that best stand alone, from as many different PRs as there are. */
export function bestToCite<C extends PlacedComment>(gaps: C[], most: number): C[] {
  const ranked = gaps
    .toSorted((a, b) => compareText(b.created_at, a.created_at) || compareText(a.url, b.url))
    .slice(0, Math.max(GAPS_CONSIDERED, most))
    .map((gap) => ({ gap, score: quoteOf(gap).score }))
    .sort((a, b) => b.score - a.score || severityRank(a.gap) - severityRank(b.gap));
  const byPull = groupBy(ranked, ({ gap }) => gap.pr);
  return ranked
    .map((entry) => ({ ...entry, turn: byPull.get(entry.gap.pr)?.indexOf(entry) ?? 0 }))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, most)
    .map(({ gap }) => gap);
}

export function citedFor<C extends PlacedComment>(subject: string, comments: C[]): C[] {
  return comments.map((comment) => ({ ...comment, subject }));
}

export function citationOf(gap: PlacedComment): Citation {
  return { pr: gap.pr, url: gap.url, path: gap.path, quote: quoteOf(gap).quote };
}

/** From the sentence that put the gap in its topic, as many whole sentences as fit. */
function quoteOf({ text, reason, subject }: PlacedComment): { quote: string; score: number } {
  const {
    words,
    code,
    suggestions: [proposed],
  } = commentParts(text);
  const plain = words
    .replace(MENTION, '')
    .replace(ITALIC_WORD, '$2')
    .replace(DECORATION, '')
    .trim()
    .replace(LABEL, '');
  const sentences = sentencesOf(plain).filter((part) => /[\p{L}\p{N}]/u.test(part));
  if (sentences.length === 0) {
    const edit = proposed?.trim() ? `Suggested: ${proposed}` : 'Suggested deleting these lines.';
    return { quote: excerpt(proposed === undefined ? text : edit, QUOTE_LENGTH), score: 0 };
  }
  const isWhole = sentences.join(' ').length <= QUOTE_LENGTH;
  const cue = subject ?? /^says "([^"]*)"/.exec(reason)?.[1] ?? '';
  const [first = '', ...rest] = sentences.slice(isWhole ? 0 : keySentence(sentences, cue));
  let quote = first;
  for (const sentence of rest) {
    if (quote.length + sentence.length >= QUOTE_LENGTH) break;
    // What the colon led to was a block of code, which a quote leaves out.
    quote += code.length > 0 && quote.endsWith(':') ? ` … ${sentence}` : ` ${sentence}`;
  }
  const qualities = [
    spellingsOf(quote).length >= LEAST_WORDS,
    quote.length <= QUOTE_LENGTH && !quote.trimEnd().endsWith(':'),
    quote.includes('`'),
    isWhole,
    isRequest(plainOf(quote)),
    reason.startsWith('says'),
    reason.includes('" and '),
  ];
  return { quote: excerpt(quote, QUOTE_LENGTH), score: 1 + qualities.filter(Boolean).length };
}

/**
 * The sentence with the most of a phrase's words. The many words of a rule are found all over a long
 * comment, and a reviewer leads with the point, so there it is the first with any.
 */
function keySentence(sentences: string[], cue: string): number {
  const stemsOf = (text: string): string[] => unique(spellingsOf(text).map(stem));
  const all = stemsOf(cue);
  const isPhrase = all.length <= LONGEST_PHRASE;
  const words = new Set(isPhrase ? all : all.filter(isTelling));
  const shared = sentences.map((one) => stemsOf(one).filter((word) => words.has(word)).length);
  const most = Math.max(...shared);
  return shared.findIndex((count) => count >= (isPhrase ? most : Math.min(1, most)));
}

function severityRank({ severity }: PlacedComment): number {
  return SEVERITIES.indexOf(severity === 'unknown' ? 'medium' : severity);
}
