interface HunkPlace {
  /** GitHub's diff hunk, which ends at the line that the comment is on. */
  hunk: string;
  side: 'LEFT' | 'RIGHT';
  /** Where that line was. */
  line: number | null;
}

export interface Relocation {
  state: 'relocated' | 'ambiguous' | 'lost';
  current_line: number | null;
}

const CONTEXT_LINES = 4;
/** Letters and digits. With fewer, as in a lone `}` or `else`, a match would be chance. */
const DISTINCTIVE = 8;

/**
 * Finds the commented line in the file's present text. The lines above it tell copies apart, and
 * are given up one by one, since a change among them is often what made the thread outdated.
 */
export function relocate(anchor: HunkPlace, text: string): Relocation {
  const file = text
    .split('\n')
    .map((line, index) => ({ code: line.trim(), number: index + 1 }))
    .filter(({ code }) => code !== '');
  const context = linesOfHunk(anchor).slice(-CONTEXT_LINES);
  const distance = (line: number): number => Math.abs(line - (anchor.line ?? 0));

  for (let skipped = 0; skipped < context.length; skipped++) {
    const wanted = context.slice(skipped);
    if (skipped > 0 && !isDistinctive(wanted)) break;
    const [nearest, ...others] = file
      .filter((_, end) =>
        wanted.every((code, i) => file[end - wanted.length + 1 + i]?.code === code),
      )
      .map(({ number }) => number)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest)
      return { state: others.length > 0 ? 'ambiguous' : 'relocated', current_line: nearest };
  }
  return { state: 'lost', current_line: null };
}

/** The lines of the comment's side of the diff, without indentation and blank ones. */
function linesOfHunk({ hunk, side }: HunkPlace): string[] {
  const marks = side === 'LEFT' ? /^[- ]/ : /^[+ ]/;
  return hunk
    .split('\n')
    .filter((line) => marks.test(line))
    .map((line) => line.slice(1).trim())
    .filter((code) => code !== '');
}

function isDistinctive(lines: string[]): boolean {
  return lines.join('').replace(/[^\p{L}\p{N}]/gu, '').length >= DISTINCTIVE;
}
