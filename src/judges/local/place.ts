import type { Statement } from '../../model/judgement.js';

export type Distance = 'same-lines' | 'same-file' | 'other-file' | 'unknown';

/** Lines drift from one commit to the next. */
const NEAR_LINES = 5;
/** A shorter line, such as `return null;`, is found all over a file. */
const TELLING_LINE = 24;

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

/** Some agents shorten a path to its last parts. */
function isSameFile(a: string, b: string): boolean {
  return a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
}

function commentedLine({ diff_hunk }: Statement): string {
  return diff_hunk?.slice(diff_hunk.lastIndexOf('\n') + 2).trim() ?? '';
}
