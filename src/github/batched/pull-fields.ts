import { z } from 'zod';
import { optional } from '../optional-fields.js';
import { resolutionReason, timestamp } from '../rest-schemas.js';
import { type List, PAGE_INFO, pageOf, selectList } from './lists.js';

// What is asked of a pull request, beside the shape that the answer must have.

const AUTHOR = 'author { __typename login }';
const POST = `fullDatabaseId ${AUTHOR} body createdAt isMinimized minimizedReason`;

// Ids come as text, because they have outgrown GraphQL's 32-bit `Int`.
const id = z.union([z.string(), z.number()]).transform(Number).pipe(z.int().positive());
const reference = z.object({ fullDatabaseId: id }).nullable();
const commitId = z.object({ oid: z.string() }).nullable();
const line = z.int().nullable();
const actor = z.object({ __typename: z.string(), login: z.string() }).nullable();
const verdict = z.enum(['APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED', 'PENDING']);

const post = z.object({
  fullDatabaseId: id,
  author: actor,
  body: z.string(),
  createdAt: timestamp,
  isMinimized: z.boolean(),
  minimizedReason: z.string().nullable(),
  // These three, like a thread's `viewerCanResolve`, come only with `LIVE_LISTS`.
  updatedAt: timestamp.optional(),
  lastEditedAt: timestamp.nullish(),
  editor: actor.optional(),
});
export type GraphqlPost = z.output<typeof post>;

function list<Item>(name: string, fields: string, item: z.ZodType<Item>): List<Item> {
  return { parent: 'PullRequest', name, fields: () => fields, page: pageOf(item) };
}

const THREAD_COMMENTS = {
  ...list(
    'comments',
    `${POST} updatedAt state path diffHunk line startLine originalLine originalStartLine
     commit { oid } originalCommit { oid } pullRequestReview { fullDatabaseId }`,
    post.extend({
      updatedAt: timestamp,
      state: z.enum(['PENDING', 'SUBMITTED']),
      path: z.string(),
      diffHunk: z.string(),
      line,
      startLine: line,
      originalLine: line,
      originalStartLine: line,
      commit: commitId,
      originalCommit: commitId,
      pullRequestReview: reference,
    }),
  ),
  parent: 'PullRequestReviewThread' as const,
};

const thread = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  isOutdated: z.boolean(),
  resolvedBy: z.object({ login: z.string() }).nullable(),
  diffSide: z.enum(['LEFT', 'RIGHT']),
  subjectType: z.string(),
  resolutionReason,
  comments: THREAD_COMMENTS.page,
  viewerCanResolve: z.boolean().optional(),
});

function threadList(comments: List<unknown>) {
  return {
    ...list('reviewThreads', '', thread),
    fields: (light: boolean) =>
      `id isResolved isOutdated resolvedBy { login } diffSide subjectType ${optional('resolutionReason')} ${selectList(comments, light)}`,
  };
}

export const LISTS = {
  labels: list('labels', 'name', z.object({ name: z.string() })),
  reviews: list(
    'reviews',
    `${POST} state submittedAt commit { oid }`,
    post.extend({ state: verdict, submittedAt: timestamp.nullable(), commit: commitId }),
  ),
  comments: list('comments', `${POST} updatedAt`, post.extend({ updatedAt: timestamp })),
  commits: list(
    'commits',
    'commit { oid message committedDate }',
    // GitHub leaves a null, with no error, for some commits. A force push drops commits too.
    z
      .object({
        commit: z.object({ oid: z.string(), message: z.string(), committedDate: timestamp }),
      })
      .nullable(),
  ),
  files: list(
    'files',
    'path additions deletions',
    z.object({ path: z.string(), additions: z.int(), deletions: z.int() }),
  ),
  dismissals: {
    ...list(
      'timelineItems',
      '... on ReviewDismissedEvent { previousReviewState review { fullDatabaseId } }',
      z.object({ previousReviewState: verdict, review: reference }),
    ),
    filter: 'itemTypes: [REVIEW_DISMISSED_EVENT]',
  },
  reactions: list(
    'reactions',
    'content createdAt user { __typename login }',
    z.object({ content: z.string(), createdAt: timestamp, user: actor }),
  ),
  threads: threadList(THREAD_COMMENTS),
  threadComments: THREAD_COMMENTS,
};

export type PullLists = typeof LISTS;

const EDITS = 'updatedAt lastEditedAt editor { __typename login }';
const LIVE_THREAD_COMMENTS = withFields(THREAD_COMMENTS, EDITS);

/** The same lists for an open pull request, with who edited a post and who may resolve a thread. */
export const LIVE_LISTS: PullLists = {
  ...LISTS,
  reviews: withFields(LISTS.reviews, EDITS),
  comments: withFields(LISTS.comments, EDITS),
  threads: withFields(threadList(LIVE_THREAD_COMMENTS), 'viewerCanResolve'),
  threadComments: LIVE_THREAD_COMMENTS,
};

function withFields<L extends List<unknown>>(base: L, more: string): L {
  return { ...base, fields: (light: boolean) => `${base.fields(light)} ${more}` };
}

export const STATE_FIELDS = 'id number state updatedAt closedAt headRefOid';

export const pullState = z.object({
  id: z.string(),
  number: z.int().positive(),
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  updatedAt: timestamp,
  closedAt: timestamp.nullable(),
  headRefOid: z.string(),
});

/** Its first page is all that is read: it is not worth a request of its own. */
const HISTORY = `history: timelineItems(first: 100,
  itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT, READY_FOR_REVIEW_EVENT, CONVERT_TO_DRAFT_EVENT]) {
  ${PAGE_INFO} nodes { __typename
    ... on HeadRefForcePushedEvent { createdAt afterCommit { oid } }
    ... on ReadyForReviewEvent { createdAt } ... on ConvertToDraftEvent { createdAt } } }`;
const historyEvent = z.object({
  __typename: z.string(),
  createdAt: timestamp,
  afterCommit: commitId.optional(),
});

const context = z.object({
  baseRefName: z.string(),
  baseRefOid: z.string(),
  isCrossRepository: z.boolean(),
  authorAssociation: z.string(),
  additions: z.int(),
  deletions: z.int(),
  changedFiles: z.int(),
});
const CONTEXT_FIELDS = [...Object.keys(context.shape), HISTORY].map(optional).join('');

export const pull = pullState.extend({
  ...context.partial().shape,
  history: pageOf(historyEvent).optional().catch(undefined),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  author: actor,
  isDraft: z.boolean(),
  createdAt: timestamp,
  reactions: z.object({ totalCount: z.int() }),
  labels: LISTS.labels.page,
  reviews: LISTS.reviews.page,
  comments: LISTS.comments.page,
  commits: LISTS.commits.page,
  // Null, with no error, on a diff of thousands of files: anthropics/claude-code-action#1587.
  files: LISTS.files.page.nullable(),
  reviewThreads: LISTS.threads.page,
});

/** Each thread asked for costs a hundredth of a point, found or not, and few PRs have over 30. */
export function pullFields(light: boolean, lists: PullLists = LISTS): string {
  const { labels, reviews, comments, commits, files, threads } = lists;
  return [
    `${STATE_FIELDS} url title body ${AUTHOR} isDraft createdAt reactions { totalCount }`,
    CONTEXT_FIELDS,
    ...[labels, reviews, comments, commits, files].map((each) => selectList(each, light)),
    selectList(threads, light, light ? 10 : 30),
  ].join(' ');
}
