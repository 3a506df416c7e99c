import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { TOKEN } from '../../support/github/server.js';
import { git } from '../../support/github-live/git.js';
import { draftReview, idOf, say, urlOf, VIEWER } from '../../support/github-live/scenes.js';
import { onStep, postedTo, stepOf, writesTo } from '../../support/github-live/server.js';
import { watchedPull } from '../../support/github-live/watched.js';
import { comment, inline } from '../../support/pull-files.js';

const asked = comment('reviewer-a', '@reviewgap load more');
const root = inline('reviewer-a', '@reviewgap load more; $(touch pwned)');
const ANSWER = { action: 'answer', message: 'It loads one page.' };
const COMMIT = {
  action: 'commit',
  message: 'Load two pages\n\nOne was too few.',
  write: { 'src/pager.ts': 'load(2);\n' },
};
const PATIENT = { timeout: 60_000 };

const bodies = ({ github }) => postedTo(github).map(({ body }) => body);
const worktrees = ({ clone }) => git(clone, 'worktree', 'list').split('\n').length - 1;

function failingHook(gitDir, name) {
  writeFileSync(join(gitDir, 'hooks', name), '#!/bin/sh\necho "secret log" >&2\nexit 1\n');
  chmodSync(join(gitDir, 'hooks', name), 0o755);
}

/** Acts each time that the agent has run and the watcher looks again, before it writes. */
function afterAgent(pull, act) {
  let seen = 0;
  onStep(pull.github, 'LivePull', () => {
    if (pull.runs().length > seen) act(++seen);
  });
}

it('asks a question, discards its edits, and takes up the answer', async () => {
  const pull = await watchedPull([asked]);
  const { events, isClean } = await pull.pass({
    ...COMMIT,
    action: 'question',
    message: 'How many?',
  });
  const reply_url = urlOf(postedTo(pull.github)[0]);
  expect(events).toEqual([
    { pr: 'acme/shop#1', trigger: idOf(asked), result: 'question', commit: null, reply_url },
  ]);
  expect(bodies(pull)[0]).toMatch(
    new RegExp(
      `How many\\?[^]*\\n<!-- reviewgap:watch trigger=${idOf(asked)} result=question -->$`,
    ),
  );
  expect([isClean, pull.log()]).toEqual([true, ['Load a page']]);
  expect((await pull.pass(ANSWER)).events).toEqual([]);

  say(pull.github, 'outsider', 'All of them.');
  say(pull.github, 'reviewer-a', 'Two.');
  expect((await pull.pass(COMMIT)).results).toEqual(['commit']);
  const { request, conversation } = pull.runs()[1].input;
  expect(request.text).toBe('Two.');
  expect(conversation.map(({ author, trusted }) => `${author} ${trusted}`)).toEqual([
    'reviewer-a true',
    `${VIEWER} true`,
    'outsider false',
    'reviewer-a true',
  ]);
});

it('pushes one new commit, with hooks off, and leaves the clone as it was', async () => {
  const pull = await watchedPull([root]);
  const before = pull.head();
  for (const name of ['pre-commit', 'pre-push', 'post-checkout'])
    failingHook(join(pull.clone, '.git'), name);
  const refs = () => git(pull.clone, 'for-each-ref', 'refs/heads', 'refs/remotes');
  const refsBefore = refs();
  const amend = [
    '-c',
    'user.name=a',
    '-c',
    'user.email=a@example.com',
    'commit',
    '-a',
    '--amend',
    '--no-verify',
    '-m',
    'x',
  ];
  const write = { ...COMMIT.write, 'new.ts': '', 'agent.log': 'ignored' };
  const { events } = await pull.pass({ ...COMMIT, write, git: [amend] });

  expect(events).toMatchObject([{ result: 'commit', commit: pull.head() }]);
  expect(git(pull.remote, 'log', '-1', '--format=%P%n%B', 'paging')).toBe(
    `${before}\nLoad two pages\n\nOne was too few.\n\nReviewgap-Trigger: ${idOf(root)}`,
  );
  expect(git(pull.remote, 'diff', '--name-only', before, 'paging')).toBe('new.ts\nsrc/pager.ts');
  expect(postedTo(pull.github)).toMatchObject([
    { in_reply_to_id: root.id, body: expect.stringContaining(pull.head()) },
  ]);
  expect(writesTo(pull.github)).toEqual(['POST']);

  const [{ input, env, cwd }] = pull.runs();
  expect(input).toEqual({
    pr: 'acme/shop#1',
    head_sha: before,
    request: {
      id: idOf(root),
      author: 'reviewer-a',
      text: root.body,
      path: 'src/pager.ts',
      line: 10,
    },
    conversation: [{ author: 'reviewer-a', trusted: true, text: root.body }],
  });
  expect(env).not.toContain('GH_TOKEN');
  expect([existsSync(cwd), worktrees(pull), refs()]).toEqual([false, 0, refsBefore]);
});

