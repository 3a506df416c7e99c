import { z } from 'zod';
import type { TrackingIssue } from '../model/tracking-issue.js';
import { chunks } from '../util/collections.js';
import { literal, PAGE_INFO } from './batched/lists.js';
import type { GitHub } from './client.js';
import { GitHubError } from './github-error.js';

/** One top-level field of a query. Several share a request. */
interface IssueQuery {
  repo: string;
  /** Its text, for the page after a cursor. */
  field(after: string | null): string;
  /** Whether the issues so far are all that is wanted, though there are more. */
  isEnough?(issues: TrackingIssue[]): boolean;
}

interface IssueAnswer {
  query: IssueQuery;
  issues: TrackingIssue[];
  /** Why `issues` may not be all. */
  error: GitHubError | null;
}

const FIELDS_PER_REQUEST = 20;
const MOST_PAGES = 50;
const BODY_KEPT = 2000;
const BRIEF = 'number url title state createdAt closedAt';
const LABELS = 'labels(first: 20) { nodes { name } }';
const FULL = `${BRIEF} body ${LABELS}`;
const NEWEST_FIRST = 'orderBy: { field: CREATED_AT, direction: DESC }';

const issueNode = z.object({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  state: z.enum(['OPEN', 'CLOSED']),
  createdAt: z.string(),
  closedAt: z.string().nullable(),
  body: z.string().default(''),
  labels: z.object({ nodes: z.array(z.object({ name: z.string() })) }).nullish(),
});
const connection = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(issueNode),
});
const page = z.union([
  connection,
  z.object({ issues: connection }).transform(({ issues }) => issues),
  z.object({ issue: issueNode }).transform(({ issue }) => ({ nodes: [issue], pageInfo: null })),
]);

export function labelledIssues(repo: string, label: string): IssueQuery {
  const filter = `labels: [${literal(label)}]`;
  return {
    repo,
    field: (after) =>
      inRepo(repo, `issues(${filter}, ${paging(after)}) { ${PAGE_INFO} nodes { ${FULL} } }`),
  };
}

export function oneIssue(repo: string, number: number): IssueQuery {
  return { repo, field: () => inRepo(repo, `issue(number: ${number}) { ${FULL} }`) };
}

/** Oldest first, so that a search that stops at GitHub's cap can go on from its last result. */
export function issuesTitled(repo: string, word: string, since: string): IssueQuery {
  const terms = literal(
    `repo:${repo} is:issue ${word} in:title created:>=${since} sort:created-asc`,
  );
  const selection = `{ ${PAGE_INFO} nodes { ... on Issue { ${BRIEF} } } }`;
  return {
    repo,
    field: (after) => `search(type: ISSUE, query: ${terms}, ${paging(after)}) ${selection}`,
  };
}

export function issuesSince(repo: string, since: string): IssueQuery {
  return {
    repo,
    field: (after) =>
      inRepo(repo, `issues(${NEWEST_FIRST}, ${paging(after)}) { ${PAGE_INFO} nodes { ${BRIEF} } }`),
    isEnough: (issues) => issues.some(({ created_at }) => created_at < since),
  };
}

/** Without their bodies, which would make a request for twenty repositories too heavy. */
export function latestIssues(repo: string, count: number): IssueQuery {
  const selection = `{ ${PAGE_INFO} nodes { ${BRIEF} ${LABELS} } }`;
  return {
    repo,
    field: (after) => inRepo(repo, `issues(${NEWEST_FIRST}, ${paging(after)}) ${selection}`),
    isEnough: (issues) => issues.length >= count,
  };
}

/** Reads every page of every query. One that fails does not spoil the others. */
export async function askForIssues(github: GitHub, queries: IssueQuery[]): Promise<IssueAnswer[]> {
  const answers = queries.map((query): IssueAnswer => ({ query, issues: [], error: null }));
  let open = answers.map((answer): PageRequest => ({ answer, after: null }));
  for (let pages = 0; open.length > 0 && pages < MOST_PAGES; pages++) {
    const next: PageRequest[] = [];
    for (const batch of chunks(open, FIELDS_PER_REQUEST))
      next.push(...(await readPages(github, batch)));
    open = next;
  }
  for (const { answer } of open) {
    answer.error = new GitHubError(
      'too-heavy',
      `There are more than ${MOST_PAGES * 100} issues to read.`,
    );
  }
  return answers;
}

interface PageRequest {
  answer: IssueAnswer;
  after: string | null;
}

/** Adds a page to each answer, and returns those that have more. */
async function readPages(github: GitHub, batch: PageRequest[]): Promise<PageRequest[]> {
  const fields = batch.map(({ answer, after }, at) => `q${at}: ${answer.query.field(after)}`);
  const { data, errors } = await github.tryQuery(`query TrackingIssues { ${fields.join(' ')} }`, {
    canShrink: false,
  });
  return batch.flatMap(({ answer }, at) => {
    const failure = errors.find(({ field }) => field === `q${at}`);
    const content = page.safeParse(data?.[`q${at}`]).data;
    if (failure || !content) {
      answer.error =
        (failure ?? errors[0])?.error ??
        new GitHubError('unavailable', 'GitHub left part of its answer out.');
      return [];
    }
    const issues = content.nodes.map((node) => issueFrom(answer.query.repo, node));
    answer.issues.push(...issues);
    const hasMore = content.pageInfo?.hasNextPage && !answer.query.isEnough?.(answer.issues);
    return hasMore ? [{ answer, after: content.pageInfo?.endCursor ?? null }] : [];
  });
}

function issueFrom(repo: string, node: z.output<typeof issueNode>): TrackingIssue {
  const isOpen = node.state === 'OPEN';
  return {
    repo,
    number: node.number,
    url: node.url,
    title: node.title,
    body: node.body.slice(0, BODY_KEPT),
    state: isOpen ? 'open' : 'closed',
    labels: node.labels?.nodes.map(({ name }) => name) ?? [],
    created_at: node.createdAt,
    closed_at: isOpen ? null : node.closedAt,
  };
}

function inRepo(repo: string, selection: string): string {
  const [owner = '', name = ''] = repo.split('/');
  return `repository(owner: ${literal(owner)}, name: ${literal(name)}) { ${selection} }`;
}

function paging(after: string | null): string {
  return `first: 100, after: ${literal(after)}`;
}
