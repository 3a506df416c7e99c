import { z } from 'zod';
import { validate } from '../../files/validate.js';
import { recordFromRest } from '../../github/record-from-rest.js';
import { type RestBundle, restBundle } from '../../github/rest-schemas.js';
import { MOST_FILES_LISTED, type PullRecord } from '../../model/pull-record.js';
import type { PullRef } from '../../model/pull-ref.js';
import { isRepoName } from '../../model/repo-name.js';
import { ReviewgapError } from '../../util/errors.js';

// The forms in which people have their pull requests, and how each becomes a record.

export type JsonObject = Record<string, unknown>;

export interface ImportedPull {
  record: PullRecord;
  /** Why it is marked partial, where its file did not say so itself. */
  shortfall: string | null;
}

const LISTS = ['reviews', 'review_comments', 'issue_comments', 'commits', 'files', 'reactions'];
const BACKUP_LISTS = ['comment_data', 'comment_regular_data', 'review_data', 'commit_data'];
const BACKUP_FLAGS = '--pulls --pull-details --pull-comments --pull-reviews --pull-commits';
const MOST_COMMITS_LISTED = 250;
const PULL_ADDRESS = /\/([\w.-]+\/[\w.-]+)\/(?:pulls?|issues)\/(\d+)(?:[#/?]|$)/;

const pullFile = restBundle
  .extend({ repo: z.string().trim().refine(isRepoName, 'is not owner/name') })
  .refine(({ pull }) => pull.state === 'open' || pull.closed_at || pull.merged_at, {
    path: ['pull', 'closed_at'],
    error: 'is missing, though the PR is closed',
  });

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The PR that one of GitHub's objects is, or belongs to, going by its addresses. */
export function pullRefOf(object: JsonObject): PullRef | undefined {
  for (const key of ['html_url', 'pull_request_url', 'issue_url', 'url']) {
    const [, repo = '', number] = PULL_ADDRESS.exec(String(object[key])) ?? [];
    if (isRepoName(repo)) return { repo, number: Number(number) };
  }
  return undefined;
}

export function isBackup(object: JsonObject): boolean {
  return BACKUP_LISTS.some((key) => key in object);
}

/** Reads one PR with its lists, as our own layout or github-backup's holds it. */
export function readPull(value: unknown, source: string): ImportedPull {
  if (!isObject(value)) throw badFile(`${source}: expected object. ${exportAdvice()}`);
  if (isBackup(value)) return readBackup(value, source);
  if (!('pull' in value)) throw badFile(`${source}: ${describeForeign(value)}`);
  // `gh api --paginate --slurp` wraps its pages in a list, even for a single object.
  const pull = Array.isArray(value.pull) && value.pull.length === 1 ? value.pull[0] : value.pull;
  const ref = isObject(pull) ? pullRefOf(pull) : undefined;
  if (value.review_comments === undefined) {
    throw badFile(`${source}: review_comments is missing. ${exportAdvice(ref)}`);
  }
  const lists = LISTS.map((key) => [
    key,
    Array.isArray(value[key]) ? value[key].flat() : value[key],
  ]);
  const repo = value.repo ?? baseRepoOf(pull) ?? ref?.repo;
  return recordOf(
    validate(pullFile, { ...value, ...Object.fromEntries(lists), repo, pull }, source),
  );
}

/** Marks a PR partial for a reason that its own counts cannot show. */
export function withShortfall({ record }: ImportedPull, shortfall: string): ImportedPull {
  return { record: { ...record, partial: true }, shortfall };
}

/** The commands that export all that an audit needs. */
export function exportAdvice(ref?: Partial<PullRef>): string {
  const [repo, number] = [ref?.repo ?? 'OWNER/NAME', ref?.number ?? 'N'];
  const command = (path: string, file: string): string =>
    `  gh api --paginate --slurp repos/${repo}/${path} > ${number}-${file}.json`;
  return [
    `Run \`reviewgap gather --repo ${repo}\`, or import a folder that holds these for each PR:`,
    command(`pulls/${number}`, 'pull'),
    command(`pulls/${number}/reviews`, 'reviews'),
    command(`pulls/${number}/comments`, 'inline'),
    command(`issues/${number}/comments`, 'comments'),
  ].join('\n');
}

export function badFile(message: string): ReviewgapError {
  return new ReviewgapError(message, { code: 'bad-file' });
}

function readBackup(pull: JsonObject, source: string): ImportedPull {
  const again = `Run github-backup again with ${BACKUP_FLAGS}.`;
  if (!('head' in pull)) throw badFile(`${source}: this is an issue from github-backup, not a PR.`);
  if (!pull.comment_data) {
    throw badFile(`${source}: this PR from github-backup has no inline comments. ${again}`);
  }
  const imported = readPull(
    {
      pull: Object.fromEntries(Object.entries(pull).filter(([key]) => !BACKUP_LISTS.includes(key))),
      reviews: pull.review_data ?? [],
      review_comments: pull.comment_data,
      issue_comments: pull.comment_regular_data ?? [],
      commits: pull.commit_data,
    },
    source,
  );
  if (pull.review_data && pull.comment_regular_data) return imported;
  const lacking = pull.review_data ? 'conversation comments' : 'reviews';
  return withShortfall(imported, `The backup holds no ${lacking}. ${again}`);
}

function describeForeign(value: JsonObject): string {
  const advice = exportAdvice(pullRefOf(value));
  const isFromGh = ['headRefOid', 'headRefName', 'closedAt', 'createdAt', 'author', 'latestReviews']
    .concat('number' in value ? ['reviews', 'comments'] : [])
    .some((key) => key in value);
  if (isFromGh && !('sha' in value)) {
    return `this is from \`gh pr view --json\` or \`gh pr list --json\`, which leave out inline comments. ${advice}`;
  }
  if ('data' in value)
    return `this is a GraphQL answer, and only REST's can be imported. ${advice}`;
  if ('documentation_url' in value) return `this is an error from GitHub: ${value.message}`;
  return `pull is missing. A PR file has the keys repo, pull, reviews, review_comments and issue_comments. ${advice}`;
}

function baseRepoOf(pull: unknown): unknown {
  const base = isObject(pull) && pull.base;
  return isObject(base) && isObject(base.repo) ? base.repo.full_name : undefined;
}

function recordOf(file: RestBundle): ImportedPull {
  // Overlapping pages in an export repeat a comment, and it must not count twice.
  const once = <T extends { id: number }>(posts: T[]): T[] => [
    ...new Map(posts.map((post) => [post.id, post])).values(),
  ];
  const bundle = {
    ...file,
    reviews: once(file.reviews),
    review_comments: once(file.review_comments),
    issue_comments: once(file.issue_comments),
  };
  const short = file.partial ? [] : shortLists(bundle);
  const shortfall = `The export lacks some ${short.join(' and ')}. Export every page, as \`gh api --paginate\` does.`;
  return short.length > 0
    ? { record: recordFromRest({ ...bundle, partial: true }), shortfall }
    : { record: recordFromRest(bundle), shortfall: null };
}

/** The lists that hold less than the PR itself says there is. */
function shortLists(bundle: RestBundle): string[] {
  const { pull, reviews, review_comments, issue_comments, commits, files } = bundle;
  // An export need not have commits or files at all.
  const isCut = (
    list: unknown[] | null | undefined,
    count: number | null | undefined,
    most: number,
  ) => Boolean(list?.length) && (list?.length ?? 0) < Math.min(count ?? 0, most);
  // A PR has no count of its reviews, but an inline comment names the review that it is part of.
  const ids = new Set(reviews.map(({ id }) => id));
  const lacksReview = review_comments.some(({ pull_request_review_id: id }) => id && !ids.has(id));
  const isShort = {
    reviews: lacksReview && isWholePage(reviews),
    'inline comments': review_comments.length < (pull.review_comments ?? 0),
    'conversation comments': issue_comments.length < (pull.comments ?? 0),
    commits: isCut(commits, pull.commits, MOST_COMMITS_LISTED),
    'changed files': isCut(files, pull.changed_files, MOST_FILES_LISTED),
  };
  return Object.entries(isShort).flatMap(([name, short]) => (short ? [name] : []));
}

/** Whether a list is exactly as long as GitHub's usual or largest page, as one that was cut is. */
export function isWholePage(list: unknown[]): boolean {
  return list.length === 30 || list.length === 100;
}
