import { describe, expect, it } from 'vitest';
import { gateView } from '../../../src/cli/views/gate.js';
import { gate } from '../../../src/loop/gate/gate.js';
import { contextAt } from '../../support/github/context.js';
import {
  COPILOT,
  COPILOT_FAILED,
  copilotSummary,
  draftReview,
  feedbackAt,
  replyMarker,
  reviewWithThread,
  serve,
  threadState,
  urlOf,
  VIEWER,
} from '../../support/github-live/scenes.js';
import { onStep, PULL_URL, writesTo } from '../../support/github-live/server.js';
import { at, comment, inline, replyTo, review, sha } from '../../support/pull-files.js';

const verdict = (login, state, more) => review(login, '', { state, ...more });
const approval = verdict('reviewer-a', 'APPROVED');
const run = (github, options) => gate(contextAt(github), { pr: PULL_URL, ...options });
const summary = ({ state, blockers }) => [state, ...blockers.map(({ code }) => code)].join(' ');
const judged = async (posts, parts, options) =>
  summary(await run(await serve(posts, parts), options));

const check = (name, conclusion) => ({ name, conclusion });
const running = (name) => ({ name, status: 'IN_PROGRESS' });
const status = (mergeStateStatus, more) => ({ merge: { mergeStateStatus, ...more } });

it('is ready when every condition holds, and writes nothing', async () => {
  const checks = [
    check('a', 'SUCCESS'),
    check('b', 'SKIPPED'),
    check('c', 'NEUTRAL'),
    { context: 'd', state: 'SUCCESS' },
  ];
  const github = await serve([approval], {
    checks,
    merge: { protectedChecks: ['a'], rulesetChecks: ['d'] },
  });
  const { fingerprint } = await feedbackAt(github);
  expect(await run(github, { head: '1111111', fingerprint })).toEqual({
    pr: 'acme/shop#1',
    head_sha: sha(1),
    fingerprint,
    ready: true,
    state: 'ready',
    blockers: [],
    declined: [],
    warnings: [],
  });
  expect(writesTo(github)).toEqual([]);
});

it.each([
  ['ready', 1, ''],
  ['blocked open-feedback', 2, '\n\n| src/pager.ts | The last page is skipped. |'],
])(
  'is %s if a body announces %i findings and one is a resolved thread',
  async (state, count, more) => {
    const finding = 'The cursor is never reset.';
    const body = `${copilotSummary(1)}\n\n<details><summary>Suppressed comments (${count})</summary>\n${more}\n\n**src/pager.ts:12**\n* ${finding}\n\n</details>`;
    const [wrapper, root] = reviewWithThread(COPILOT, body, finding);
    const posts = [
      approval,
      wrapper,
      { ...root, path: 'src/pager.ts', line: 12, original_line: 12 },
    ];
    const review_threads = [threadState(root, { isResolved: true })];
    expect(await judged(posts, { review_threads })).toBe(state);
  },
);

const thread = inline('reviewer-b', 'Hm.');
const refusal = verdict('reviewer-b', 'CHANGES_REQUESTED', { commit_id: sha(9) });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(`job ${index}`));

