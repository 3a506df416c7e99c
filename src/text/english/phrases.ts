/**
 * A pattern for any of the phrases, each matched from the start of a word. They are regular
 * expressions, parted by a comma and a space.
 */
export function anyOf(phrases: string): RegExp {
  return new RegExp(String.raw`(?:\b|(?=n't))${alternatives(phrases)}`);
}

/** As `anyOf`, but of whole words, and only where a text begins. */
export function openingWith(phrases: string): RegExp {
  return new RegExp(String.raw`^\W{0,8}${alternatives(phrases)}(?![\w-])`);
}

export function alternatives(phrases: string): string {
  return `(?:${phrases.trim().split(/,\s+/).join('|')})`;
}
