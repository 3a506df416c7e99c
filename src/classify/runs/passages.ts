import { findingId } from '../../model/finding.js';
import { digest } from '../../util/digest.js';
import type { Reading, StatedFinding } from '../agents/adapter.js';
import type { ReadEntry } from '../read-entry.js';

/** What one run wrote in one item. A sticky with its history holds several. */
export interface Passage extends Omit<ReadingPart, 'findings'> {
  entry: ReadEntry;
  statements: RunStatement[];
  /** Null where an edit in place has lost the time. */
  at: string | null;
}

/** One statement of a finding. */
export interface RunStatement extends StatedFinding {
  id: string;
  entry: ReadEntry;
  /** Only an earlier version of the text holds it. */
  overwritten: boolean;
}

type ReadingPart = Pick<
  Reading,
  'kind' | 'findings' | 'commit' | 'verdict' | 'wording' | 'stateIfAlone'
>;

/** A placeholder that is filled in this soon belongs to the run that posted it. */
export const SAME_RUN_MS = 10 * 60_000;

/** Oldest first, with those that only an earlier version of the text holds. */
export function passagesOf(entry: ReadEntry, pr: string): Passage[] {
  if (entry.readings.length === 0) return [];
  const parts = partsOf(entry.readings);
  const idOf = statementIds(entry, pr);
  const present = new Set(runsIn(entry.readings.at(-1)));
  return parts.map((part, index) => {
    const { findings, ...said } = part;
    const overwritten = !present.has(part);
    const statements = findings.map((one) => ({ entry, overwritten, id: idOf(one, part), ...one }));
    return { entry, statements, at: timeOf(entry, index, parts.length), ...said };
  });
}

/** A run that several versions hold is kept once, in its first place and its latest form. */
function partsOf(readings: Reading[]): ReadingPart[] {
  const parts = new Map<string, ReadingPart>();
  for (const reading of readings) {
    const countOf = counter();
    for (const part of runsIn(reading)) {
      const signature = JSON.stringify([
        part.kind,
        part.commit,
        part.findings.map(({ text }) => text),
      ]);
      parts.set(`${countOf(signature)}${signature}`, part);
    }
  }
  return [...parts.values()];
}

function runsIn(reading: Reading | undefined): ReadingPart[] {
  return reading ? [...(reading.history ?? []).toReversed(), reading] : [];
}

/** A body's findings are known by their content, because a new run moves them all. */
function statementIds(
  entry: ReadEntry,
  pr: string,
): (finding: StatedFinding, part: ReadingPart) => string {
  const itemId = findingId(pr, { channel: entry.channel, source_id: entry.post.id });
  const countOf = counter();
  return ({ path, text }, { commit }) => {
    const id = entry.inline ? itemId : `${itemId}.${digest([commit, path, text]).slice(0, 8)}`;
    const count = countOf(id);
    return count === 1 ? id : `${id}.${count}`;
  };
}

function timeOf(
  { channel, post, readings }: ReadEntry,
  index: number,
  count: number,
): string | null {
  const editedAfter = Date.parse(post.updated_at) - Date.parse(post.created_at);
  if (channel !== 'issue_comment') return post.created_at;
  if (index === 0 && count > 1) return post.created_at;
  if (index < count - 1) return null;
  const writesWholeRuns = readings.at(-1)?.history !== undefined;
  if (writesWholeRuns) return post.updated_at;
  return editedAfter <= SAME_RUN_MS ? post.created_at : null;
}

function counter(): (key: string) => number {
  const counts = new Map<string, number>();
  return (key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count;
  };
}
