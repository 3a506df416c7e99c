import type { PullRecord } from '../../model/pull-record.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { ownWords } from '../../text/markdown/prose.js';
import { unique } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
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
  /** `squashed` is the number in a title such as `Revert "Add paging (#12)"`. */
  undoes: { numbers: number[]; commits: string[]; title: string | null; squashed: number | null };
}

/** A PR that was reverted. */
export interface Revert extends Pick<MergedPull, 'pr' | 'url' | 'title' | 'closed_at'> {
  by: { pr: string; url: string };
}

/** `Revert "Add paging"`, as GitHub's button and git write it, or `revert: add paging`. */
const UNDONE_TITLE = /^(?:\[[^\]]*\]\s*)?revert(?:\([^)]*\))?:?\s+(?:["“](.+)["”]|(.+))/i;
const PULL_ADDRESS = /https?:\/\/[^/\s]+\/([\w.-]+\/[\w.-]+)\/pull\/(\d+)/g;
/** `#12` or `acme/shop#12`. */
const PULL = /([\w.-]{1,100}\/[\w.-]{1,100})?#(\d+)/g;
/** `Reverts #12` or `This PR reverts #12, #13 and #14`, at the start of a line or a list's item. */
const NAMED_PULLS = new RegExp(
  `^(?:[-*] )?(?:this (?:pr )?)?reverts?:? (?:prs? )?((?:${PULL.source}(?:,? and |, ?| & )?)+)`,
  'gim',
);
const NAMED_COMMIT = /^this reverts commit ([\da-f]{7,40})\b/gim;
/** The number that a squash merge adds to a title. */
const TRAILING_NUMBER = /\(#(\d+)\)$/;

export function mergedPullOf(record: PullRecord): MergedPull[] {
  const { repo, number, url, title, body, closed_at, base_ref } = record;
  if (!record.merged || closed_at === null) return [];
  // `ownWords` drops addresses.
  const said = /revert/i.test(body) ? ownWords(body.replace(PULL_ADDRESS, '$1#$2')) : '';
  const words = `${title}\n${said}`;
  const [, quoted, unquoted] = UNDONE_TITLE.exec(title) ?? [];
  const undoes = {
    numbers: [...words.matchAll(NAMED_PULLS)]
      .flatMap(([, list = '']) => [...list.matchAll(PULL)])
      .filter(([, other]) => other === undefined || repoKey(other) === repoKey(repo))
      .map(([, , digits]) => Number(digits)),
    commits: [...words.matchAll(NAMED_COMMIT)].map(([, sha = '']) => sha.toLowerCase()),
    title: quoted ?? unquoted ?? null,
    squashed: Number(TRAILING_NUMBER.exec(quoted ?? '')?.[1]) || null,
  };
  const commits = unique([record.head_sha, ...record.commits.map(({ sha }) => sha)]);
  const pr = formatPullRef(record);
  return [detachedCopy({ pr, repo, number, url, title, closed_at, base_ref, commits, undoes })];
}

/** Which of these PRs a later one of them reverted, each once, the newest first. */
export function findReverts(merged: MergedPull[]): Revert[] {
  const claiming = merged.filter(
    ({ undoes }) => undoes.title !== null || undoes.numbers.length + undoes.commits.length > 0,
  );
  const revertedBy = new Map(
    claiming.flatMap((by) => undoneBy(by, merged).map((one) => [one, by] as const)),
  );
  return [...revertedBy]
    .map(([{ pr, url, title, closed_at }, by]) => ({
      ...{ pr, url, title, closed_at },
      by: { pr: by.pr, url: by.url },
    }))
    .sort((a, b) => compareText(b.closed_at, a.closed_at) || compareText(a.pr, b.pr));
}

/** By the surest sign that the revert gives. */
function undoneBy(by: MergedPull, merged: MergedPull[]): MergedPull[] {
  const { numbers, commits, title, squashed } = by.undoes;
  const earlier = merged
    .filter((one) => one !== by && one.repo === by.repo && one.closed_at <= by.closed_at)
    .sort((a, b) => compareText(a.closed_at, b.closed_at));
  if (numbers.length > 0) return earlier.filter(({ number }) => numbers.includes(number));

  // A later PR, such as one for a release, may carry the same commit on to another branch.
  const byCommit = commits.flatMap(
    (start) => earlier.find((one) => one.commits.some((sha) => sha.startsWith(start))) ?? [],
  );
  const named = [...byCommit, ...earlier.filter(({ number }) => number === squashed)];
  if (named.length > 0) return named;

  // Titles such as "Update dependencies" recur, and then none of them is known to be the one.
  const titled = earlier.filter((one) => one.title === title && one.base_ref === by.base_ref);
  return titled.length === 1 ? titled : [];
}
