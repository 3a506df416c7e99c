import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { importedWorkspace, reviewedPulls } from '../support/reviewed-pulls.js';

/** A judge that finds nothing in any comment. */
const SCEPTIC = `
const { packet, evidence } = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
const finding = { answer: 'no', confidence: 0.9, reason: 'It asks for nothing.' };
const comments = evidence.comments.map(({ id }) => ({ id, finding }));
console.log(JSON.stringify({ packet, comments, shared: [] }));`;

it('verifies with a program, goes on after a cap, and leads with the result', async () => {
  const { dir, cli } = await importedWorkspace(reviewedPulls(40), { 'judge.cjs': SCEPTIC });
  const verify = (...more) =>
    runCli([
      ...['report', '--dir', dir, '--offline', '--verify', '50', ...more],
      ...['--judge', 'command', '--', process.execPath, join(dir, 'judge.cjs')],
    ]);
  const capped = await verify('--max-calls', '5', '--json');
  expect(capped).toMatchObject({ code: 1, stderr: expect.stringMatching(/Could not verify.*cap/) });
  expect(capped.json().verified).toMatchObject({ prs: 5, of: 40, unjudged: 15, too_few: true });

  const whole = await verify('--max-calls', '15');
  expect(whole).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/the uncorrected 0\.50 per PR.*\n\n0 gaps per PR, verified/),
  });
  const stored = await cli(
    'report',
    '--no-audit',
    '--verify',
    '50',
    '--judge',
    'command',
    '--json',
  );
  expect(stored.json().verified).toMatchObject({
    judge: 'command',
    prs: 20,
    agreement: { value: 0 },
  });

  // A plain report is another file, so it cannot replace the one that was paid for.
  const { files } = (await cli('report', '--json')).json();
  expect(existsSync(files.markdown)).toBe(true);
  expect(readFileSync(stored.json().files.markdown, 'utf8')).toContain('gaps per PR, verified');
});

it("lists a coding agent's sample, and reports once it has answered", async () => {
  const { dir, cli } = await importedWorkspace(reviewedPulls(20));
  const listed = (await cli('report', '--pending', '--verify', '5', '--json')).json();
  expect(listed).toMatchObject({ closed: 20, verify: { prs: 1, of: 20 } });
  const [pr] = listed.pending;
  const packet = (await cli('audit', pr, '--packet')).stdout;
  const answers = execFileSync(process.execPath, ['-e', SCEPTIC], { input: packet });
  writeFileSync(join(dir, 'answers.json'), answers);
  await cli('audit', pr, '--answers', join(dir, 'answers.json'));

  const asAgent = ['--verify', '5', '--judge', 'agent', '--json'];
  expect((await cli('report', '--pending', ...asAgent)).json().pending).toEqual([]);
  const report = await cli('report', '--no-audit', ...asAgent);
  expect([report.code, report.json()]).toMatchObject([
    0,
    { funnel: { audited: 20 }, verified: { judge: 'agent', prs: 1, unjudged: 0 } },
  ]);
});