it.each([
  ['blocked closed', [], { pull: { state: 'closed' }, ...status('UNKNOWN') }],
  ['blocked draft', [], { pull: { draft: true }, ...status('DRAFT') }],
  ['blocked conflict', [], status('DIRTY', { mergeable: 'CONFLICTING' })],
  [
    'blocked unresolved-thread',
    [thread],
    { review_threads: [threadState(thread, { isOutdated: true })] },
  ],
  ['blocked open-feedback', [comment('reviewer-b', 'Why 50?')]],
  ['ready', [comment('outsider', 'Buy now, please!', { minimized: { reason: 'spam' } })]],
  ['ready', [review('reviewer-b', 'Why 50?', { minimized: { reason: null } })]],
  ['ready', [comment('outsider', 'Nice, we need this')]],
  ['blocked open-feedback', [comment('outsider', 'Nice, but it breaks on Windows.')]],
  ['blocked open-feedback', [review(COPILOT, 'Observations in a brand-new layout')]],
  ['blocked pending-review', [draftReview()]],
  ['blocked changes-requested', [refusal, review('reviewer-b', 'Thanks!')]],
  ['blocked changes-requested', [], status('BLOCKED', { reviewDecision: 'CHANGES_REQUESTED' })],
  ['ready', [refusal, verdict('reviewer-b', 'APPROVED', { commit_id: sha(9) })]],
  ['ready', [{ ...refusal, state: 'DISMISSED' }]],
  ['blocked check-failed', [], { checks: [check('a', 'SUCCESS'), check('a', 'TIMED_OUT')] }],
  [
    'blocked check-failed',
    [],
    { checks: [{ context: 'a', state: 'ERROR' }, check('a', 'SUCCESS')] },
  ],
  [
    'blocked check-failed',
    [],
    { checks: [...many(100, (name) => check(name, 'SUCCESS')), check('z', 'FAILURE')] },
  ],
  [
    'ready',
    [],
    {
      checks: [
        { ...check('a', 'SUCCESS'), databaseId: 9 },
        { ...check('a', 'FAILURE'), databaseId: 8 },
      ],
    },
  ],
  [
    'waiting check-pending',
    [],
    { checks: [check('a', 'FAILURE'), running('a')], ...status('BLOCKED') },
  ],
  ['waiting check-pending', [], status('BLOCKED', { protectedChecks: ['a'] })],
  [
    'waiting check-pending',
    [],
    status('BLOCKED', { rulesetChecks: [...many(100, () => 'a'), 'b'] }),
    { ignoreCheck: ['a'] },
  ],
  ['waiting approval-required', [], status('BLOCKED', { reviewDecision: 'REVIEW_REQUIRED' })],
  ['waiting mergeability-pending', [], status('UNKNOWN', { mergeable: 'UNKNOWN' })],
  ['blocked merge-blocked check-pending', [], { checks: [running('a')], ...status('BEHIND') }],
  [
    'ready',
    [],
    { checks: [running('gate')], ...status('BLOCKED', { protectedChecks: ['gate'] }) },
    { ignoreCheck: ['gate'] },
  ],
  ['blocked merge-blocked', [], status('BEHIND'), { ignoreCheck: ['gate'] }],
  ['stale head-moved unresolved-thread', [thread], {}, { head: sha(2) }],
  ['stale feedback-changed', [], {}, { fingerprint: 'f'.repeat(64) }],
])('is %s (%#)', async (expected, posts, parts, options) => {
  expect(await judged([approval, ...posts], parts, options)).toBe(expected);
});

