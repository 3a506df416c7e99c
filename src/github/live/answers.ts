import { z } from 'zod';
import type { PullRef } from '../../model/pull-ref.js';
import { GitHubError } from '../github-error.js';

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
export const PULL_VARIABLES = '$owner: String!, $name: String!, $number: Int!';

export interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function pageOf<T extends z.ZodType>(node: T) {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
  return z.object({ nodes: z.array(node), pageInfo });
}

/** The nodes of `first` and of every page after it. */
export async function allPages<T>(
  first: Page<T>,
  pageAfter: (cursor: string) => Promise<Page<T>>,
): Promise<T[]> {
  const nodes = [...first.nodes];
  const cursors = new Set<string>();
  for (let { pageInfo } = first; pageInfo.hasNextPage; ) {
    const cursor = pageInfo.endCursor;
    if (cursor === null || cursors.has(cursor)) throw unexpected('a list has no next page');
    cursors.add(cursor);
    const page = await pageAfter(cursor);
    nodes.push(...page.nodes);
    pageInfo = page.pageInfo;
  }
  return nodes;
}

/** A missing part or an unknown value is a failure: read as "nothing", it would pass for ready. */
export function readAnswer<T extends z.ZodType>(schema: T, answer: unknown): z.output<T> {
  const result = schema.safeParse(answer, { reportInput: true });
  if (result.success) return result.data;
  const { path = [], input } = result.error.issues[0] ?? {};
  const value = JSON.stringify(input)?.slice(0, 80) ?? 'missing';
  throw unexpected(`${z.core.toDotPath(path) || 'the answer'} is ${value}`);
}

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

export function unexpected(problem: string): GitHubError {
  return new GitHubError('rejected', `GitHub's answer was not understood: ${problem}.`, {
    hint: 'Run it again. If that does not help, upgrade reviewgap.',
  });
}
