import { z } from 'zod';
import { GitHubError } from '../github-error.js';
import { readAnswer } from '../read-answer.js';
import type { Ask, FieldRequest } from './batcher.js';

/** A paged list of a GraphQL object: how to ask for it, and what each item must be. */
export interface List<Item> {
  parent: 'PullRequest' | 'PullRequestReviewThread';
  name: string;
  filter?: string;
  fields(light: boolean): string;
  page: z.ZodType<Page<Item>>;
}

export interface Page<Item> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: Item[];
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
const parent = z.object({ list: z.unknown() });

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ pageInfo, nodes: z.array(item) });
}

export function pageSize(light: boolean): number {
  return light ? 20 : 100;
}

/** A GraphQL literal. Its strings are written as JSON's are. */
export const literal: (value: string | number | null) => string = JSON.stringify;

export function selectList(
  list: List<unknown>,
  light: boolean,
  first = pageSize(light),
  after: string | null = null,
): string {
  const filters = [`first: ${first}`, after && `after: ${literal(after)}`, list.filter].filter(
    Boolean,
  );
  return `${list.name}(${filters.join(', ')}) { ${PAGE_INFO} nodes { ${list.fields(light)} } }`;
}

/** The cursor of the page after this one, or undefined at the end. */
export function nextCursor({ pageInfo }: Page<unknown>, asked: string | null): string | undefined {
  if (!pageInfo.hasNextPage) return undefined;
  if (pageInfo.endCursor !== null && pageInfo.endCursor !== asked) return pageInfo.endCursor;
  throw new GitHubError('rejected', 'GitHub says that a list goes on, but not where.');
}

/** The items of `first`, if that page is at hand, and of every page after it. */
export async function allPages<Item>(
  pageAfter: (cursor: string | null) => Promise<Page<Item>>,
  first?: Page<Item>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null | undefined = null;
  while (cursor !== undefined) {
    const page: Page<Item> = cursor === null && first ? first : await pageAfter(cursor);
    items.push(...page.nodes);
    cursor = nextCursor(page, cursor);
  }
  return items;
}

/** Every item of a list of the object `id`. */
export function readToEnd<Item>(
  ask: Ask,
  id: string,
  list: List<Item>,
  first?: Page<Item>,
): Promise<Item[]> {
  return allPages(async (after) => {
    const question: FieldRequest = ({ light }) => ({
      field: `node(id: ${literal(id)}) { ... on ${list.parent} { list: ${selectList(list, light, pageSize(light), after)} } }`,
    });
    const answer = await ask(question, { isFollowUp: true });
    return readAnswer(list.page, readAnswer(parent, answer).list);
  }, first);
}
