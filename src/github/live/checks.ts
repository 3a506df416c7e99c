import { z } from 'zod';
import type { PullRef } from '../../model/pull-ref.js';
import { allPages, PAGE_INFO, pageOf } from '../batched/lists.js';
import type { GitHub } from '../client.js';
import { GitHubError } from '../github-error.js';
import { onPull, PULL_VARIABLES, pullVariables, readPullAnswer } from './requests.js';

export interface Check {
  name: string;
  /** A check run and a commit status of one name are two checks, and both must pass. */
  kind: 'run' | 'status';
  outcome: 'passed' | 'failed' | 'pending';
  /** GitHub's word for it, such as `timed_out`. */
  state: string;
  url: string | null;
  /** Rises with each attempt at a check. */
  order: number;
}

const OUTCOMES: Record<Check['outcome'], string[]> = {
  passed: ['SUCCESS', 'NEUTRAL', 'SKIPPED'],
  failed: [
    'FAILURE',
    'ERROR',
    'CANCELLED',
    'TIMED_OUT',
    'ACTION_REQUIRED',
    'STARTUP_FAILURE',
    'STALE',
  ],
  pending: ['QUEUED', 'IN_PROGRESS', 'PENDING', 'REQUESTED', 'WAITING', 'EXPECTED'],
};

const QUERY = `query LiveChecks(${PULL_VARIABLES}, $after: String) {
  ${onPull(`commits(last: 1) { nodes { commit { oid statusCheckRollup {
    contexts(first: 100, after: $after) { ${PAGE_INFO} nodes {
      __typename
      ... on CheckRun { databaseId name status conclusion detailsUrl }
      ... on StatusContext { context state createdAt targetUrl }
    } }
  } } } }`)}
}`;

const checkNode = z.discriminatedUnion('__typename', [
  z.object({
    __typename: z.literal('CheckRun'),
    databaseId: z.number(),
    name: z.string(),
    status: z.string(),
    conclusion: z.string().nullable(),
    detailsUrl: z.string().nullable(),
  }),
  z.object({
    __typename: z.literal('StatusContext'),
    context: z.string(),
    state: z.string(),
    createdAt: z.string(),
    targetUrl: z.string().nullable(),
  }),
]);
const commit = z.object({
  oid: z.string(),
  statusCheckRollup: z.object({ contexts: pageOf(checkNode) }).nullable(),
});
const checksNode = z.object({ commits: z.object({ nodes: z.tuple([z.object({ commit })]) }) });
const NO_CHECKS = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };

/** Every check run and commit status of `head`, earlier attempts too. Null if it is not the head. */
export async function readChecks(
  github: GitHub,
  ref: PullRef,
  head: string,
): Promise<Check[] | null> {
  let isHead = true;
  async function pageAfter(after: string | null) {
    const answer = await github.query(QUERY, { ...pullVariables(ref), after });
    const { oid, statusCheckRollup } = readPullAnswer(checksNode, answer).commits.nodes[0].commit;
    isHead &&= oid === head;
    return statusCheckRollup?.contexts ?? NO_CHECKS;
  }
  const nodes = await allPages(pageAfter);
  return isHead ? nodes.map(checkOf) : null;
}

function checkOf(node: z.output<typeof checkNode>): Check {
  if (node.__typename === 'StatusContext') {
    const { context: name, targetUrl: url, createdAt } = node;
    return {
      name,
      kind: 'status',
      ...stateOf(name, node.state),
      url,
      order: Date.parse(createdAt),
    };
  }
  const { name, status, conclusion, detailsUrl: url, databaseId: order } = node;
  const state = status === 'COMPLETED' ? (conclusion ?? status) : status;
  return { name, kind: 'run', ...stateOf(name, state), url, order };
}

function stateOf(name: string, state: string): Pick<Check, 'outcome' | 'state'> {
  const outcomes = Object.keys(OUTCOMES) as Check['outcome'][];
  const outcome = outcomes.find((candidate) => OUTCOMES[candidate].includes(state));
  if (!outcome)
    throw new GitHubError('rejected', `The check "${name}" is ${state}, which is unknown here.`);
  return { outcome, state: state.toLowerCase() };
}
