import { UsageError } from '../util/errors.js';

/** A commit id from a flag, in lower case. It may be abbreviated. */
export function parseCommitId(text: string | undefined, flag: string): string | undefined {
  const id = text?.trim().toLowerCase();
  if (id === undefined || /^[\da-f]{7,64}$/.test(id)) return id;
  throw new UsageError(`${flag} "${text}" is not a commit id.`, {
    hint: 'Give at least its first 7 hex digits, as `git rev-parse HEAD` prints them.',
  });
}

export function isSameCommit(a: string, b: string): boolean {
  return a.startsWith(b) || b.startsWith(a);
}

export function shortId(commit: string): string {
  return commit.slice(0, 7);
}
