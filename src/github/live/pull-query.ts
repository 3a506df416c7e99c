import { z } from 'zod';
import { onPull, PAGE_INFO, PULL_VARIABLES, pageOf } from './answers.js';

const ACTOR = '{ __typename login }';
const POST = `fullDatabaseId author ${ACTOR} body createdAt updatedAt
  lastEditedAt @include(if: $editors) editor @include(if: $editors) ${ACTOR}`;
const THREAD_COMMENTS = `${PAGE_INFO} nodes {
  ${POST} state diffHunk originalCommit { oid } pullRequestReview { fullDatabaseId } }`;

const LISTS = {
  reviews: `${POST} state submittedAt commit { oid }`,
  comments: POST,
  commits: 'commit { oid }',
  reviewThreads: `id isResolved isOutdated viewerCanResolve subjectType diffSide path
    line startLine originalLine originalStartLine comments(first: 30) { ${THREAD_COMMENTS} }`,
};
export type ListName = keyof typeof LISTS;

function list(name: ListName, after = ''): string {
  // Threads bring their comments and hunks, and GitHub stops a query after ten seconds.
  const size = name === 'reviewThreads' ? 50 : 100;
  return `${name}(first: ${size}${after}) { ${PAGE_INFO} nodes { ${LISTS[name]} } }`;
}

export const PULL_QUERY = `query LivePull(${PULL_VARIABLES}, $editors: Boolean!) {
  viewer { login }
  ${onPull(`url title state isDraft isCrossRepository headRefOid createdAt updatedAt closedAt
    author ${ACTOR} ${(Object.keys(LISTS) as ListName[]).map((name) => list(name)).join('\n')}`)}
}`;

export function listQuery(name: ListName): string {
  const editors = name === 'commits' ? '' : ', $editors: Boolean!';
  return `query LivePullPage(${PULL_VARIABLES}, $after: String!${editors}) {
    ${onPull(`page: ${list(name, ', after: $after')}`)}
  }`;
}

export const THREAD_QUERY = `query LiveThreadPage($id: ID!, $after: String!, $editors: Boolean!) {
  node(id: $id) {
    ... on PullRequestReviewThread { comments(first: 100, after: $after) { ${THREAD_COMMENTS} } }
  }
}`;

const actor = z.object({ __typename: z.string(), login: z.string() }).nullable();
const id = z.union([z.string(), z.number()]).transform(Number).pipe(z.int());
const commit = z.object({ oid: z.string() });
const line = z.int().nullable();

const post = z.object({
  fullDatabaseId: id,
  author: actor,
  body: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
  lastEditedAt: z.string().nullish(),
  editor: actor.optional(),
});

export const threadComment = post.extend({
  state: z.enum(['PENDING', 'SUBMITTED']),
  diffHunk: z.string(),
  originalCommit: commit.nullable(),
  pullRequestReview: z.object({ fullDatabaseId: id }).nullable(),
});

export const NODES = {
  reviews: post.extend({
    state: z.enum(['PENDING', 'APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED']),
    submittedAt: z.string().nullable(),
    commit: commit.nullable(),
  }),
  comments: post,
  commits: z.object({ commit }),
  reviewThreads: z.object({
    id: z.string(),
    isResolved: z.boolean(),
    isOutdated: z.boolean(),
    viewerCanResolve: z.boolean(),
    subjectType: z.enum(['FILE', 'LINE']),
    diffSide: z.enum(['LEFT', 'RIGHT']),
    path: z.string(),
    line,
    startLine: line,
    originalLine: line,
    originalStartLine: line,
    comments: pageOf(threadComment),
  }),
};

export const pullNode = z.object({
  url: z.string(),
  title: z.string(),
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  isDraft: z.boolean(),
  isCrossRepository: z.boolean(),
  headRefOid: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
  closedAt: z.string().nullable(),
  author: actor,
  reviews: pageOf(NODES.reviews),
  comments: pageOf(NODES.comments),
  commits: pageOf(NODES.commits),
  reviewThreads: pageOf(NODES.reviewThreads),
});

export type ActorNode = z.output<typeof actor>;
export type PostNode = z.output<typeof post>;
export type PullNode = z.output<typeof pullNode>;
