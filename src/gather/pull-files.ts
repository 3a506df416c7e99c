import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { parseJson } from '../files/parse-json.js';
import { MEGABYTE, readText } from '../files/read-text.js';
import type { PullRecord } from '../model/pull-record.js';
import { messageOf, ReviewgapError, systemCodeOf, UsageError } from '../util/errors.js';
import { readPull } from './import/forms.js';

const LARGEST_FILE = 64 * MEGABYTE;
// A list of issues may sit beside the PRs, and macOS leaves `._name.json` files in archives.
const PULL_FILE = /^(?!\.|issues\.json$).*\.json$/i;
const UNREAD_FILE = /\.(?:jsonl|ndjson|json\.\w+)$/i;
const BACKUP_FILE = /^\d+\.json$/;

/** The JSON files of a folder, and the PRs of a github-backup in it. A single file will do too. */
export function listPullFiles(from: string): string[] {
  const hint = 'Give --from a folder of PR files, of `gh api` output, or made by github-backup.';
  let files: string[];
  try {
    if (statSync(from).isFile()) return [from];
    const own = pathsIn(from, PULL_FILE);
    // github-backup writes OUTPUT/repositories/NAME/pulls/12.json, and `from` may be any level.
    const repoFolders = [
      from,
      ...pathsIn(join(from, 'repositories')),
      ...(own.length === 0 ? pathsIn(from) : []),
    ];
    files = [...own, ...repoFolders.flatMap((repo) => pathsIn(join(repo, 'pulls'), BACKUP_FILE))];
  } catch (error) {
    const problem = systemCodeOf(error) === 'ENOENT' ? 'there is no such folder' : messageOf(error);
    throw new UsageError(`Cannot import from ${from}: ${problem}.`, { hint });
  }
  if (files.length === 0) throw new ReviewgapError(`${from} holds no PR files.`, { hint });
  return [...new Set(files)];
}

/** What in a folder looks like more of the export, but is not among `files`, which are read. */
export function passedOver(from: string, files: string[]): string[] {
  const holdsExport = (path: string): boolean =>
    UNREAD_FILE.test(path) ||
    (pathsIn(path, PULL_FILE).length > 0 && !files.some((file) => file.startsWith(path + sep)));
  // The other folders of a backup hold issues, labels and the like.
  const isBackup = files.some((file) => basename(dirname(file)) === 'pulls');
  return isBackup ? [] : pathsIn(from, /^[^.]/).filter(holdsExport);
}

export function readImportText(path: string): string {
  return readText(path, LARGEST_FILE);
}

/** Reads a file that holds one whole PR. */
export function readPullFile(path: string): PullRecord {
  return readPull(parseJson(readImportText(path), path), path).record;
}

function pathsIn(folder: string, pattern = /./): string[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  const names = readdirSync(folder).filter((name) => pattern.test(name));
  return names.sort().map((name) => join(folder, name));
}
