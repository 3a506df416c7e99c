// What Actions knows of a commit's workflows, and the list of its checks does not show.
import { z } from 'zod';
import type { GitHub } from '../client.js';
import { optional } from '../optional-fields.js';
import { readAnswer } from '../read-answer.js';
import { repoPath, unlessMissing } from './requests.js';

/** A run of a workflow that has no job, and so no check. */
export interface UnstartedRun {
  workflow: string;
  /** GitHub's word for why, such as `QUEUED` or `STARTUP_FAILURE`. */
  state: string;
  url: string;
}

/** The selection on a commit that `unstartedRuns` reads. */
export const WORKFLOW_RUNS = optional(`checkSuites(last: 100) { nodes {
  status conclusion checkRuns(first: 1) { totalCount } workflowRun { event url workflow { name } }
} }`);

const suite = z.object({
  status: z.string(),
  conclusion: z.string().nullable(),
  checkRuns: z.object({ totalCount: z.int() }),
  workflowRun: z
    .object({ event: z.string(), url: z.string(), workflow: z.object({ name: z.string() }) })
    .nullable(),
});
const suites = z.object({ checkSuites: z.object({ nodes: z.array(suite) }).nullish() });

/** A run that a comment or a review set off may wait for approval for ever, and tests no commit. */
const TESTING_EVENTS = ['pull_request', 'pull_request_target', 'push'];
const NEVER_STARTED = ['ACTION_REQUIRED', 'STARTUP_FAILURE'];

/** Of each workflow's latest run, those that are queued, wait for approval or could not start. */
export function unstartedRuns(commit: unknown): UnstartedRun[] {
  const runs = (readAnswer(suites, commit).checkSuites?.nodes ?? []).flatMap(
    ({ workflowRun, ...rest }) => (workflowRun ? { ...workflowRun, ...rest } : []),
  );
  const latest = new Map(runs.map((run) => [`${run.event} ${run.workflow.name}`, run]));
  return [...latest.values()]
    .filter(({ event, checkRuns }) => TESTING_EVENTS.includes(event) && checkRuns.totalCount === 0)
    .flatMap(({ workflow, status, conclusion, url }) => {
      const state =
        status === 'COMPLETED' ? NEVER_STARTED.find((one) => one === conclusion) : status;
      return state ? { workflow: workflow.name, state, url } : [];
    });
}

/** The jobs of a run's latest attempt. A job has the id of its check run. */
export async function latestJobIds(github: GitHub, repo: string, run: number): Promise<number[]> {
  const route = `GET ${repoPath(repo, 'actions', 'runs', run, 'jobs')}`;
  const query = { filter: 'latest', per_page: 100 };
  const jobs = await unlessMissing(github.octokit.paginate(route, query));
  return readAnswer(z.array(z.object({ id: z.number() })), jobs ?? []).map(({ id }) => id);
}