it('deletes nothing that a sparse clone leaves out', async () => {
  const pull = await watchedPull([asked]);
  git(pull.clone, 'sparse-checkout', 'set', 'docs');
  await pull.pass({ ...COMMIT, write: { 'lib/new.ts': '' } });
  expect(git(pull.remote, 'diff', '--name-status', 'main', 'paging')).toBe('A\tlib/new.ts');
});

it("ignores a stranger's mention without a word", async () => {
  const pull = await watchedPull([
    comment('outsider', asked.body, { author_association: 'MEMBER' }),
  ]);
  expect(await pull.pass(COMMIT)).toMatchObject({ events: [], isClean: true });
  expect([pull.runs(), writesTo(pull.github), pull.log()]).toEqual([[], [], ['Load a page']]);
});

describe('when the head moves', () => {
  it('starts again from it', async () => {
    const pull = await watchedPull([asked]);
    afterAgent(pull, (run) => run === 1 && pull.push('Tidy up'));
    expect((await pull.pass(COMMIT)).results).toEqual(['commit']);
    expect(pull.log()).toEqual(['Load two pages', 'Tidy up', 'Load a page']);
    expect(pull.runs()[1].input.head_sha).toBe(git(pull.remote, 'rev-parse', 'paging^'));
  });

  it('gives up the second time', async () => {
    const pull = await watchedPull([asked]);
    afterAgent(pull, (run) => pull.push(`Push ${run}`));
    expect((await pull.pass(COMMIT)).results).toEqual(['failed']);
    expect(pull.log()).toEqual(['Push 2', 'Push 1', 'Load a page']);
  });

  it('does not bring back a commit that was dropped', async () => {
    const pull = await watchedPull([asked]);
    pull.push('Regretted');
    afterAgent(
      pull,
      (run) => run === 1 && git(pull.remote, 'update-ref', 'refs/heads/paging', 'main'),
    );
    await pull.pass(COMMIT);
    expect(pull.log()).toEqual(['Load two pages', 'Load a page']);
  });
});

it('only replies after being killed between the push and the reply', async () => {
  const pull = await watchedPull([asked]);
  const first = pull.start({ ...COMMIT, message: 'Load two pages\n\n--- a/pager.ts' }, '--once');
  onStep(pull.github, 'POST', async () => {
    first.child.kill('SIGKILL');
    await first.done;
    return 'drop';
  });
  expect((await first.done).signal).toBe('SIGKILL');
  expect([pull.log().length, bodies(pull)]).toEqual([2, []]);

  pull.github.fault = undefined;
  const second = await pull.start(COMMIT, '--once').done;
  expect([second.code, second.json()]).toMatchObject([
    0,
    { result: 'commit', commit: pull.head() },
  ]);
  expect([pull.runs().length, pull.log().length, bodies(pull).length]).toEqual([1, 2, 1]);
});

