interface ChangedLines {
  first: number;
  last: number;
}

export interface DiffSummary {
  /** For each file that the head has changed, the lines that the diff shows. Null if it is new. */
  files: Map<string, ChangedLines[] | null>;
  /** Blank ones do not count, since even a flood of comments passes over them. */
  addedLines: number;
}

const FILE_START = /^diff --git /m;
const NEW_PATH = /^\+\+\+ "?b\/(.*?)"?\t?$/m;
const ADDED_LINE = /\n\+[^\S\n]*\S/g;
const HUNK = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm;

/** Reads a patch that git wrote. */
export function summariseDiff(patch: string): DiffSummary {
  const summary: DiffSummary = { files: new Map(), addedLines: 0 };
  for (const section of patch.split(FILE_START)) {
    const start = section.indexOf('\n@@ ');
    const [header, hunks] = [section.slice(0, start), section.slice(start)];
    const path = start < 0 ? undefined : NEW_PATH.exec(header)?.[1]?.replace(/\\(["\\])/g, '$1');
    if (path === undefined) continue;
    const ranges = [...hunks.matchAll(HUNK)].map(([, first, count = 1]) => ({
      first: Number(first),
      last: Number(first) + Number(count) - 1,
    }));
    summary.files.set(path, header.includes('\n--- /dev/null') ? null : ranges);
    summary.addedLines += hunks.match(ADDED_LINE)?.length ?? 0;
  }
  return summary;
}

/** Whether a comment at this place could have been posted on the PR. */
export function isInDiff(
  { files }: DiffSummary,
  path: string,
  lines: ChangedLines | null,
): boolean {
  const shown = files.get(path);
  if (shown === undefined) return false;
  if (shown === null || lines === null) return true;
  return shown.some(({ first, last }) => lines.first <= last && lines.last >= first);
}
