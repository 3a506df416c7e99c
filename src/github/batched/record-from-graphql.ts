import type { PullContext, PullRecord, ReviewState } from '../../model/pull-record.js';
import { recordFromRest } from '../record-from-rest.js';
import type { RestBundle, RestUser } from '../rest-schemas.js';
import type { WholePull } from './fetch-pull.js';
import type { GraphqlPost } from './pull-fields.js';

const REACTION_NAMES: Record<string, string> = { THUMBS_UP: '+1', THUMBS_DOWN: '-1' };

/** Goes by way of REST's shapes, so that one function decides what a record is for every route. */
export function recordFromGraphql(repo: string, pull: WholePull): PullRecord {
  const record = recordFromRest(bundleOf(repo, pull));
  const verdicts = new Map<number | undefined, ReviewState | null>(
    pull.dismissals.map(({ review, previousReviewState: state }) => [
      review?.fullDatabaseId,
      state === 'PENDING' ? null : state,
    ]),
  );
  const reviews = record.reviews.map((review) => ({
    ...review,
    state_before_dismissal: verdicts.get(review.id) ?? null,
  }));
  return { ...record, reviews, from_fork: pull.isCrossRepository ?? null, ...historyOf(pull) };
}

/** Nothing, unless the whole history is at hand. */
function historyOf({ history, isDraft }: WholePull): Partial<PullContext> {
  if (!history || history.pageInfo.hasNextPage) return {};
  const events = (type: string) => history.nodes.filter(({ __typename }) => __typename === type);
  const ready_at = events('ReadyForReviewEvent').at(-1)?.createdAt ?? null;
  return {
    was_draft: isDraft || ready_at !== null || events('ConvertToDraftEvent').length > 0,
    ready_at,
    force_pushes: events('HeadRefForcePushedEvent').map(({ afterCommit, createdAt }) => ({
      sha: afterCommit?.oid ?? null,
      pushed_at: createdAt,
    })),
  };
}

function bundleOf(repo: string, pull: WholePull): RestBundle {
  const threads = pull.threads.map((thread) => ({
    ...thread,
    comments: thread.comments.filter(({ state }) => state !== 'PENDING'),
  }));
  return {
    repo,
    partial: false,
    pull: {
      number: pull.number,
      html_url: pull.url,
      title: pull.title,
      body: pull.body,
      user: userOf(pull.author),
      state: pull.state === 'OPEN' ? 'open' : 'closed',
      draft: pull.isDraft,
      merged: pull.state === 'MERGED',
      head: { sha: pull.headRefOid },
      base: { ref: pull.baseRefName, sha: pull.baseRefOid },
      author_association: pull.authorAssociation,
      additions: pull.additions,
      deletions: pull.deletions,
      changed_files: pull.changedFiles,
      labels: pull.labels,
      created_at: pull.createdAt,
      updated_at: pull.updatedAt,
      closed_at: pull.closedAt,
    },
    reviews: pull.reviews.map((review) => ({
      state: review.state,
      commit_id: review.commit?.oid,
      submitted_at: review.submittedAt,
      ...postOf(review),
    })),
    review_comments: threads.flatMap(commentsOf),
    issue_comments: pull.comments.map((comment) => ({
      updated_at: comment.updatedAt,
      ...postOf(comment),
    })),
    review_threads: threads.map(
      ({ isResolved, isOutdated, resolvedBy, resolutionReason, comments }) => ({
        isResolved,
        isOutdated,
        resolvedBy,
        resolutionReason,
        comment_ids: comments.map((comment) => comment.fullDatabaseId),
      }),
    ),
    commits: pull.commits
      .filter((node) => node !== null)
      .map(({ commit }) => ({
        sha: commit.oid,
        commit: { message: commit.message, committer: { date: commit.committedDate } },
      })),
    files: pull.files?.map(({ path, ...sizes }) => ({ filename: path, ...sizes })) ?? null,
    reactions: pull.reactions.map(({ content, user, createdAt }) => ({
      content: REACTION_NAMES[content] ?? content.toLowerCase(),
      user: userOf(user),
      created_at: createdAt,
    })),
  };
}

function commentsOf({
  comments,
  diffSide,
  subjectType,
}: WholePull['threads'][number]): RestBundle['review_comments'] {
  return comments.map((comment, index) => ({
    updated_at: comment.updatedAt,
    pull_request_review_id: comment.pullRequestReview?.fullDatabaseId,
    in_reply_to_id: index === 0 ? null : comments[0]?.fullDatabaseId,
    path: comment.path,
    commit_id: comment.commit?.oid,
    original_commit_id: comment.originalCommit?.oid,
    line: comment.line,
    original_line: comment.originalLine,
    start_line: comment.startLine,
    original_start_line: comment.originalStartLine,
    side: diffSide,
    subject_type: subjectType,
    diff_hunk: comment.diffHunk,
    ...postOf(comment),
  }));
}

function postOf(post: GraphqlPost): RestBundle['issue_comments'][number] {
  return {
    id: post.fullDatabaseId,
    user: userOf(post.author),
    body: post.body,
    created_at: post.createdAt,
    minimized: post.isMinimized ? { reason: post.minimizedReason || 'hidden' } : null,
  };
}

export function userOf(actor: GraphqlPost['author']): RestUser | null {
  return actor && { login: actor.login, type: actor.__typename };
}
