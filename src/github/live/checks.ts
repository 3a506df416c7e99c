import { z } from 'zod';
import { groupBy, unique } from '../../util/collections.js';
import { allPages, literal, PAGE_INFO, pageOf } from '../batched/lists.js';
import type { GitHub } from '../client.js';
import { GitHubError, isFault } from '../github-error.js';
import { optional } from '../optional-fields.js';
import { readAnswer } from '../read-answer.js';
import { queryHeadCommit } from './head-commit.js';
import type { LivePull } from './live-pull.js';
import { latestJobIds, type UnstartedRun, unstartedRuns, WORKFLOW_RUNS } from './workflow-runs.js';

export type CheckOutcome = 'passed' | 'failed' | 'pending';

/** A check run or a commit status. */
export interface HeadCheck {
  name: string;
  workflow: string | null;
  /** The id of the app that ran it. GitHub does not tell that of a commit status. */
  app: number | null;
  outcome: CheckOutcome;
  /** GitHub's word for it, such as `timed_out`. */
  state: string;
  url: string | null;
  /** A later attempt at the same check has taken its place. */
  isReplaced: boolean;
}

/** The checks of the head, in as much detail as the token may see. */
export type HeadChecks =
  | { detail: 'full' | 'no-workflows'; checks: HeadCheck[]; unstarted: UnstartedRun[] }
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
const SUITE = `checkSuite { ${optional('databaseId')} app { slug ${optional('appId: databaseId')} }
  workflowRun {
    ${optional('event')} ${optional('runId: databaseId')} workflow { name ${optional('databaseId')} }
  } }`;

