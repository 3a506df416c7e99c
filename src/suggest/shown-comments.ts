import type { PlacedComment } from '../taxonomy/citations.js';
import { unique } from '../util/collections.js';

/** Comments under short ids, by which a model cites them. */
export type ShownComments<C extends PlacedComment> = Map<string, C>;

const LONGEST_CODE = 300;

export function numbered<C extends PlacedComment>(comments: C[]): ShownComments<C> {
  return new Map(comments.map((comment, at) => [`c${at + 1}`, comment]));
}

/** What a model sees of each comment. It is not told who wrote it. */
export function commentsForModel(shown: ShownComments<PlacedComment>, longestText: number) {
  return [...shown].map(([id, { pr, path, code, text }]) => ({
    id,
    pr,
    path,
    code: code?.slice(0, LONGEST_CODE) ?? null,
    text: withoutMiddle(text, longestText),
  }));
}

/** A long comment opens with the problem and ends with the fix, so its middle goes. */
function withoutMiddle(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const end = Math.floor(longest / 3);
  return `${text.slice(0, longest - end)} […] ${text.slice(-end)}`;
}

export function citedComments<C extends PlacedComment>(
  shown: ShownComments<C>,
  ids: string[],
): C[] {
  return unique(ids).flatMap((id) => shown.get(id) ?? []);
}

/** What is wrong with the ids that one rule or group cites. */
export function citationProblems(shown: ShownComments<PlacedComment>, ids: string[]): string[] {
  if (ids.length === 0) return ['An entry cites no comment.'];
  return ids
    .filter((id) => !shown.has(id))
    .map((id) => `${JSON.stringify(id.slice(0, 20))} is not the id of a comment that was given.`);
}

/** What is wrong with a text that a model wrote, which will be pasted where others rely on it. */
export function textProblems(key: string, text: string, longest: number): string[] {
  return [
    text.trim() === '' && `"${key}" is empty.`,
    text.length > longest && `"${key}" is longer than ${longest} characters.`,
    /\bhttps?:\/\/\w|\bwww\.\w/i.test(text) && `"${key}" holds a web address.`,
  ].filter((problem) => problem !== false);
}