describe('a failure gets one short reply and no retry', () => {
  it.each([
    ['a crash', { exit: 1, log: 'secret log' }, /stopped with an error/],
    ['nonsense', { print: 'secret log' }, /no answer/],
    ['no change', { ...COMMIT, write: {} }, /changed no file/],
    ['a workflow', { ...COMMIT, write: { '.github/workflows/ci.yml': '' } }, /workflows/],
    ['the default branch', COMMIT, /default branch/, { branch: 'main' }],
    ['a timeout', { hang: true }, /did not finish/, { config: { timeout: 0.2 } }],
    ['a refused push', COMMIT, /refused/, {}, ({ remote }) => failingHook(remote, 'pre-receive')],
    [
      'a locked fork',
      COMMIT,
      /no maintainer/,
      { fork: 'contributor/shop', config: { forks: true } },
    ],
  ])('%s', async (_, plan, message, parts, prepare) => {
    const pull = await watchedPull([asked], parts);
    prepare?.(pull);
    expect(await pull.pass(plan)).toMatchObject({ results: ['failed'], isClean: false });
    expect(await pull.pass(COMMIT)).toMatchObject({ results: [], isClean: true });
    expect(bodies(pull)).toEqual([expect.stringMatching(message)]);
    expect(bodies(pull)[0]).not.toContain('secret log');
    expect([pull.log(), worktrees(pull)]).toEqual([['Load a page'], 0]);
  });

  it('but an agent that cannot be started uses up no request', async () => {
    const pull = await watchedPull([asked]);
    await expect(pull.pass({}, { command: ['./no-such-agent'] })).rejects.toMatchObject({
      exitCode: 2,
    });
    expect(writesTo(pull.github)).toEqual([]);
  });
});

describe("on a fork's pull request", () => {
  const fork = 'contributor/shop';
  it('says once that it does not run', async () => {
    const pull = await watchedPull([asked, root], { fork });
    await pull.pass(COMMIT);
    await pull.pass(COMMIT);
    expect([pull.runs(), bodies(pull)]).toEqual([[], [expect.stringContaining('forks')]]);
  });

  it('pushes to the fork if allowed to', async () => {
    const pull = await watchedPull([asked], {
      fork,
      config: { forks: true },
      pull: { maintainer_can_modify: true },
    });
    git(pull.clone, 'remote', 'set-url', 'origin', join(pull.clone, 'not the fork'));
    expect((await pull.pass(COMMIT)).events).toMatchObject([{ commit: pull.head() }]);
  });
});

describe('it writes nothing', () => {
  it('beside a draft review, and does not run the agent', async () => {
    const pull = await watchedPull([asked, draftReview()]);
    expect(await pull.pass(COMMIT)).toMatchObject({
      isClean: false,
      said: expect.stringContaining('unsubmitted'),
    });
    expect([pull.runs(), writesTo(pull.github)]).toEqual([[], []]);
  });

  const answered = `So.\n\n<!-- reviewgap:watch trigger=${idOf(asked)} result=answer -->`;
  it.each([
    ['answered', (github) => say(github, 'maintainer', answered)],
    [
      'edited',
      ({ file }) => Object.assign(file.issue_comments[0], { body: '@reviewgap load less' }),
    ],
    ['deleted', ({ file }) => file.issue_comments.pop()],
    ['closed', ({ file }) => Object.assign(file.pull, { state: 'closed' })],
  ])('if the request was %s while the agent ran', async (_, act) => {
    const pull = await watchedPull([asked]);
    afterAgent(pull, () => act(pull.github));
    await pull.pass(COMMIT);
    expect([pull.runs().length, pull.log(), writesTo(pull.github)]).toEqual([
      1,
      ['Load a page'],
      [],
    ]);
  });

  it('from a clone of another repository', async () => {
    const pull = await watchedPull([asked]);
    git(pull.clone, 'remote', 'set-url', 'origin', 'https://github.com/acme/other.git');
    await expect(pull.pass(COMMIT)).rejects.toThrow(/No remote/);
  });
});

