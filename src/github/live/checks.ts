import { z } from 'zod';
import { allPages, literal, PAGE_INFO, pageOf } from '../batched/lists.js';
import type { GitHub } from '../client.js';
import { GitHubError, isFault } from '../github-error.js';
import { optional } from '../optional-fields.js';
import { readAnswer } from '../read-answer.js';
import { queryHeadCommit } from './head-commit.js';
import type { LivePull } from './live-pull.js';

export type CheckOutcome = 'passed' | 'failed' | 'pending';

/** One attempt at a check run, or one commit status. */
export interface HeadCheck {
  name: string;
  workflow: string | null;
  /** The same for every attempt at one check, and different for another check of the same name. */
  key: string;
  outcome: CheckOutcome;
  /** GitHub's word for it, such as `timed_out`. */
  state: string;
  url: string | null;
  /** Rises with each attempt. */
  order: number;
  /** The id of its check suite: in Actions, of one run of the workflow. Null if unknown. */
  suite: number | null;
  started_at: string | null;
  completed_at: string | null;
}

/** The checks of the head, in as much detail as the token may see. */
export type HeadChecks =
  | { detail: 'full' | 'no-workflows'; checks: HeadCheck[] }
  /** GitHub's one result for all of them. It is null if there is no check. */
  | { detail: 'combined'; outcome: CheckOutcome | null };

export const CHECK_PERMISSIONS =
  'A fine-grained token cannot list the checks of a private repository, though a classic token can. ' +
  'In Actions, the job needs `checks: read`, `statuses: read` and `actions: read`.';

const OUTCOMES: Record<CheckOutcome, string[]> = {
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

const TIMES = ['startedAt', 'completedAt'].map(optional).join('');
const SUITE = `checkSuite { ${optional('databaseId')} app { slug }
  workflowRun { ${optional('event')} workflow { name ${optional('databaseId')} } } }`;

const checkSuite = z.object({
  databaseId: z.number().nullish(),
  app: z.object({ slug: z.string() }).nullable(),
  workflowRun: z
    .object({
      event: z.string().optional(),
      workflow: z.object({ databaseId: z.number().nullish(), name: z.string() }),
    })
    .nullable(),
});
const checkNode = z.discriminatedUnion('__typename', [
  z.object({
    __typename: z.literal('CheckRun'),
    databaseId: z.number(),
    name: z.string(),
    status: z.string(),
    conclusion: z.string().nullable(),
    detailsUrl: z.string().nullable(),
    startedAt: z.string().nullish(),
    completedAt: z.string().nullish(),
    checkSuite: checkSuite.optional(),
  }),
  z.object({
    __typename: z.literal('StatusContext'),
    context: z.string(),
    state: z.string(),
    createdAt: z.string(),
    targetUrl: z.string().nullable(),
  }),
]);
const listedChecks = z.object({
  statusCheckRollup: z.object({ contexts: pageOf(checkNode) }).nullable(),
});
const combinedChecks = z.object({ statusCheckRollup: z.object({ state: z.string() }).nullable() });
const NO_CHECKS = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };

/** Asks for less each time that the token is refused: first no workflows, then no list at all. */
export async function readChecks(github: GitHub, pull: LivePull): Promise<HeadChecks> {
  async function list(detail: 'full' | 'no-workflows', suite: string): Promise<HeadChecks> {
    return { detail, checks: await listChecks(github, pull, suite) };
  }
  return list('full', SUITE)
    .catch(ifForbidden(() => list('no-workflows', '')))
    .catch(ifForbidden(() => readCombined(github, pull)));
}

function ifForbidden<T>(instead: () => Promise<T>): (error: unknown) => Promise<T> {
  return (error) => (isFault(error, 'forbidden') ? instead() : Promise.reject(error));
}

async function listChecks(github: GitHub, pull: LivePull, suite: string): Promise<HeadCheck[]> {
  const nodes = await allPages(async (after) => {
    const fields = `statusCheckRollup {
      contexts(first: 100, after: ${literal(after)}) { ${PAGE_INFO} nodes {
        __typename
        ... on CheckRun { databaseId name status conclusion detailsUrl ${TIMES} ${suite} }
        ... on StatusContext { context state createdAt targetUrl }
      } }
    }`;
    const answer = await queryHeadCommit(github, pull, 'LiveChecks', fields);
    return readAnswer(listedChecks, answer).statusCheckRollup?.contexts ?? NO_CHECKS;
  });
  return nodes.map(checkOf);
}

async function readCombined(github: GitHub, pull: LivePull): Promise<HeadChecks> {
  try {
    const answer = await queryHeadCommit(github, pull, 'LiveChecks', 'statusCheckRollup { state }');
    const rollup = readAnswer(combinedChecks, answer).statusCheckRollup;
    return { detail: 'combined', outcome: rollup && outcomeOf(rollup.state) };
  } catch (error) {
    if (!isFault(error, 'forbidden')) throw error;
    throw new GitHubError('forbidden', `The checks cannot be read. ${error.message}`, {
      hint: CHECK_PERMISSIONS,
    });
  }
}

function checkOf(node: z.output<typeof checkNode>): HeadCheck {
  if (node.__typename === 'StatusContext') {
    return {
      name: node.context,
      workflow: null,
      key: JSON.stringify(['status', node.context]),
      outcome: outcomeOf(node.state),
      state: node.state.toLowerCase(),
      url: node.targetUrl,
      order: Date.parse(node.createdAt),
      suite: null,
      started_at: null,
      completed_at: null,
    };
  }
  const { name, status, conclusion, databaseId, checkSuite: suite } = node;
  const state = status === 'COMPLETED' ? (conclusion ?? status) : status;
  return {
    name,
    workflow: suite?.workflowRun?.workflow.name ?? null,
    // Where we cannot see who ran it, no other run may replace it.
    key: JSON.stringify(['run', name, suite ? runnerOf(suite) : databaseId]),
    outcome: outcomeOf(state),
    state: state.toLowerCase(),
    url: node.detailsUrl,
    order: databaseId,
    suite: suite?.databaseId ?? null,
    started_at: node.startedAt ?? null,
    completed_at: node.completedAt ?? null,
  };
}

/** The app, and in Actions the workflow and its event. Failing those, the check suite stands in. */
function runnerOf({ app, workflowRun, databaseId }: z.output<typeof checkSuite>): unknown[] {
  const isNamed = workflowRun !== null || (app !== null && app.slug !== 'github-actions');
  return [app, isNamed ? workflowRun : databaseId];
}

function outcomeOf(state: string): CheckOutcome {
  const outcomes = Object.keys(OUTCOMES) as CheckOutcome[];
  const outcome = outcomes.find((candidate) => OUTCOMES[candidate].includes(state));
  if (outcome) return outcome;
  throw new GitHubError('rejected', `A check has the state ${state}, which we do not know.`, {
    hint: 'Run it again. If that does not help, upgrade reviewgap.',
  });
}
