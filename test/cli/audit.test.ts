import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compareByTags, partsOf, person, runText, sticky } from '../support/audit-cases.js';
import { FIRST_AUDIT, urlOf, workspaceWith } from '../support/audit-workspace.js';
import { runCli } from '../support/cli.js';
import { startGitHub } from '../support/github/server.js';
import { startModel } from '../support/model-server.js';
import { pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const gap = person('Please release the lock {lock} on the error path.\u001b[2J\nWrote nothing');
const posts = [sticky([runText(1, { Low: 'The heading is misspelt.' })]), gap];

describe('reviewgap audit', () => {
  it('gathers a bare URL, explains itself, and prints the file under --json', async () => {
    const github = await startGitHub({ pulls: [pullFile(partsOf(posts))] });
    const dir = scratchDir();
    const url = 'https://github.com/Acme/Shop/pull/1/files';
    const audit = (...more) => runCli(['audit', url, '--dir', dir, ...more], { env: github.env });

    const { code, stdout } = await audit();
    expect(code).toBe(0);
    expect(stdout).toMatch(/^1 gap \(1 missed\) and 0 matched/m);
    expect(stdout).toMatch(/Why: .+ \(confidence \d\.\d\d\)/);
    expect(stdout).toContain(urlOf(gap));
    expect(stdout).not.toContain('\u001b');
    expect(stdout.match(/^Wrote .*/gm)).toEqual([`Wrote ${join(dir, FIRST_AUDIT)}`]);
    expect((await audit('--json')).stdout).toBe(readFileSync(join(dir, FIRST_AUDIT), 'utf8'));
  });

  it('audits an open PR, and says that it is open', async () => {
    const pull = { state: 'open', closed_at: null, merged_at: null };
    const github = await startGitHub({ pulls: [pullFile(partsOf(posts, { pull }))] });
    const args = ['audit', 'acme/shop#1', '--dir', scratchDir(), '--json'];
    const audit = (await runCli(args, { env: github.env })).json();
    expect(audit).toMatchObject({ closed_at: null, notes: ['The pull request is still open.'] });
  });

  it('goes from a packet through answers and a correction to eval', async () => {
    const workspace = await workspaceWith([posts]);
    const run = (...args) => runCli([...args, '--offline'], { cwd: workspace.dir });
    const { packet, evidence } = (await run('audit', 'acme/shop#1', '--packet')).json();
    workspace.write({ 'answers.json': { packet, ...compareByTags(evidence) } });
    const answered = await run('audit', 'acme/shop#1', '--answers', 'answers.json');
    expect(answered.stdout).toContain('Judge: agent.');

    expect((await run('correct', '--uncertain')).stdout).toContain(`0.80  gap  ${urlOf(gap)}`);
    const corrected = await run('correct', urlOf(gap), '--no-finding');
    expect(corrected.stdout).toContain('now: Inconclusive (silent-approval)');
    workspace.write({ 'cases.jsonl': (await run('correct', '--export')).stdout });
    expect((await run('eval', 'cases.jsonl')).stdout).toMatch(
      /precision +0\.00 \(0\.00 to 0\.97\) +0 of 1/,
    );
    expect((await run('eval', 'cases.jsonl', '--json')).json()).toMatchObject({
      judge: { name: 'local' },
      metrics: { finding: { cases: 1 } },
      cases: [{ predicted: true }],
    });
  });

  it("exits 1 when the model's call fails, and 0 with clean JSON when it does not", async () => {
    const model = await startModel({ fault: () => ({ status: 404 }) });
    const { dir } = await workspaceWith([posts]);
    const env = { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: model.url };
    const flags = ['--judge', 'llm', '--model', 'unheard-of', '--api-url', model.url, '--json'];
    const audit = () => runCli(['audit', 'acme/shop#1', ...flags], { cwd: dir, env });
    const failed = await audit();
    expect([failed.code, failed.json().error.code]).toEqual([1, 'judge-failed']);
    model.fault = undefined;
    expect((await audit()).json().judge).toMatchObject({ name: 'llm', model: 'unheard-of' });
  });

  it.each([
    [['audit', 'acme/shop'], /is not a pull request/],
    [['audit', 'acme/shop#1', '--judge', 'llm'], /--offline forbids/],
    [['audit', 'acme/shop#1', '--retro'], /goes with --packet/],
    [['correct', urlOf(gap), '--gap', '--no-finding'], /cannot be used with/],
    [['correct'], /Give one of/],
    [['eval', 'cases.jsonl', '--max-calls', '0'], /whole number/],
  ])('exits 2 on %j', async (args, message) => {
    const { code, stderr } = await runCli([...args, '--offline'], { cwd: scratchDir() });
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});
