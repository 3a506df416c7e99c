import type { InlinePlace } from '../../model/classified-pull.js';

const LONGEST_CODE = 1000;
/** Shorter code, such as a closing brace, is found in any file and so shows nothing. */
const TELLING_LENGTH = 12;
const HUNK = { linesAbove: 5, mostLines: 24, longestLine: 200 };

/** The lines that a comment is attached to, or null if its hunk does not hold them all. */
export function commentedCode(
  place: Pick<InlinePlace, 'diff_hunk' | 'line' | 'start_line'>,
): string | null {
  if (place.line === null) return null;
  const count = place.line - (place.start_line ?? place.line) + 1;
  const lines = bodyOf(place.diff_hunk).filter((line) => !line.startsWith('-'));
  if (count < 1 || lines.length < count) return null;
  const code = lines
    .slice(-count)
    .map((line) => line.slice(1))
    .join('\n');
  return code.length <= LONGEST_CODE ? code : null;
}

/** For a reader: the commented lines and a few above them. A hunk ends on the last of those. */
export function endOfHunk({ diff_hunk, line, start_line }: InlinePlace): string {
  const commented = line === null ? 1 : Math.max(1, line - (start_line ?? line) + 1);
  return bodyOf(diff_hunk)
    .slice(-Math.min(commented + HUNK.linesAbove, HUNK.mostLines))
    .map((text) => (text.length > HUNK.longestLine ? `${text.slice(0, HUNK.longestLine)}…` : text))
    .join('\n');
}

/** Whether the hunk of `other` holds the code that the comment at `place` ends on. */
export function showsCode(other: InlinePlace, place: InlinePlace): boolean {
  if (other.path !== place.path) return false;
  let tail = '';
  for (const line of bodyOf(place.diff_hunk).toReversed()) {
    tail = `\n${line.trimEnd()}${tail}`;
    if (tail.replace(/\s/g, '').length < TELLING_LENGTH) continue;
    const shown = bodyOf(other.diff_hunk).map((each) => each.trimEnd());
    return `\n${shown.join('\n')}\n`.includes(`${tail}\n`);
  }
  return false;
}

function bodyOf(hunk: string): string[] {
  return hunk.split(/\r?\n/).filter((line) => /^[-+ ]/.test(line));
}
