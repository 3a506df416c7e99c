import { z } from 'zod';
import type { PullRef } from '../../model/pull-ref.js';
import { isFault } from '../github-error.js';
import { readAnswer } from '../read-answer.js';

// The parts that every request about one pull request shares.

export const PULL_VARIABLES = '$owner: String!, $name: String!, $number: Int!';

/** Wraps a selection on one pull request. */
export function onPull(selection: string): string {
  return `repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${selection} } }`;
}

/** Reads the answer to `onPull`. */
export function readPullAnswer<T extends z.ZodType>(schema: T, answer: unknown): z.output<T> {
  const outer = z.object({ repository: z.object({ pullRequest: z.looseObject({}) }) });
  return readAnswer(schema, readAnswer(outer, answer).repository.pullRequest);
}

export function pullVariables({ repo, number }: PullRef): Record<string, unknown> {
  const [owner, name] = repo.split('/');
  return { owner, name, number };
}

/** A REST path under a repository. Each segment is escaped, so none can change the route. */
export function repoPath(repo: string, ...segments: (string | number)[]): string {
  return `/repos/${[...repo.split('/'), ...segments].map(encodeURIComponent).join('/')}`;
}

/** Null in place of a 404. */
export function unlessMissing<T>(request: Promise<T>): Promise<T | null> {
  return request.catch((error) => {
    if (isFault(error, 'not-found')) return null;
    throw error;
  });
}