it.each([[asked], [root]])('withdraws the later of two racing replies (%#)', async (post) => {
  const pull = await watchedPull([post]);
  let rival = null;
  onStep(pull.github, 'POST', (_answer, _count, { body }) => {
    rival = say(pull.github, VIEWER, body.body, post === root && root);
  });
  expect((await pull.pass(ANSWER)).events).toMatchObject([{ reply_url: urlOf(rival) }]);
  expect([writesTo(pull.github), bodies(pull)]).toEqual([['POST', 'DELETE'], []]);
});

it("hides a token in the agent's message, and reads the last line of its output", async () => {
  const pull = await watchedPull([root]);
  await pull.pass({
    print: `Thinking…\n${JSON.stringify({ action: 'answer', message: `It is ${TOKEN}.` })}\n`,
  });
  expect(bodies(pull)[0]).toMatch(/^It is \[hidden\]\./);
});

it('polls with ETags, outlasts errors, and runs the agent once however often the reply fails', async () => {
  const pull = await watchedPull([]);
  const { github } = pull;
  const statuses = [];
  onStep(github, 'GET', async (answer, _count, { path }) => {
    if (!path.endsWith('/pulls')) return undefined;
    const reply = statuses.length === 1 ? { status: 403 } : await answer();
    statuses.push(reply.status ?? 200);
    return reply;
  });
  onStep(github, 'POST', (_, count) => (count < 3 ? { status: 403 } : undefined));
  const stopping = new AbortController();
  const watching = pull.pass(ANSWER, { once: false, interval: '0.02', signal: stopping.signal });
  await vi.waitFor(() => expect(statuses.length).toBeGreaterThan(5), PATIENT);
  expect(statuses.slice(0, 5)).toEqual([200, 403, 304, 304, 304]);
  expect(
    github.requests.slice(0, 7).filter((request) => stepOf(request) === 'LivePull'),
  ).toHaveLength(2);

  say(github, 'reviewer-a', asked.body);
  await vi.waitFor(() => expect(bodies(pull)).toHaveLength(1), PATIENT);
  stopping.abort();
  expect([(await watching).isClean, pull.runs().length]).toEqual([true, 1]);
});

it('admits one watcher, and on SIGTERM stops the agent, cleans up and exits 0', async () => {
  const pull = await watchedPull([asked]);
  const { child, done } = pull.start({ hang: true });
  await vi.waitFor(() => expect(pull.runs()).toHaveLength(1), PATIENT);
  await expect(pull.pass(ANSWER)).rejects.toMatchObject({ code: 'already-watching' });
  child.kill('SIGTERM');
  expect((await done).code).toBe(0);
  const [{ cwd, helper }] = pull.runs();
  expect([existsSync(cwd), worktrees(pull), writesTo(pull.github)]).toEqual([false, 0, []]);
  // Where nothing reaps orphans, a dead process lingers as a zombie.
  const state = spawnSync('ps', ['-o', 'stat=', '-p', helper], { encoding: 'utf8' }).stdout;
  expect(state.trim()).toMatch(/^(?:Z.*)?$/);
});

it("clears away a killed watcher's worktree, and none of the user's", async () => {
  const pull = await watchedPull([asked]);
  const own = join(pull.clone, '..', 'reviewgap-watch-notes');
  git(pull.clone, 'worktree', 'add', '--detach', own);
  const { child, done } = pull.start({ hang: true });
  await vi.waitFor(() => expect(pull.runs()).toHaveLength(1), PATIENT);
  const [{ cwd, helper }] = pull.runs();
  child.kill('SIGKILL');
  await done;
  process.kill(helper);
  expect(existsSync(cwd)).toBe(true);

  expect((await pull.pass(ANSWER)).results).toEqual(['answer']);
  expect([existsSync(cwd), existsSync(own), worktrees(pull)]).toEqual([false, true, 1]);
});
