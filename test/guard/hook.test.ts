import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../../src/util/package-files.js';
import { runCli } from '../support/cli.js';
import { scratchDir } from '../support/scratch.js';

function checkout() {
  const cwd = scratchDir();
  const git = (...args) => execFileSync('git', args, { cwd });
  git('init', '--quiet');
  git('remote', 'add', 'origin', 'git@github.com:ours/app.git');
  git('remote', 'add', 'vendor', 'https://github.com/theirs/lib');
  return cwd;
}

function guard(command, { env, ...call } = {}) {
  const input = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
  return runCli(['guard'], { input: JSON.stringify({ ...input, ...call }), env });
}

const SILENT = { code: 0, stdout: '', stderr: '' };

it("denies by the remotes of the call's folder, and says what to do instead", async () => {
  const result = await guard('git push vendor main', { cwd: checkout() });
  expect(result.code).toBe(0);
  expect(result.json()).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringMatching(/^\[cross-owner\] .*GH_WRITE_GUARD_ALLOW/),
    },
  });
});

it.each(['git -C ../lib push origin fix', 'cd ../lib && git push origin fix'])(
  "reads the remotes of another checkout for '%s'",
  async (command) => {
    const dir = scratchDir();
    for (const [name, repo] of [
      ['app', 'ours/app'],
      ['lib', 'theirs/lib'],
    ]) {
      execFileSync('git', ['init', '--quiet', name], { cwd: dir });
      execFileSync('git', ['-C', name, 'remote', 'add', 'origin', `https://github.com/${repo}`], {
        cwd: dir,
      });
    }
    expect((await guard(command, { cwd: join(dir, 'app') })).stdout).toContain('[cross-owner]');
  },
);

it.each(['Monitor', 'PowerShell'])('judges a command of the %s tool', async (tool_name) => {
  expect((await guard('git push --force', { tool_name })).stdout).toContain('[force]');
});

it('on Windows, does not look for git in the checkout', () => {
  const script = `Object.defineProperty(process, 'platform', { value: 'win32' });
    process.argv = ['node', 'reviewgap', 'guard'];
    require(${JSON.stringify(packagePath('bin/reviewgap.cjs'))});
    console.log(process.env.NoDefaultCurrentDirectoryInExePath);`;
  const input = '{"hook_event_name":"Stop"}';
  expect(execFileSync(process.execPath, ['-e', script], { input, encoding: 'utf8' })).toBe('1\n');
});

it('takes the grant from its own environment', async () => {
  const env = { GH_WRITE_GUARD_ALLOW: 'theirs/lib' };
  expect(await guard('git push vendor main', { cwd: checkout(), env })).toMatchObject(SILENT);
});

it('passes in silence, and runs nothing', async () => {
  const cwd = checkout();
  expect(await guard('git push "$(touch ran)"', { cwd })).toMatchObject(SILENT);
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

it.each([
  { tool_name: 'Edit' },
  { tool_name: 'Monitor', tool_input: {} },
  { hook_event_name: 'PostToolUse' },
])('passes %j', async (call) => {
  expect(await guard('git push -f', call)).toMatchObject(SILENT);
});

it.each([
  ['', /empty/],
  ['{"hook', /JSON/],
  ['null', /hook_event_name/],
  ['{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{}}', /tool_input\.command/],
])('blocks on the input %j', async (input, cause) => {
  const result = await runCli(['guard'], { input });
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
});

it('blocks a command past the size limit', async () => {
  const result = await guard(`echo ${'x'.repeat(1_000_000)}`);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('1,000,000') });
});

it('judges a long command, and blocks one that would outlast the hook', async () => {
  const long = await guard(`gh pr comment 5 --body '${'word '.repeat(10_000)}' >/dev/null`);
  expect(long.stdout).toContain('[hidden-result]');
  const wide = `A='true;'; ${'A=$A$A; '.repeat(17)}${'eval "$A"; '.repeat(10_000)}git push -f`;
  expect(await guard(wide)).toMatchObject({ code: 2, stderr: expect.stringMatching(/timed out/) });
  const endless = await guard(`A='eval "$A"; eval "$A"'; eval "$A"; git push -f`);
  expect(endless).toMatchObject({ code: 2, stderr: expect.stringMatching(/nests shells/) });
});
