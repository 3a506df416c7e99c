import { z } from 'zod';
import { formatPullRef, type PullRef } from '../../model/pull-ref.js';
import type { GitHub } from '../client.js';
import { GitHubError, isFault } from '../github-error.js';
import {
  allPages,
  onPull,
  type Page,
  PULL_VARIABLES,
  pageOf,
  pullVariables,
  readAnswer,
  readPullAnswer,
} from './answers.js';
import type { LivePull } from './live-pull.js';
import { livePullOf } from './pull-from-nodes.js';
import {
  type ListName,
  listQuery,
  NODES,
  PULL_QUERY,
  type PullNode,
  pullNode,
  THREAD_QUERY,
  threadComment,
} from './pull-query.js';

const viewerAnswer = z.object({ viewer: z.object({ login: z.string() }) });
const threadAnswer = z.object({ node: z.object({ comments: pageOf(threadComment) }) });

/** Everything said on a pull request, with each list paged to its end. All of it or an error. */
export async function readLivePull(
  github: GitHub,
  ref: PullRef,
  { editors = false } = {},
): Promise<LivePull> {
  const variables = { ...pullVariables(ref), editors };
  const answer = await github.query(PULL_QUERY, variables).catch((error) => {
    throw isFault(error, 'not-found') ? notFound(github, ref) : error;
  });
  const pull = readPullAnswer(pullNode, answer);

  async function complete<T>(name: ListName, list: Page<T>, node: z.ZodType<T>): Promise<void> {
    list.nodes = await allPages(list, async (after) => {
      const next = await github.query(listQuery(name), { ...variables, after });
      return readPullAnswer(z.object({ page: pageOf(node) }), next).page;
    });
  }
  await complete('reviews', pull.reviews, NODES.reviews);
  await complete('comments', pull.comments, NODES.comments);
  await complete('commits', pull.commits, NODES.commits);
  await complete('reviewThreads', pull.reviewThreads, NODES.reviewThreads);
  await completeThreads(github, pull, editors);
  return livePullOf(ref, pull, readAnswer(viewerAnswer, answer).viewer.login);
}

export async function readHead(github: GitHub, ref: PullRef): Promise<string> {
  const query = `query LiveHead(${PULL_VARIABLES}) { ${onPull('headRefOid')} }`;
  const answer = await github.query(query, pullVariables(ref));
  return readPullAnswer(z.object({ headRefOid: z.string() }), answer).headRefOid;
}

async function completeThreads(github: GitHub, pull: PullNode, editors: boolean): Promise<void> {
  for (const { id, comments } of pull.reviewThreads.nodes) {
    comments.nodes = await allPages(comments, async (after) => {
      const answer = await github.query(THREAD_QUERY, { id, after, editors });
      return readAnswer(threadAnswer, answer).node.comments;
    });
  }
}

function notFound({ host }: GitHub, ref: PullRef): GitHubError {
  return new GitHubError('not-found', `${host.name} has no pull request ${formatPullRef(ref)}.`, {
    hint: 'Check the name and the number. A private repository needs a token that can see it.',
  });
}
