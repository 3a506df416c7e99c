import fc from 'fast-check';
import { expect, it } from 'vitest';
import { gate } from '../../../src/loop/gate/gate.js';
import { contextAt } from '../../support/github/context.js';
import {
  COPILOT,
  COPILOT_FAILED,
  copilotSummary,
  draftReview,
  pullWith,
  threadState,
} from '../../support/github-live/scenes.js';
import { PULL_URL, startLiveGitHub } from '../../support/github-live/server.js';
import { at, comment, inline, review, sha } from '../../support/pull-files.js';

// Most draws are harmless, so that many pull requests are ready or one step short of it.
const mostly = (usual, ...others) =>
  fc.oneof(
    { weight: 9, arbitrary: fc.constant(usual) },
    { weight: 1, arbitrary: fc.constantFrom(...others) },
  );

const NAMES = ['test', 'gate'];
const PASSING = ['SUCCESS', 'SKIPPED'];
const BODIES = { clean: copilotSummary('no'), failed: COPILOT_FAILED, unparsed: 'A new layout' };

const checks = fc.array(
  fc.record({
    name: fc.constantFrom(...NAMES),
    workflow: fc.constantFrom('Backend', 'Docs'),
    event: mostly('pull_request', 'push'),
    conclusion: fc.constantFrom(...PASSING, ...PASSING, 'FAILURE', 'CANCELLED', null),
  }),
  { maxLength: 3 },
);
const reviews = fc.array(
  fc.record({
    login: fc.constantFrom('mira', 'mira', 'noor', 'outsider', 'pr-author', COPILOT),
    state: fc.constantFrom(...Array(5).fill('APPROVED'), 'CHANGES_REQUESTED', 'DISMISSED'),
    run: mostly('clean', 'failed', 'unparsed'),
    commit: mostly(sha(1), sha(9)),
  }),
  { minLength: 1, maxLength: 3 },
);
const situations = fc.record({
  checks,
  reviews,
  // Reviews are submitted at minutes 10, 11 and 12.
  committedAt: mostly(0, 11, 30),
  forcePushedAt: mostly(1, 11, 30),
  status: fc.constantFrom(...Array(5).fill('CLEAN'), 'UNSTABLE', 'UNSTABLE', 'BLOCKED', 'BLOCKED'),
  ignored: fc.constantFrom([], ['gate']),
  required: mostly([], ['test'], NAMES),
  isAdmin: fc.boolean(),
  tokenLacks: mostly(undefined, 'checks', 'actions'),
  trouble: mostly(
    null,
    ...['closed', 'draft', 'thread', 'request', 'own draft', 'CONFLICTING', 'REVIEW_REQUIRED'],
    ...['BEHIND', 'DIRTY', 'UNKNOWN'],
  ),
});

function pullFor({ trouble, ...given }) {
  const thread = inline('noor', 'This leaks.');
  const posts = given.reviews.map(({ login, state, run, commit: commit_id }) =>
    login === COPILOT
      ? review(login, BODIES[run], { commit_id })
      : review(login, '', { state, commit_id }),
  );
  const more = { request: comment('noor', 'Please add a test.'), 'own draft': draftReview() };
  return pullWith([...posts, thread, more[trouble] ?? []].flat(), {
    pull: { draft: trouble === 'draft', state: trouble === 'closed' ? 'closed' : 'open' },
    review_threads: [threadState(thread, { isResolved: trouble !== 'thread' })],
    commits: [{ sha: sha(1), commit: { message: '', committer: { date: at(given.committedAt) } } }],
    forcePushes: [at(given.forcePushedAt)],
    checks: given.checks.map((run) => ({
      ...run,
      status: run.conclusion ? 'COMPLETED' : 'QUEUED',
    })),
    tokenLacks: given.tokenLacks,
    merge: {
      mergeable: trouble === 'CONFLICTING' ? trouble : 'MERGEABLE',
      mergeStateStatus: ['BEHIND', 'DIRTY', 'UNKNOWN'].includes(trouble) ? trouble : given.status,
      reviewDecision: trouble === 'REVIEW_REQUIRED' ? trouble : null,
      protectedChecks: given.required,
      isAdmin: given.isAdmin,
    },
  });
}

/** The manual's conditions, worked out from the situation alone. */
function conditionsOf({ checks, reviews, ignored, required, status, ...given }) {
  const isLastOf = (list, keys) => (entry, index) =>
    !list.slice(index + 1).some((later) => keys.every((key) => later[key] === entry[key]));
  const passes = ({ conclusion }) => PASSING.includes(conclusion);
  const isIgnored = ({ name }) => ignored.includes(name);
  const isReported = (name) => ignored.includes(name) || checks.some((run) => run.name === name);
  const people = reviews.filter(({ login }) => login !== COPILOT);
  const counts = ({ login, state, run }) =>
    login === COPILOT ? run === 'clean' : ['mira', 'noor'].includes(login) && state !== 'DISMISSED';
  const headSince = Math.max(given.committedAt, given.forcePushedAt);
  return {
    noTrouble: given.trouble === null,
    headReviewed: reviews.some(
      (each, index) => counts(each) && each.commit === sha(1) && 10 + index >= headSince,
    ),
    noChangesRequested: people
      .filter(isLastOf(people, ['login']))
      .every(({ state }) => state !== 'CHANGES_REQUESTED'),
    allRead: !reviews.some(({ login, run }) => login === COPILOT && run === 'unparsed'),
    checksPass: checks
      .filter(isLastOf(checks, ['name', 'workflow', 'event']))
      .every((run) => passes(run) || isIgnored(run)),
    // A token that cannot list the checks has GitHub's word for it that the required ones passed.
    requiredReported:
      required.every(isReported) || (given.tokenLacks === 'checks' && status === 'CLEAN'),
    unstableExplained:
      status !== 'UNSTABLE' ||
      checks.some((run) => run.conclusion === 'CANCELLED' || (isIgnored(run) && !passes(run))),
    blockExplained: status !== 'BLOCKED' || ignored.some((name) => required.includes(name)),
  };
}

it('says ready only if every condition holds', async () => {
  const github = await startLiveGitHub();
  const context = contextAt(github);
  const states = [];
  const property = fc.asyncProperty(situations, async (situation) => {
    github.pulls = [pullFor(situation)];
    const { ready, state } = await gate(context, { pr: PULL_URL, ignoreCheck: situation.ignored });
    const unmet = Object.entries(conditionsOf(situation)).filter(([, holds]) => !holds);
    states.push(state);
    if (ready) expect(unmet).toEqual([]);
  });
  await fc.assert(property, { seed: 12, numRuns: 250 });
  // A gate that is never ready would pass the property.
  expect(states.filter((state) => state === 'ready').length).toBeGreaterThan(30);
  expect(new Set(states)).toEqual(new Set(['ready', 'blocked', 'waiting']));
}, 120_000);
