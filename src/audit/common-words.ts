/** The share, from 0 to 1, of the words of `part` that `whole` has too. */
export function shareOfWords(part: string, whole: string): number {
  const [wanted, present] = [new Set(wordsIn(part)), new Set(wordsIn(whole))];
  if (wanted.size === 0) return Number(whole.includes(part));
  return [...wanted].filter((word) => present.has(word)).length / wanted.size;
}

/** Letters and digits only, so that two renderings of one Markdown text have the same words. */
export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
