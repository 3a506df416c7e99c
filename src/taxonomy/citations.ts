import { SEVERITIES } from '../model/finding.js';
import { plainOf, sentencesOf } from '../text/english/grammar.js';
import { isRequest } from '../text/english/request-phrases.js';
import { isTelling, spellingsOf, stem } from '../text/english/stems.js';
import { MENTION } from '../text/markdown/links.js';
import { commentParts } from '../text/markdown/prose.js';
import { groupBy } from '../util/collections.js';
import { compareText, excerpt } from '../util/text.js';
import type { TopicInput } from './comment-words.js';
import type { PlacedGap } from './place.js';

/** A person's finding in its topic, with a `kind` if it is a gap. */
export type PlacedComment = Omit<PlacedGap, 'kind' | 'diagnostic_category'> &
  Pick<TopicInput, 'kind'>;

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
/** The marks of bold text, lists and headings. */
const DECORATION =
  /(?<![\w/`])\*\*(?=\S)|(?<=[^\s/`*])\*\*(?![\w/`])|^ {0,8}(?:[-*+]|\d{1,2}\.|#{1,6}) /gm;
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

/** Makes each comment be quoted from its sentence that is most like `subject`. */
export function quotedFor<C extends PlacedComment>(subject: string, comments: C[]): C[] {
  const words = spellingsOf(subject).filter((word) => isTelling(stem(word)));
  return comments.map((comment) => ({ ...comment, reason: `says "${words.join(' ')}"` }));
}

export function citationOf(gap: PlacedComment): Citation {
  return { pr: gap.pr, url: gap.url, path: gap.path, quote: quoteOf(gap).quote };
}

/** From the sentence that put the gap in its topic, as many whole sentences as fit. */
function quoteOf({ text, reason }: PlacedComment): { quote: string; score: number } {
  const {
    words,
    suggestions: [proposed],
  } = commentParts(text);
  const plain = words.replace(MENTION, '').replace(DECORATION, '').trim().replace(LABEL, '');
  const sentences = sentencesOf(plain).filter((part) => /[\p{L}\p{N}]/u.test(part));
  if (sentences.length === 0) {
    const edit = proposed?.trim() ? `Suggested: ${proposed}` : 'Suggested deleting these lines.';
    return { quote: excerpt(proposed === undefined ? text : edit, QUOTE_LENGTH), score: 0 };
  }
  const isWhole = sentences.join(' ').length <= QUOTE_LENGTH;
  const [first = '', ...rest] = sentences.slice(isWhole ? 0 : keySentence(sentences, reason));
  let quote = first;
  for (const sentence of rest) {
    if (quote.length + sentence.length >= QUOTE_LENGTH) break;
    quote += ` ${sentence}`;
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

function keySentence(sentences: string[], reason: string): number {
  const words = new Set(spellingsOf(/^says "([^"]*)"/.exec(reason)?.[1] ?? '').map(stem));
  const shared = sentences.map(
    (sentence) =>
      new Set(
        spellingsOf(sentence)
          .map(stem)
          .filter((word) => words.has(word)),
      ).size,
  );
  return shared.indexOf(Math.max(...shared));
}

function severityRank({ severity }: PlacedComment): number {
  return SEVERITIES.indexOf(severity === 'unknown' ? 'medium' : severity);
}
