import type { FileFinder } from '../../github/live/files.js';
import type { LiveThread, ThreadLines } from '../../github/live/live-pull.js';
import { type Relocation, relocate } from './relocate.js';

export interface Location extends ThreadLines {
  /** The file's name at the head, where it could be followed. */
  path: string;
  outdated: boolean;
  state: Relocation['state'] | 'current' | 'file';
  current_line: number | null;
}

/** Null for a path that would lead out of the checkout: nobody is to be sent there. */
export async function locationOf(thread: LiveThread, find: FileFinder): Promise<Location | null> {
  const { outdated, lines, on_whole_file } = thread;
  const [{ path, commit, diff_hunk, side }] = thread.comments;
  if (!staysInCheckout(path)) return null;
  if (on_whole_file) return { path, outdated, state: 'file', current_line: null, ...lines };
  if (!outdated) return { path, outdated, state: 'current', current_line: lines.line, ...lines };

  const file = await find(path, commit);
  if (!file || !staysInCheckout(file.path)) {
    return { path, outdated, state: 'lost', current_line: null, ...lines };
  }
  const found = relocate({ hunk: diff_hunk, side, line: lines.original_line }, file.text);
  return { path: file.path, outdated, ...found, ...lines };
}

export function staysInCheckout(path: string): boolean {
  const leaves = (segment: string): boolean => /^(?:|\.\.|\.git)$/i.test(segment);
  return !/^[a-z]:[\\/]/i.test(path) && !path.split(/[\\/]/).some(leaves);
}
