import type { Statement } from '../../model/judgement.js';

export type Distance = 'same-lines' | 'same-file' | 'other-file' | 'unknown';

/** Lines drift from one commit to the next. */
const NEAR_LINES = 5;
/** A shorter line, such as `return null;`, is found all over a file. */
const TELLING_LINE = 24;

/** A file is searched in stretches of this many lines, and a comment counts in at most so many. */
const STRETCH = { lines: 10, most: 20 };

export function distanceOf(a: Statement, b: Statement): Distance {
  if (a.path === null || b.path === null) return 'unknown';
  if (!isSameFile(a.path, b.path)) return 'other-file';
  if (a.line === null || b.line === null) return 'unknown';
  const apart = Math.max((a.start_line ?? a.line) - b.line, (b.start_line ?? b.line) - a.line);
  if (apart <= NEAR_LINES) return 'same-lines';
  const code = commentedLine(a);
  return code.length >= TELLING_LINE && code === commentedLine(b) ? 'same-lines' : 'same-file';
}

export function isApart(distance: Distance): boolean {
  return distance === 'same-file' || distance === 'other-file';
}

/** Names for the places where a statement stands, from its lines to the whole PR. */
export function placesHolding(statement: Statement): string[] {
  return placesAround(statement, 0);
}

/** Any statement on the same lines or in the same file is held by one of these places. */
export function placesToSearch(statement: Statement): string[] {
  return placesAround(statement, NEAR_LINES);
}

function placesAround(statement: Statement, margin: number): string[] {
  const { path, line, start_line } = statement;
  if (path === null) return ['pr', 'no file'];
  const name = path.slice(path.lastIndexOf('/') + 1);
  const places = ['pr', `file ${path}`, ...(margin > 0 ? ['no file'] : [])];
  if (line === null) return places;
  const last = Math.floor((line + margin) / STRETCH.lines);
  const first = Math.floor(((start_line ?? line) - margin) / STRETCH.lines);
  for (let stretch = Math.max(first, last - STRETCH.most); stretch <= last; stretch++) {
    places.push(`lines ${stretch} ${name}`);
  }
  const code = commentedLine(statement);
  return code.length >= TELLING_LINE ? [...places, `code ${code} ${name}`] : places;
}

/** Some agents shorten a path to its last parts. */
function isSameFile(a: string, b: string): boolean {
  return a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
}

function commentedLine({ diff_hunk }: Statement): string {
  return diff_hunk?.slice(diff_hunk.lastIndexOf('\n') + 2).trim() ?? '';
}
