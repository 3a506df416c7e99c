/**
 * One row of a list of English phrases. A test tries the examples of every row in `text/`, so a
 * row that a later edit breaks is found. Letter case never counts.
 */
export interface PhraseRow {
  pattern: RegExp;
  /** Texts that this row matches by itself. */
  matches: string[];
  /** Near misses, which no row of its list matches. */
  rejects?: string[];
}

/** Any of the phrases, from the start of a word or from a "n't". */
export function anyOf(phrases: PhraseRow[]): RegExp {
  // One pattern that may begin at either place takes more than twice as long to search for.
  const negated = phrases.filter(({ pattern }) => pattern.source.includes("n't"));
  const inWord = negated.length > 0 ? `|(?=n't)${sourceOf(negated)}` : '';
  return new RegExp(String.raw`\b${sourceOf(phrases)}${inWord}`, 'i');
}

/** Any of the phrases, as whole words. */
export function anyWordOf(phrases: PhraseRow[]): RegExp {
  return new RegExp(String.raw`\b${sourceOf(phrases)}\b`, 'i');
}

/** Any of the phrases, as whole words, where a text begins. */
export function openingWith(phrases: PhraseRow[]): RegExp {
  return new RegExp(String.raw`^\W{0,8}${sourceOf(phrases)}(?![\w-])`, 'i');
}

/** Any of the phrases, which say for themselves where they may stand. */
export function anywhere(phrases: PhraseRow[]): RegExp {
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

function sourceOf(phrases: PhraseRow[]): string {
  return `(?:${phrases.map(({ pattern }) => pattern.source).join('|')})`;
}