describe('checks', () => {
  const twice = (first, second, conclusion = 'FAILURE') => [
    { ...check('test', conclusion), ...first },
    { ...check('test', 'SUCCESS'), ...second },
  ];
  const inTurn = (first) =>
    twice({ suite: 1, completedAt: at(5), ...first }, { suite: 1, startedAt: at(6) });
  const passed = [check('a', 'SUCCESS')];
  const ownJob = { ignoreCheck: ['gate'] };
  const asAdmin = status('BLOCKED', { protectedChecks: ['a', 'gate'], isAdmin: true });

  it.each([
    ['blocked check-failed', { checks: twice({ workflow: 'Backend' }, { workflow: 'Docs' }) }],
    ['blocked check-failed', { checks: twice({ event: 'push' }) }],
    ['blocked check-failed', { checks: twice({ app: 'circleci' }, { app: 'buildkite' }) }],
    [
      'blocked check-failed',
      { checks: twice({ workflow: null, suite: 1 }, { workflow: null, suite: 2 }) },
    ],
    [
      'waiting check-pending',
      { checks: twice({ ...running('test'), workflow: 'Docs' }, {}, null) },
    ],
    [
      'blocked check-failed',
      { checks: twice({ suite: 1, completedAt: at(5) }, { suite: 1, startedAt: at(1) }) },
    ],
    ['ready', { checks: inTurn({ wasRerun: true }) }],
    ['blocked check-failed', { checks: inTurn() }],
    [
      'blocked check-failed',
      { checks: [...inTurn(), running('gate')], ...status('UNSTABLE') },
      ownJob,
    ],
    ['ready', { checks: [...inTurn(), { ...check('test', 'SUCCESS'), suite: 2 }] }],
    [
      'waiting check-pending',
      { checks: twice({ ...running('test'), suite: 1 }, { suite: 2 }, null) },
    ],
    ['ready', { checks: twice({ suite: 1, completedAt: at(5) }, { suite: 2, startedAt: at(1) }) }],
    ['ready', { checks: twice({ app: 'circleci', suite: 1 }, { app: 'circleci', suite: 2 }) }],
    ['ready', { checks: twice({}, {}, 'CANCELLED'), ...status('UNSTABLE') }],
    [
      'blocked check-failed',
      { checks: [running('gate'), { ...check('gate', 'FAILURE'), workflow: 'Docs' }] },
      { ignoreCheck: ['CI / gate'] },
    ],
    ['waiting check-pending', { checks: passed, ...status('UNSTABLE') }],
    ['waiting check-pending', { checks: passed, ...status('UNSTABLE') }, ownJob],
    ['waiting check-pending', { checks: twice(), ...status('UNSTABLE') }],
    ['ready', { checks: [running('gate')], ...status('UNSTABLE') }, ownJob],
    ['blocked merge-blocked', { checks: [check('gate', 'SUCCESS')], ...status('BLOCKED') }, ownJob],
    ['waiting check-pending', { checks: [running('gate')], ...asAdmin }, ownJob],
    ['waiting check-pending', { checks: [check('gate', 'SUCCESS')], ...asAdmin }],
    ['ready', { checks: [...passed, running('gate')], ...asAdmin }, ownJob],
    ['blocked check-failed', { checks: [check('a', 'FAILURE')], listedCommits: [sha(1), sha(9)] }],
    ['ready', { checks: passed, listedCommits: [sha(9), null] }],
  ])('are %s (%#)', async (expected, parts, options) => {
    expect(await judged([approval], parts, options)).toBe(expected);
  });

  describe.each(['protectedChecks', 'rulesetChecks'])('that %s bind to an app', (rules) => {
    const from = (app, run) => ({ ...run, app });
    it.each([
      ['waiting check-pending', { a: 'circleci' }, [...passed, running('gate')]],
      ['ready', { a: 'circleci' }, [from('circleci', passed[0]), running('gate')]],
      ['waiting check-pending', { gate: 'circleci' }, [...passed, running('gate')]],
      [
        'blocked check-failed',
        { gate: 'circleci' },
        [...passed, running('gate'), from('circleci', check('gate', 'FAILURE'))],
      ],
      [
        'blocked merge-blocked',
        { gate: 'circleci' },
        [...passed, running('gate'), from('circleci', check('gate', 'SUCCESS'))],
      ],
      ['ready', { gate: 'github-actions' }, [...passed, running('gate')]],
    ])('are %s with %j (%#)', async (expected, boundTo, checks) => {
      const merge = status('BLOCKED', { [rules]: ['a', 'gate'], boundTo });
      expect(await judged([approval], { checks, ...merge }, ownJob)).toBe(expected);
    });
  });

  it.each([
    ['blocked merge-blocked', {}, [running('gate')]],
    ['blocked merge-blocked', {}, []],
    ['blocked merge-blocked', { protectedChecks: ['a'] }, [...passed, running('gate')]],
    ['ready', { protectedChecks: ['gate'] }, []],
    ['ready', { requiresWorkflows: true }, [running('gate')]],
  ])(
    'explain a block only if the ignored one is required: %s with %j',
    async (expected, rules, checks) => {
      const parts = { checks, ...status('BLOCKED', rules) };
      expect(await judged([approval], parts, ownJob)).toBe(expected);
    },
  );

  it.each([
    ['waiting check-pending', { status: 'QUEUED' }],
    ['waiting check-pending', { conclusion: 'ACTION_REQUIRED' }],
    ['blocked check-failed', { conclusion: 'STARTUP_FAILURE' }],
    ['ready', { conclusion: 'ACTION_REQUIRED', event: 'pull_request_review' }],
    ['ready', { conclusion: 'ACTION_REQUIRED' }, { conclusion: 'SUCCESS', jobs: 1 }],
    ['ready', { conclusion: 'SKIPPED' }],
  ])('are %s beside a workflow without jobs: %j', async (expected, ...runs) => {
    const workflowRuns = runs.map((one) => ({ name: 'Backend', ...one }));
    const parts = { checks: [running('gate')], workflowRuns, ...status('UNSTABLE') };
    expect(await judged([approval], parts, ownJob)).toBe(expected);
  });

  it.each([
    ['checks', 'ready', { checks: passed, merge: { protectedChecks: ['a'] } }],
    ['checks', 'blocked check-failed', { checks: [check('a', 'FAILURE')] }],
    ['checks', 'waiting check-pending', { checks: [running('gate')] }],
    ['checks', 'waiting check-pending', { checks: passed, ...asAdmin }],
    ['checks', 'blocked merge-blocked', { checks: passed, ...status('BLOCKED') }],
    ['actions', 'ready', { checks: [...passed, running('gate')] }],
    ['actions', 'blocked check-failed', { checks: twice({ workflow: 'Docs' }) }],
  ])('on a token without %s are %s, with the cause (%#)', async (tokenLacks, expected, parts) => {
    const result = await run(await serve([approval], { tokenLacks, ...parts }), ownJob);
    expect(summary(result)).toBe(expected);
    const cause = tokenLacks === 'checks' ? 'fine-grained' : 'cannot see workflows';
    expect(gateView(result).filter((line) => line.includes(cause))).toHaveLength(1);
  });

  it('are told apart by workflow on a server that knows no event', async () => {
    const github = await serve([approval], { checks: twice({ workflow: 'Backend' }) });
    const unknownField = { body: { errors: [{ message: "Field 'event' doesn't exist" }] } };
    onStep(github, 'LiveChecks', (_, __, { body }) =>
      body.query.includes('event') ? unknownField : undefined,
    );
    expect((await run(github)).blockers).toMatchObject([{ message: 'Backend / test: failure.' }]);
  });

  it('need no route for branches, but then a block is not waived', async () => {
    const github = await serve([approval], { checks: passed });
    delete github.routes['GET /repos/:owner/:repo/branches/:name'];
    expect(summary(await run(github))).toBe('ready');
    Object.assign(github.file, asAdmin, { checks: [running('gate')] });
    expect(summary(await run(github, ownJob))).toBe('blocked merge-blocked');
  });
});

