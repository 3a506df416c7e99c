import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { runSupervised, withoutGitHubToken } from '../../src/util/run-supervised.js';
import { scratchDir } from '../support/scratch.js';

const node = (script, { args = [], ...more } = {}) =>
  runSupervised({
    command: [process.execPath, '-e', script, ...args],
    cwd: scratchDir(),
    env: {},
    timeoutMs: 60_000,
    ...more,
  });

it('passes input and arguments as they are, and no token', async () => {
  const script = `console.log(JSON.stringify([process.argv[1], fs.readFileSync(0, 'utf8'), process.env.GH_TOKEN, process.env.KEPT]))`;
  const env = { GH_TOKEN: 'secret', KEPT: 'yes' };
  const ending = await node(script, { args: ['$(echo hi) *'], input: 'packet', env });
  expect(ending).toMatchObject({ exitCode: 0, failure: null });
  expect(JSON.parse(ending.stdout)).toEqual(['$(echo hi) *', 'packet', null, 'yes']);
});

it('drops copies of the token under other names', () => {
  const env = {
    github_token: 'an-enterprise-token',
    INPUT_TOKEN: 'an-enterprise-token',
    REMOTE: `https://x:ghp_${'a'.repeat(36)}@example.invalid`,
    MODEL_KEY: 'kept',
  };
  expect(withoutGitHubToken(env)).toEqual({ MODEL_KEY: 'kept' });
});

it.each([
  ['console.error("why"); process.exit(3)', {}, { failure: 'exited with code 3', stderr: 'why' }],
  ['process.kill(process.pid, "SIGKILL")', {}, { failure: 'was killed by SIGKILL' }],
  ['setInterval(() => {}, 1000)', { timeoutMs: 100 }, { failure: 'did not finish in 1s' }],
])('says how `%s` ended', async (script, options, ending) => {
  expect(await node(script, options)).toMatchObject(ending);
});

it('throws if the program is missing', async () => {
  const call = {
    command: ['no-such-program'],
    cwd: scratchDir(),
    env: { PATH: '' },
    timeoutMs: 9000,
  };
  await expect(runSupervised(call)).rejects.toMatchObject({
    code: 'cannot-start',
    message: 'Cannot start no-such-program: it was not found.',
  });
});

const leaveChild = (detached) => `
  const child = child_process.spawn(process.execPath, ['-e', 'setTimeout(() => {}, 200000)'], { stdio: 'inherit', detached: ${detached} });
  console.log(child.pid);
  child.unref();`;

it.runIf(process.platform === 'linux')('ends what the program left running', async () => {
  const stat = join('/proc', (await node(leaveChild(false))).stdout, 'stat');
  const isRunning = () => existsSync(stat) && !readFileSync(stat, 'utf8').includes(') Z ');
  await vi.waitFor(() => expect(isRunning()).toBe(false), 10_000);
});

it('does not wait for a daemon that holds its pipes', async () => {
  const ending = await node(leaveChild(true));
  process.kill(Number(ending.stdout));
  expect(ending.failure).toBeNull();
});
