import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeText } from '../../files/write-text.js';
import type { PullRecord } from '../../model/pull-record.js';
import { type Arms, citedBy, readArms } from '../../replay/arms.js';
import { authorsDescription } from '../../replay/cases.js';
import { type Checkout, openCheckout } from '../../replay/checkout.js';
import { chooseReviewer, type ReviewerChoice } from '../../replay/reviewers/choose-reviewer.js';
import type { Reviewer } from '../../replay/reviewers/reviewer.js';
import {
  fetchCommits,
  findRevision,
  type Revision,
  type RevisionProblem,
} from '../../replay/revision.js';
import { openRunCache, type RunCache } from '../../replay/run-cache.js';
import type { Run } from '../../replay/runs.js';
import { groupBy } from '../../util/collections.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { withPulls } from '../stored-pulls.js';
import { type CaseOptions, findCases, type LocatedCase } from './find-cases.js';

export interface PlanOptions extends CaseOptions, ReviewerChoice {
  checkout?: string | undefined;
  /** The files under test. */
  with?: string[] | undefined;
  against?: string | undefined;
  repeats?: number | undefined;
  /** False makes every run again. */
  cache?: boolean | undefined;
  /** The PR's description is shown unless this is false. */
  description?: boolean | undefined;
}

/** The cases at one commit of one PR, and the runs that test them all. */
export interface PlannedTrial {
  pull: PullRecord;
  revision: Revision;
  cases: LocatedCase[];
  control: Run[];
  candidate: Run[];
}

export type LeftOutReason = 'cited' | 'on-file-under-test';
export type UnavailableReason = RevisionProblem | 'commit-unknown';

export interface ReplayPlan {
  checkout: Checkout;
  arms: Arms;
  against: string;
  repeats: number;
  /** `--list` needs none. */
  reviewer: Reviewer | undefined;
  cache: RunCache | undefined;
  cases: LocatedCase[];
  leftOut: Map<LocatedCase, LeftOutReason>;
  unavailable: Map<LocatedCase, UnavailableReason>;
  /** Oldest base first, which is the cheapest order to prepare them in. */
  trials: PlannedTrial[];
  /** The runs that the cache does not hold. */
  newRuns: Run[];
}

const MOST_REPEATS = 20;

/** Works out what a replay would run. It may fetch commits, but starts no reviewer. */
export async function planReplay(context: Context, options: PlanOptions): Promise<ReplayPlan> {
  const { against = 'HEAD', repeats = 1 } = options;
  if (options.against !== undefined && !options.with)
    throw new UsageError('--against goes with --with.');
  if (repeats > MOST_REPEATS) throw new UsageError(`--repeats is at most ${MOST_REPEATS}.`);
  const folder = join(context.workspace.paths.data, 'replay');
  const checkout = await openCheckout(context, options.checkout ?? '.', join(folder, 'objects'));
  // The workspace is usually committed, and this folder holds git objects and whole reviews.
  writeText(join(folder, '.gitignore'), '*\n');
  const arms = await readArms(checkout, context.cwd, options.with ?? [], against);
  const paths = arms.candidate.map(({ path }) => path);
  const reviewer = chooseReviewer(context, options, { root: checkout.root, paths });
  const cases = await withPulls(context, (stored) => findCases(context, stored, checkout, options));

  const leftOut = leaveOut(cases, arms);
  const { located, unavailable } = await locate(
    checkout,
    cases.filter((each) => !leftOut.has(each)),
  );

  if (unavailable.size > 0 && existsSync(checkout.shallowFile)) {
    context.reporter.warn(
      'This is a shallow clone. `git fetch --unshallow` may make more cases available.',
    );
  }

  const trials = located.map((trial): PlannedTrial => {
    const body = options.description === false ? '' : authorsDescription(trial.pull);
    const runsWith = (files: Run['files']): Run[] =>
      Array.from({ length: repeats }, (_, at) => ({
        pull: { ...trial.pull, body },
        revision: trial.revision,
        files,
        repeat: at + 1,
      }));
    return {
      ...trial,
      control: arms.control ? runsWith(arms.control) : [],
      candidate: runsWith(arms.candidate),
    };
  });
  const cache = reviewer && openRunCache(join(folder, 'runs'), reviewer);
  const newRuns = trials
    .flatMap(runsOf)
    .filter((run) => options.cache === false || !cache?.get(run));
  return {
    checkout,
    arms,
    against,
    repeats,
    reviewer,
    cache,
    cases,
    leftOut,
    unavailable,
    trials,
    newRuns,
  };
}

export function runsOf({ control, candidate }: PlannedTrial): Run[] {
  return [...control, ...candidate];
}

function leaveOut(cases: LocatedCase[], arms: Arms): ReplayPlan['leftOut'] {
  const isCited = citedBy(arms);
  const leftOut: ReplayPlan['leftOut'] = new Map();
  for (const each of cases) {
    if (isCited(each.pull)) leftOut.set(each, 'cited');
    else if (arms.candidate.some(({ path }) => path === each.finding?.path)) {
      leftOut.set(each, 'on-file-under-test');
    }
  }
  return leftOut;
}

/** Finds each case's code, and groups the cases that share it. */
async function locate(checkout: Checkout, cases: LocatedCase[]) {
  for (const [repo, own] of groupBy(cases, ({ pull }) => pull.repo)) {
    await fetchCommits(
      checkout,
      repo,
      own.flatMap(({ pull, commit }) => (commit ? [commit, pull.base_sha ?? commit] : [])),
    );
  }
  const located: Omit<PlannedTrial, 'control' | 'candidate'>[] = [];
  const unavailable: ReplayPlan['unavailable'] = new Map();
  for (const own of groupBy(cases, ({ pr, commit }) => `${pr}@${commit}`).values()) {
    const [{ pull, commit }] = own as [LocatedCase];
    const revision = commit ? await findRevision(checkout, pull, commit) : 'commit-unknown';
    if (typeof revision === 'string') for (const each of own) unavailable.set(each, revision);
    else located.push({ pull, revision, cases: own });
  }
  located.sort((a, b) => a.revision.baseTime - b.revision.baseTime);
  return { located, unavailable };
}
