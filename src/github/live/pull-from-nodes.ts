import type { Actor, Post, Review, ReviewComment } from '../../model/pull-record.js';
import { type Channel, fragmentOf, type PullRef } from '../../model/pull-ref.js';
import { locateRepo } from '../../model/repo-name.js';
import { actorFromRest, oldestFirst } from '../record-from-rest.js';
import type { LivePull, LiveThread } from './live-pull.js';
import type { ActorNode, PostNode, PullNode } from './pull-query.js';

type ThreadNode = PullNode['reviewThreads']['nodes'][number];
type PostReader = (node: PostNode, channel: Channel) => Post;

/** Leaves out unsubmitted reviews and their comments, which nobody else can see. */
export function livePullOf(ref: PullRef, pull: PullNode, viewer: string): LivePull {
  const editors = new Map<string, Actor>();
  function readPost(node: PostNode, channel: Channel): Post {
    const post = postOf(node, channel, pull.url);
    if (node.lastEditedAt || node.editor) editors.set(post.url, actorOf(node.editor ?? null));
    return post;
  }
  const threads = pull.reviewThreads.nodes.flatMap((node) => threadOf(node, readPost));
  return {
    // The URL has the present name of a renamed repository, and a write needs that one.
    repo: locateRepo(pull.url)?.repo ?? ref.repo,
    number: ref.number,
    url: pull.url,
    title: pull.title,
    body: '',
    author: actorOf(pull.author),
    state: pull.state === 'OPEN' ? 'open' : 'closed',
    merged: pull.state === 'MERGED',
    draft: pull.isDraft,
    head_sha: pull.headRefOid,
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt,
    labels: [],
    partial: false,
    reviews: oldestFirst(reviewsOf(pull, readPost)),
    review_comments: oldestFirst(threads.flatMap(({ comments }) => comments)),
    issue_comments: oldestFirst(pull.comments.nodes.map((node) => readPost(node, 'issue_comment'))),
    threads,
    commits: pull.commits.nodes.map(({ commit }) => ({
      sha: commit.oid,
      headline: '',
      committed_at: null,
    })),
    files: [],
    reactions: [],
    viewer,
    is_fork: pull.isCrossRepository,
    pending_review: pull.reviews.nodes.some(
      ({ state, author }) => state === 'PENDING' && actorOf(author).login === viewer,
    ),
    editors,
  };
}

function reviewsOf(pull: PullNode, readPost: PostReader): Review[] {
  return pull.reviews.nodes.flatMap(({ state, submittedAt, commit, ...node }) => {
    if (state === 'PENDING') return [];
    const post = readPost({ ...node, createdAt: submittedAt ?? node.createdAt }, 'review');
    return [{ ...post, state, state_before_dismissal: null, commit: commit?.oid ?? null }];
  });
}

function threadOf(thread: ThreadNode, readPost: PostReader): LiveThread[] {
  const submitted = thread.comments.nodes.filter(({ state }) => state === 'SUBMITTED');
  const onWholeFile = thread.subjectType === 'FILE';
  const [root, ...replies] = submitted.map(
    (node, index): ReviewComment => ({
      ...readPost(node, 'review_comment'),
      review_id: node.pullRequestReview?.fullDatabaseId ?? null,
      in_reply_to_id: index === 0 ? null : (submitted[0]?.fullDatabaseId ?? null),
      path: thread.path,
      commit: node.originalCommit?.oid ?? null,
      line: onWholeFile ? null : thread.originalLine,
      start_line: thread.originalStartLine,
      side: thread.diffSide,
      diff_hunk: node.diffHunk,
      outdated: thread.isOutdated,
    }),
  );
  if (!root) return [];
  return [
    {
      root_id: root.id,
      node_id: thread.id,
      resolved: thread.isResolved,
      resolved_by: null,
      outdated: thread.isOutdated,
      can_resolve: thread.viewerCanResolve,
      on_whole_file: onWholeFile,
      lines: {
        line: thread.line,
        start_line: thread.startLine,
        original_line: thread.originalLine,
        original_start_line: thread.originalStartLine,
      },
      comments: [root, ...oldestFirst(replies)],
    },
  ];
}

function postOf(node: PostNode, channel: Channel, pullUrl: string): Post {
  return {
    id: node.fullDatabaseId,
    url: `${pullUrl}#${fragmentOf({ channel, source_id: node.fullDatabaseId })}`,
    author: actorOf(node.author),
    body: node.body,
    created_at: node.createdAt,
    updated_at: node.updatedAt,
    minimized: null,
    gone: false,
    earlier_bodies: [],
  };
}

function actorOf(node: ActorNode): Actor {
  return actorFromRest(node && { login: node.login, type: node.__typename });
}
