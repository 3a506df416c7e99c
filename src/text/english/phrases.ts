/**
 * One row of a list of English phrases. A test tries the examples of every row in `text/`, so a
 * row that a later edit breaks is found. Letter case never counts.
 */
export interface Phrase {
  pattern: RegExp;
  /** Texts that this row matches by itself. */
  matches: string[];
  /** Near misses, which no row of its list matches. */
  rejects?: string[];
}

/** Any of the phrases, from the start of a word or from a "n't". */
export function anyOf(phrases: Phrase[] | string): RegExp {
  return new RegExp(String.raw`(?:\b|(?=n't))${sourceOf(phrases)}`, 'i');
}

/** Any of the phrases, as whole words, where a text begins. */
export function openingWith(phrases: Phrase[] | string): RegExp {
  return new RegExp(String.raw`^\W{0,8}${sourceOf(phrases)}(?![\w-])`, 'i');
}

/** Any of the phrases, which say for themselves where they may stand. */
export function anywhere(phrases: Phrase[]): RegExp {
  return new RegExp(sourceOf(phrases), 'i');
}

/** One of the words, to be used inside a phrase. */
export function oneOf(words: string): RegExp {
  return new RegExp(words.trim().split(/\s+/).join('|'));
}

/** A pattern with others inside it: regex`please ${VERB}\b`. */
export function regex(parts: TemplateStringsArray, ...patterns: RegExp[]): RegExp {
  return new RegExp(String.raw(parts, ...patterns.map(({ source }) => `(?:${source})`)));
}

function sourceOf(phrases: Phrase[] | string): string {
  if (typeof phrases === 'string') return alternatives(phrases);
  return `(?:${phrases.map(({ pattern }) => pattern.source).join('|')})`;
}

export function alternatives(phrases: string): string {
  return `(?:${phrases.trim().split(/,\s+/).join('|')})`;
}
