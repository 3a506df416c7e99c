import { z } from 'zod';
import type { PullRef } from '../../model/pull-ref.js';
import type { GitHub } from '../client.js';
import { readAnswer } from '../read-answer.js';
import type { LiveThread } from './live-pull.js';
import { repoPath } from './requests.js';

// Each of these is sent once. GitHub has no idempotency key, so only the caller can repeat safely.

/** Where a comment goes: a thread of this pull request, or else its conversation. */
export interface Destination {
  pull: PullRef;
  thread: LiveThread | null;
}

export interface Posted {
  id: number;
  url: string;
}

const RESOLVE = `mutation Resolve($id: ID!) {
  resolveReviewThread(input: { threadId: $id }) { thread { isResolved } }
}`;

const posted = z.object({ id: z.int(), html_url: z.string() });
const resolved = z.object({
  resolveReviewThread: z.object({ thread: z.object({ isResolved: z.boolean() }) }),
});

/**
 * By REST, whose route names the pull request and which fails beside an unsubmitted review, where
 * GraphQL would hide the reply in it. Null if GitHub accepted it without saying where it went.
 */
export async function postComment(
  { octokit }: GitHub,
  { pull, thread }: Destination,
  body: string,
): Promise<Posted | null> {
  const path = thread
    ? repoPath(pull.repo, 'pulls', pull.number, 'comments', thread.root_id, 'replies')
    : repoPath(pull.repo, 'issues', pull.number, 'comments');
  const { data } = posted.safeParse((await octokit.request(`POST ${path}`, { body })).data);
  return data ? { id: data.id, url: data.html_url } : null;
}

export async function deleteComment(
  { octokit }: GitHub,
  { pull, thread }: Destination,
  id: number,
): Promise<void> {
  const path = repoPath(pull.repo, thread ? 'pulls' : 'issues', 'comments', id);
  await octokit.request(`DELETE ${path}`);
}

/** Whether GitHub says that the thread is now resolved. */
export async function resolveThread(github: GitHub, thread: LiveThread): Promise<boolean> {
  const answer = await github.mutate(RESOLVE, { id: thread.node_id });
  return readAnswer(resolved, answer).resolveReviewThread.thread.isResolved;
}
