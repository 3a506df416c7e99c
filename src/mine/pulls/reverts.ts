import type { PullRecord } from '../../model/pull-record.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { ownWords } from '../../text/markdown/prose.js';
import { unique } from '../../util/collections.js';
import { detachedCopy } from './compact.js';

/** A merged PR, with what it says that it undoes. */
export interface MergedPull {
  pr: string;
  repo: string;
  number: number;
  url: string;
  title: string;
  closed_at: string;
  base_ref: string | null;
  commits: string[];
  undoes: { numbers: number[]; commits: string[]; title: string | null };
}

export interface Revert {
  /** The PR that was reverted. */
  pr: string;
  by: { pr: string; url: string };
}

/** `Revert "Add paging (#12)"`, as GitHub's button and git write it. */
const QUOTED_TITLE = /^(?:\[[^\]]*\]\s*)?revert(?:\([^)]*\))?:?\s+["“](.+)["”]/i;
/** `Reverts acme/shop#12`, `This PR reverts #12` or the PR's address, at the start of a line. */
const NAMED_PULL =
  /^(?:this (?:pr )?)?reverts?:? (?:pr )?(?:https?:\/\/[^/\s]+\/)?([\w.-]+\/[\w.-]+)?(?:#|\/pull\/)(\d+)/gim;
const NAMED_COMMIT = /^this reverts commit ([\da-f]{7,40})\b/gim;
/** The number that a squash merge adds to a title. */
const TRAILING_NUMBER = /\s*\(#(\d+)\)$/;

export function mergedPullOf(record: PullRecord): MergedPull[] {
  const { repo, number, url, title, body, closed_at, base_ref } = record;
  if (!record.merged || closed_at === null) return [];
  const words = `${title}\n${/revert/i.test(body) ? ownWords(body) : ''}`;
  const quoted = QUOTED_TITLE.exec(title)?.[1];
  const named = [...words.matchAll(NAMED_PULL)]
    .filter(([, other]) => other === undefined || repoKey(other) === repoKey(repo))
    .map(([, , digits]) => digits);
  const undoes = {
    numbers: [...named, TRAILING_NUMBER.exec(quoted ?? '')?.[1]].filter(Boolean).map(Number),
    commits: [...words.matchAll(NAMED_COMMIT)].map(([, sha = '']) => sha.toLowerCase()),
    title: quoted ?? null,
  };
  const commits = unique([record.head_sha, ...record.commits.map(({ sha }) => sha)]);
  const pr = formatPullRef(record);
  return [detachedCopy({ pr, repo, number, url, title, closed_at, base_ref, commits, undoes })];
}

/** Which of these PRs a later one of them reverted. */
export function findReverts(merged: MergedPull[]): Revert[] {
  const claiming = merged.filter(
    ({ undoes }) => undoes.title !== null || undoes.numbers.length + undoes.commits.length > 0,
  );
  return claiming.flatMap((by) =>
    undoneBy(by, merged).map(({ pr }) => ({ pr, by: { pr: by.pr, url: by.url } })),
  );
}

function undoneBy(by: MergedPull, merged: MergedPull[]): MergedPull[] {
  const { numbers, commits, title } = by.undoes;
  const earlier = merged.filter(
    (one) => one !== by && one.repo === by.repo && one.closed_at <= by.closed_at,
  );
  const named = earlier.filter(
    (one) =>
      numbers.includes(one.number) ||
      commits.some((start) => one.commits.some((sha) => sha.startsWith(start))),
  );
  if (named.length > 0 || numbers.length > 0) return named;
  // Titles such as "Update dependencies" recur, and then none of them is known to be the one.
  const titled = earlier.filter((one) => one.title === title && one.base_ref === by.base_ref);
  return titled.length === 1 ? titled : [];
}