const checkSuite = z.object({
  databaseId: z.number().nullish(),
  app: z.object({ slug: z.string(), appId: z.number().nullish() }).nullable(),
  workflowRun: z
    .object({
      event: z.string().optional(),
      runId: z.number().nullish(),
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

type CheckNode = z.output<typeof checkNode>;
type CheckRun = Extract<CheckNode, { __typename: 'CheckRun' }>;

/** Asks for less each time that the token is refused: first no workflows, then no list at all. */
export async function readChecks(github: GitHub, pull: LivePull): Promise<HeadChecks> {
  return listChecks(github, pull, 'full')
    .catch(ifForbidden(() => listChecks(github, pull, 'no-workflows')))
    .catch(ifForbidden(() => readCombined(github, pull)));
}

function ifForbidden<T>(instead: () => Promise<T>): (error: unknown) => Promise<T> {
  return (error) => (isFault(error, 'forbidden') ? instead() : Promise.reject(error));
}

async function listChecks(
  github: GitHub,
  pull: LivePull,
  detail: 'full' | 'no-workflows',
): Promise<HeadChecks> {
  const [suite, workflowRuns] = detail === 'full' ? [SUITE, WORKFLOW_RUNS] : ['', ''];
  let unstarted: UnstartedRun[] = [];
  const nodes = await allPages(async (after) => {
    const fields = `${workflowRuns} statusCheckRollup {
      contexts(first: 100, after: ${literal(after)}) { ${PAGE_INFO} nodes {
        __typename
        ... on CheckRun { databaseId name status conclusion detailsUrl ${TIMES} ${suite} }
        ... on StatusContext { context state createdAt targetUrl }
      } }
    }`;
    const answer = await queryHeadCommit(github, pull, 'LiveChecks', fields);
    unstarted = unstartedRuns(answer);
    return readAnswer(listedChecks, answer).statusCheckRollup?.contexts ?? NO_CHECKS;
  });
  const replaced = await replacedAmong(nodes, (run) => latestJobIds(github, pull.repo, run));
  const checks = nodes.map((node) => ({ ...checkOf(node), isReplaced: replaced.has(node) }));
  return { detail, checks, unstarted };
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

function checkOf(node: CheckNode): Omit<HeadCheck, 'isReplaced'> {
  const state = stateOf(node);
  const result = { outcome: outcomeOf(state), state: state.toLowerCase() };
  if (node.__typename === 'StatusContext') {
    return { name: node.context, workflow: null, app: null, url: node.targetUrl, ...result };
  }
  const { app, workflowRun } = node.checkSuite ?? {};
  const workflow = workflowRun?.workflow.name ?? null;
  return { name: node.name, workflow, app: app?.appId ?? null, url: node.detailsUrl, ...result };
}

function stateOf(node: CheckNode): string {
  if (node.__typename === 'StatusContext') return node.state;
  return node.status === 'COMPLETED' ? (node.conclusion ?? node.status) : node.status;
}

/**
 * GitHub lists every attempt at a check. Two jobs of one name that ran in turn look just like a job
 * and its re-run, so before a failure is set aside, Actions is asked which jobs are its latest.
 */
async function replacedAmong(
  nodes: CheckNode[],
  latestJobsOf: (run: number) => Promise<number[]>,
): Promise<Set<CheckNode>> {
  const oldestFirst = nodes.toSorted((a, b) => orderOf(a) - orderOf(b));
  const checks = [...groupBy(oldestFirst, (node) => JSON.stringify(identityOf(node))).values()];
  const replaced = checks.flatMap((attempts) =>
    attempts.flatMap((node, index) => {
      const by = attempts.slice(index + 1).filter((later) => mayReplace(later, node));
      const isInOneRun = by.every((later) => runOf(later) === runOf(node));
      const isDoubtful = isInOneRun && outcomeOf(stateOf(node)) === 'failed';
      return by.length > 0 ? { node, runToAsk: isDoubtful ? runOf(node) : undefined } : [];
    }),
  );
  const runs = unique(replaced.flatMap(({ runToAsk }) => runToAsk ?? []));
  const latest = new Set((await Promise.all(runs.map(latestJobsOf))).flat());
  const isLatestJob = (node: CheckNode): boolean => isRun(node) && latest.has(node.databaseId);
  return new Set(
    replaced.flatMap(({ node, runToAsk }) => (runToAsk && isLatestJob(node) ? [] : node)),
  );
}

function isRun(node: CheckNode): node is CheckRun {
  return node.__typename === 'CheckRun';
}

function orderOf(node: CheckNode): number {
  return isRun(node) ? node.databaseId : Date.parse(node.createdAt);
}

/** The id of its workflow's run, in Actions. */
function runOf(node: CheckNode): number | undefined {
  return (isRun(node) && node.checkSuite?.workflowRun?.runId) || undefined;
}

/** The same for every attempt at one check: its name and app, and in Actions its workflow and event. */
function identityOf(node: CheckNode): unknown[] {
  if (!isRun(node)) return [node.context];
  // Where we cannot see who ran it, no other run may replace it.
  if (!node.checkSuite) return [node.name, node.databaseId];
  const { app, workflowRun, databaseId } = node.checkSuite;
  const isNamed = workflowRun !== null || (app !== null && app.slug !== 'github-actions');
  const runner = isNamed ? [workflowRun?.workflow, workflowRun?.event] : databaseId;
  return [node.name, app?.slug, runner];
}

/** The jobs of a matrix may share one name. A re-run starts only after the run that it replaces. */
function mayReplace(later: CheckNode, earlier: CheckNode): boolean {
  if (!isRun(later) || !isRun(earlier)) return true;
  const suite = earlier.checkSuite?.databaseId;
  const isSameSuite = suite != null && suite === later.checkSuite?.databaseId;
  // Other apps abandon runs, but a job of Actions always comes to an end.
  if (earlier.status !== 'COMPLETED') return !isSameSuite && runOf(earlier) === undefined;
  const { completedAt } = earlier;
  return !(isSameSuite && completedAt && later.startedAt && later.startedAt < completedAt);
}

function outcomeOf(state: string): CheckOutcome {
  const outcomes = Object.keys(OUTCOMES) as CheckOutcome[];
  const outcome = outcomes.find((candidate) => OUTCOMES[candidate].includes(state));
  if (outcome) return outcome;
  throw new GitHubError('rejected', `A check has the state ${state}, which we do not know.`, {
    hint: 'Run it again. If that does not help, upgrade reviewgap.',
  });
}