describe("the author's own note", () => {
  const note = comment('pr-author', 'TODO: I need to rename the flag in a later PR.');
  const undecided = comment(VIEWER, `Needs a decision.\n\n${replyMarker(note, 'needs-human')}`);

  it('is feedback, and blocks nothing', async () => {
    const github = await serve([approval, note]);
    expect((await feedbackAt(github)).counts.new).toBe(1);
    expect(summary(await run(github))).toBe('ready');
  });

  it.each([
    ['ready', 'pr-author', '\n\n🤖 Generated with [Claude Code](https://example.com)'],
    ['ready', 'copilot-swe-agent[bot]', ''],
    ['blocked open-feedback', 'github-actions[bot]', ''],
  ])('is %s from %s', async (expected, login, signature) => {
    const own = comment(login, `The flag should be renamed.${signature}`);
    expect(await judged([approval, own], { pull: { user: own.user } })).toBe(expected);
  });

  it('blocks as an open thread, or while it waits for a decision', async () => {
    expect(await judged([approval, inline('pr-author', 'Fix this.')])).toContain('unresolved');
    expect(await judged([approval, note, undecided])).toBe('blocked open-feedback');
  });
});

it("lists people's requests that were declined", async () => {
  const roots = ['reviewer-b', 'reviewer-c', 'Copilot'].map((login) => inline(login, 'Use a set.'));
  const answers = ['declined', 'fixed', 'declined'].map((given, index) =>
    replyTo(roots[index], VIEWER, `Order matters.\n\n${replyMarker(roots[index], given)}`),
  );
  const review_threads = roots.map((root) => threadState(root, { isResolved: true }));
  const result = await run(await serve([approval, ...roots, ...answers], { review_threads }));
  expect(result).toMatchObject({
    state: 'ready',
    declined: [
      {
        url: urlOf(roots[0]),
        author: 'reviewer-b',
        verdict: 'declined',
        reply_url: urlOf(answers[0]),
      },
    ],
  });
  expect(gateView(result)).toContain('  reviewer-b (declined): Use a set.');
});

