import type { InlinePlace, Item } from '../../model/classified-pull.js';
import { groupBy, unique } from '../../util/collections.js';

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

/** Finds the commits on which the hunk of any thread holds the code that a comment ends on. */
export function codeFinder(items: Item[]): (place: InlinePlace) => string[] {
  const hunks = items.flatMap(({ commit, inline, source_id }) => {
    if (!commit || inline?.thread_id !== source_id) return [];
    const lines = trimmedBodyOf(inline.diff_hunk);
    return { commit, path: inline.path, lines, text: `\n${lines.join('\n')}\n` };
  });
  const distinct = new Map(hunks.map((hunk) => [hunk.commit + hunk.path + hunk.text, hunk]));
  const byLine = groupBy(
    [...distinct.values()].flatMap((hunk) => unique(hunk.lines).map((line) => ({ line, hunk }))),
    ({ line, hunk }) => `${hunk.path}\n${line}`,
  );
  return ({ path, diff_hunk }) => {
    const tail = tellingTail(diff_hunk);
    const [withRarestLine = []] = tail
      .map((line) => byLine.get(`${path}\n${line}`) ?? [])
      .sort((a, b) => a.length - b.length);
    const code = `\n${tail.join('\n')}\n`;
    const commits = new Set<string>();
    for (const { hunk } of withRarestLine) {
      if (!commits.has(hunk.commit) && hunk.text.includes(code)) commits.add(hunk.commit);
    }
    return [...commits];
  };
}

/** The fewest last lines of a hunk that tell its code from any other. None if it is too short. */
function tellingTail(hunk: string): string[] {
  const lines = trimmedBodyOf(hunk);
  let length = 0;
  const start = lines.findLastIndex((line) => {
    length += line.replace(/\s/g, '').length;
    return length >= TELLING_LENGTH;
  });
  return start < 0 ? [] : lines.slice(start);
}

function trimmedBodyOf(hunk: string): string[] {
  return bodyOf(hunk).map((line) => line.trimEnd());
}

function bodyOf(hunk: string): string[] {
  return hunk.split(/\r?\n/).filter((line) => /^[-+ ]/.test(line));
}
