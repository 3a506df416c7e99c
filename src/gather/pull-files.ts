import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../files/parse-json.js';
import { MEGABYTE, readText } from '../files/read-text.js';
import { validate } from '../files/validate.js';
import { recordFromRest } from '../github/record-from-rest.js';
import { restBundle } from '../github/rest-schemas.js';
import type { PullRecord } from '../model/pull-record.js';
import { isRepoName } from '../model/repo-name.js';
import { messageOf, ReviewgapError, systemCodeOf, UsageError } from '../util/errors.js';

const LARGEST_FILE = 64 * MEGABYTE;
// A list of issues may sit beside the PRs, and macOS leaves `._name.json` files in archives.
const PULL_FILE = /^(?!\.|issues\.json$).*\.json$/i;

const pullFile = restBundle
  .extend({ repo: z.string().trim().refine(isRepoName, 'is not owner/name') })
  .refine(({ pull }) => pull.state === 'open' || pull.closed_at || pull.merged_at, {
    path: ['pull', 'closed_at'],
    error: 'is missing, though the PR is closed',
  });

/** The PR files of a folder, by name. The path of a single file will do too. */
export function listPullFiles(from: string): string[] {
  const hint = 'Give --from a folder that holds one JSON file for each pull request.';
  let names: string[];
  try {
    if (statSync(from).isFile()) return [from];
    names = readdirSync(from).filter((name) => PULL_FILE.test(name));
  } catch (error) {
    const problem = systemCodeOf(error) === 'ENOENT' ? 'there is no such folder' : messageOf(error);
    throw new UsageError(`Cannot import from ${from}: ${problem}.`, { hint });
  }
  if (names.length === 0) throw new ReviewgapError(`${from} holds no PR files.`, { hint });
  return names.sort().map((name) => join(from, name));
}

export function readPullFile(path: string): PullRecord {
  const file = validate(pullFile, parseJson(readText(path, LARGEST_FILE), path), path);
  // Overlapping pages in an export repeat a comment, and it must not count twice.
  const once = <T extends { id: number }>(posts: T[]): T[] => [
    ...new Map(posts.map((post) => [post.id, post])).values(),
  ];
  return recordFromRest({
    ...file,
    reviews: once(file.reviews),
    review_comments: once(file.review_comments),
    issue_comments: once(file.issue_comments),
  });
}
