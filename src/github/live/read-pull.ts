import { z } from 'zod';
import type { Actor, PullRecord } from '../../model/pull-record.js';
import { type Channel, formatPullRef, fragmentOf, type PullRef } from '../../model/pull-ref.js';
import { locateRepo } from '../../model/repo-name.js';
import { createBatcher } from '../batched/batcher.js';
import { completePull, type WholePull } from '../batched/fetch-pull.js';
import { type GraphqlPost, LIVE_LISTS, pull, pullFields } from '../batched/pull-fields.js';
import { recordFromGraphql, userOf } from '../batched/record-from-graphql.js';
import type { GitHub } from '../client.js';
import { GitHubError, isFault } from '../github-error.js';
import { readAnswer } from '../read-answer.js';
import { actorFromRest, oldestFirst } from '../record-from-rest.js';
import type { LivePull, LiveThread } from './live-pull.js';
import { onPull, PULL_VARIABLES, pullVariables, readPullAnswer } from './requests.js';

const QUERY = `query LivePull(${PULL_VARIABLES}) {
  viewer { login }
  ${onPull(`isCrossRepository ${pullFields(false, LIVE_LISTS)}`)}
}`;

const viewerAnswer = z.object({ viewer: z.object({ login: z.string() }) });
const firstPages = pull.extend({ isCrossRepository: z.boolean() });

/** Everything said on a pull request, with each list paged to its end. All of it or an error. */
export async function readLivePull(github: GitHub, ref: PullRef): Promise<LivePull> {
  const answer = await github.query(QUERY, pullVariables(ref)).catch((error) => {
    throw isFault(error, 'not-found') ? notFound(github, ref) : error;
  });
  const viewer = readAnswer(viewerAnswer, answer).viewer.login;
  const first = readPullAnswer(firstPages, answer);
  const whole = await completePull(createBatcher(github), first, LIVE_LISTS);
  // The URL has the present name of a renamed repository, and a write needs that one.
  const record = recordFromGraphql(locateRepo(whole.url)?.repo ?? ref.repo, whole);
  // A record has no time of a review's last edit, because REST does not tell it.
  const editedAt = new Map(whole.reviews.map((node) => [node.fullDatabaseId, node.updatedAt]));
  return {
    ...record,
    reviews: record.reviews.map((review) => ({
      ...review,
      updated_at: editedAt.get(review.id) ?? review.updated_at,
    })),
    threads: liveThreads(whole, record),
    viewer,
    is_fork: first.isCrossRepository,
    pending_review: whole.reviews.some(
      ({ state, author }) => state === 'PENDING' && actorOf(author).login === viewer,
    ),
    editors: editorsOf(whole),
  };
}

export async function readHead(github: GitHub, ref: PullRef): Promise<string> {
  const query = `query LiveHead(${PULL_VARIABLES}) { ${onPull('headRefOid')} }`;
  const answer = await github.query(query, pullVariables(ref));
  return readPullAnswer(z.object({ headRefOid: z.string() }), answer).headRefOid;
}

/** The record's threads, each with its comments and what replying to it needs. */
function liveThreads(whole: WholePull, record: PullRecord): LiveThread[] {
  const states = new Map(record.threads?.map((state) => [state.root_id, state]));
  const comments = new Map(record.review_comments.map((comment) => [comment.id, comment]));
  return whole.threads.flatMap((node) => {
    // A comment of an unsubmitted review is not in the record.
    const submitted = node.comments.filter(({ fullDatabaseId }) => comments.has(fullDatabaseId));
    const [root, ...replies] = submitted.flatMap((each) => comments.get(each.fullDatabaseId) ?? []);
    const [place] = submitted;
    const state = root && states.get(root.id);
    if (!place || !root || !state) return [];
    return {
      ...state,
      node_id: node.id,
      can_resolve: node.viewerCanResolve === true,
      on_whole_file: node.subjectType === 'FILE',
      lines: {
        line: place.line,
        start_line: place.startLine,
        original_line: place.originalLine,
        original_start_line: place.originalStartLine,
      },
      comments: [root, ...oldestFirst(replies)],
    };
  });
}

function editorsOf({ url, reviews, comments, threads }: WholePull): LivePull['editors'] {
  const edits = (channel: Channel, posts: GraphqlPost[]): [string, Actor][] =>
    posts
      .filter(({ lastEditedAt, editor }) => lastEditedAt || editor)
      .map(({ fullDatabaseId: source_id, editor = null }) => [
        `${url}#${fragmentOf({ channel, source_id })}`,
        actorOf(editor),
      ]);
  return new Map([
    ...edits('review', reviews),
    ...edits('issue_comment', comments),
    ...threads.flatMap((thread) => edits('review_comment', thread.comments)),
  ]);
}

function actorOf(node: GraphqlPost['author']): Actor {
  return actorFromRest(userOf(node));
}

function notFound({ host }: GitHub, ref: PullRef): GitHubError {
  return new GitHubError('not-found', `${host.name} has no pull request ${formatPullRef(ref)}.`, {
    hint: 'Check the name and the number. A private repository needs a token that can see it.',
  });
}
