import type { StatedFinding } from '../adapter.js';

export type StatedPlace = Pick<StatedFinding, 'path' | 'line' | 'startLine'>;

/** As on GitHub, `line` is the last line of a range. */
export function place(path: string | undefined, first?: string, last?: string): StatedPlace {
  const name = path?.replaceAll('\u200b', '').trim();
  const [start, end] = [Number(first), Number(last ?? first)];
  return {
    ...(name && { path: name }),
    ...(end > 0 && { line: end }),
    ...(start > 0 && start < end && { startLine: start }),
  };
}

/** Reads `src/a.ts:4`, `src/a.ts:4-9` or `src/a.ts#L4-L9`. */
export function placeNamed(text: string): StatedPlace | undefined {
  const match = /^(.{1,400}?)(?::|#L)(\d{1,7})(?:-L?(\d{1,7}))?$/.exec(text.trim());
  return match ? place(match[1], match[2], match[3]) : undefined;
}

const PERMALINK =
  /\/blob\/([\da-f]{7,40})\/([^\s#?)]{1,400})(?:\?plain=1)?#L(\d{1,7})(?:-L(\d{1,7}))?/;

/** The first link to lines of a file at a commit. */
export function permalinkIn(text: string): { commit: string; place: StatedPlace } | undefined {
  const [, commit, path = '', first, last] = PERMALINK.exec(text) ?? [];
  return commit ? { commit, place: place(decodePath(path), first, last) } : undefined;
}

/** Drops the lines that hold only an address, which GitHub shows as a snippet of code. */
export function withoutLinkLines(text: string): string {
  return text.replace(/^https:\/\/\S+[ \t]*$/gm, '');
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