describe('the head', () => {
  const CODEX = 'chatgpt-codex-connector[bot]';
  const codexClean = (commit) =>
    `Codex Review: Didn't find any major issues. Bravo.${commit ? `\n\n**Reviewed commit:** \`${commit}\`` : ''}`;
  const committedLater = {
    commits: [{ sha: sha(1), commit: { message: 'Amend', committer: { date: at(30) } } }],
  };
  const marked = (head) => `Nothing to raise.\n\n<!-- reviewgap:review head=${head} -->`;
  async function isReviewed(posts, parts) {
    return !(await judged(posts, parts)).includes('head-not-reviewed');
  }

  it.each([
    ["a person's comment review", [review('reviewer-a', 'Looks good.')]],
    ["a person's wordless review that opens a thread", reviewWithThread('reviewer-a', '', 'Hm.')],
    ["a bot's clean run", [review(COPILOT, copilotSummary('no'))]],
    ["a bot's findings", reviewWithThread(COPILOT, copilotSummary(1), 'This leaks.')],
    ["Codex's clean comment on it", [comment(CODEX, codexClean('1111111111'))]],
    ['an approval after a force push', [approval], { forcePushes: [at(5)] }],
    ['our marked review', [review(VIEWER, marked(sha(1)))], { pull: { user: { login: VIEWER } } }],
  ])('is reviewed by %s', async (_, posts, parts) => {
    expect(await isReviewed(posts, parts)).toBe(true);
  });

  it.each([
    ['a review of an ancestor', [{ ...approval, commit_id: sha(9) }]],
    ['a dismissed review', [review('reviewer-a', 'Looks good.', { state: 'DISMISSED' })]],
    ["the author's own", [review('pr-author', 'Looks good.')]],
    ["a stranger's approval", [verdict('outsider', 'APPROVED')]],
    ["a stranger's marker", [review('outsider', marked(sha(1)))]],
    [
      "a stranger's copy of a bot's text",
      [review('outsider', `<!-- ccr-overview-v2 -->\n**Findings:** None`)],
    ],
    ['a marker for another commit', [review(VIEWER, marked(sha(9)))]],
    ['the empty review round a reply', [review('reviewer-a', '')]],
    ["a bot's failure", [review(COPILOT, COPILOT_FAILED)]],
    ['a layout that we cannot read', [review(COPILOT, 'Observations in a brand-new layout')]],
    ["an unknown bot's approval", [verdict('auto-approve[bot]', 'APPROVED')]],
    ['an approval older than the commit', [approval], committedLater],
    [
      'an approval older than an unlisted head',
      [approval],
      { ...committedLater, listedCommits: [] },
    ],
    ["a bot's run older than the commit", [review(COPILOT, copilotSummary('no'))], committedLater],
    ['an approval older than a force push', [approval], { forcePushes: [at(5), at(30)] }],
    [
      'an approval older than the last of 101 force pushes',
      [approval],
      { forcePushes: [...Array(100).fill(at(5)), at(30)] },
    ],
    ["Codex's comment on another commit", [comment(CODEX, codexClean('9999999999'))]],
    ["Codex's comment on no commit", [comment(CODEX, codexClean())]],
    ["a person's copy of Codex's comment", [comment('reviewer-a', codexClean('1111111111'))]],
    ["another app's copy of it", [comment('relay[bot]', codexClean('1111111111'))]],
    ["a person's edit of it", [comment(CODEX, codexClean('1111111111'), { editor: 'pr-author' })]],
  ])('is not reviewed by %s', async (_, posts, parts) => {
    expect(await isReviewed(posts, parts)).toBe(false);
  });

  it.each(['LiveChecks', 'LiveMergeState', 'LiveHead'])(
    'is stale if it moves before %s',
    async (step) => {
      const github = await serve([approval]);
      onStep(github, step, () => void Object.assign(github.file.pull.head, { sha: sha(2) }));
      expect(summary(await run(github))).toBe('stale head-moved');
    },
  );
});

describe('it fails closed', () => {
  it.each(['LivePull', 'GET', 'LiveChecks', 'LiveMergeState', 'LiveHead'])(
    'when %s is refused',
    async (step) => {
      const github = await serve([approval]);
      onStep(github, step, () => ({ status: 403, body: { message: 'Resource not accessible' } }));
      // Both the permissions and the base branch are read by GET.
      const failures = step === 'GET' ? 'unreadable unreadable' : 'unreadable';
      expect(summary(await run(github))).toBe(`unknown ${failures}`);
    },
  );

  it.each([
    ['LiveChecks', 'SUCCESS'],
    ['LiveChecks', 'COMPLETED'],
    ['LiveChecks', sha(1)],
    ['LiveMergeState', 'CLEAN'],
    ['LiveMergeState', 'MERGEABLE'],
    ['LivePull', 'APPROVED'],
    ['GET', 'write'],
  ])('when %s has a novelty in place of %s', async (step, known) => {
    const github = await serve([approval], { checks: [check('a', 'SUCCESS')] });
    onStep(github, step, async (answer) =>
      JSON.parse(JSON.stringify(await answer()).replace(known, 'NOVEL')),
    );
    expect(summary(await run(github))).toBe('unknown unreadable');
  });

  it('offline, and on a PR that is not there', async () => {
    expect(summary(await run(undefined))).toBe('unknown unreadable');
    expect(summary(await run(await serve([]), { pr: 'acme/shop#9' }))).toBe('unknown unreadable');
  });
});

describe('--wait', () => {
  async function waitFor(act, wait = '1m') {
    const github = await serve([approval], { checks: [running('a')] });
    onStep(github, 'LivePull', (_, count) => void (count === 2 && act(github.file)));
    return summary(await run(github, { wait }));
  }
  const finish = (conclusion) => (file) =>
    Object.assign(file, { checks: [check('a', conclusion)] });

  it('polls until the wait is over, one way or another', async () => {
    const push = (file) => Object.assign(file.pull.head, { sha: sha(2) });
    const waits = [
      waitFor(finish('SUCCESS')),
      waitFor(finish('FAILURE')),
      waitFor(push),
      waitFor(() => {}, '0.2s'),
    ];
    expect(await Promise.all(waits)).toEqual([
      'ready',
      'blocked check-failed',
      'stale head-moved head-not-reviewed check-pending',
      'waiting check-pending',
    ]);
  });

  it('refuses what is no duration', async () => {
    await expect(run(undefined, { wait: 'soon' })).rejects.toMatchObject({ exitCode: 2 });
  });
});
