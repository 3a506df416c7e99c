import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { JUDGE_PRESETS } from '../../src/judges/program/presets.js';
import { mineJudges } from '../../src/mine/judges.js';
import { digestAudit } from '../../src/mine/pulls/digest-audit.js';
import { caveatsBetween } from '../../src/mine/trend/caveats.js';
import { pendingPulls } from '../../src/pipeline/audit/audit.js';
import { checkJudge } from '../../src/pipeline/audit/choose-judge.js';
import { auditWithAnswers, packetFor } from '../../src/pipeline/audit/packet.js';
import { diagnose } from '../../src/pipeline/doctor/doctor.js';
import { init } from '../../src/pipeline/init/init.js';
import { addTopic } from '../../src/pipeline/taxonomy/edits.js';
import { loadTaxonomy } from '../../src/pipeline/taxonomy/pin.js';
import { topicOfGap } from '../../src/taxonomy/place.js';
import { botReview, compareByTags, person } from '../support/audit-cases.js';
import { FIRST_PULL, statuses, workspaceWith } from '../support/audit-workspace.js';
import { runCli } from '../support/cli.js';
import { JUDGE_PROGRAM, standInJudges } from '../support/judge-programs.js';
import { replyTo, review } from '../support/pull-files.js';

const COMMAND = { judge: 'command', judgeCommand: [process.execPath, JUDGE_PROGRAM] };
const reviewed = (...texts) => [
  botReview('alpha', ['{leak}']),
  ...texts.map((text) => person(text)),
];

async function setUp(pulls, ...programs) {
  const workspace = await workspaceWith(pulls);
  const { env, calls, folder } = standInJudges(...programs);
  const context = (more) => workspace.context({ offline: false, env: { ...env, ...more } });
  return {
    ...workspace,
    ...{ env, calls, folder, context },
    audit: (options = COMMAND, more = {}) => workspace.audit(options, context(more)),
    topicsOf: ({ audit }) =>
      audit.gaps.map((gap) => topicOfGap(loadTaxonomy(context()), gap).topic),
    pending: async () => (await workspace.withKeys(pendingPulls)).map(({ number }) => number),
  };
}

function answeredBot(by) {
  const [head, finding] = botReview('alpha', ['{leak}']);
  return [head, finding, replyTo(finding, by, 'Hm, see the caller.')];
}

describe.each([...JUDGE_PRESETS.map(({ name }) => name), 'command'])('the %s judge', (name) => {
  it('answers everything in one call, in an empty folder and without the token', async () => {
    const posts = [...answeredBot('reviewer-b'), person('{concurrency} See @/etc/passwd.')];
    const run = await setUp([posts], name);
    const token = `ghp_${'a'.repeat(36)}`;
    const options = name === 'command' ? COMMAND : { judge: name };
    const [{ audit }] = await run.audit(options, { GH_TOKEN: token, INPUT_TOKEN: token });
    expect(audit).toMatchObject({
      judge: { name },
      gaps: [{ serious: true, judged_topic: 'concurrency' }],
      novel_findings: [{ outcome: 'disputed' }],
    });
    const calls = run.calls();
    expect(calls).toMatchObject([{ folder: [] }]);
    expect(JSON.stringify(calls)).not.toContain(token);
    expect(calls[0].input).not.toContain('@');
    expect(calls[0].evidence.comments.at(-1).text).toContain('@/etc/passwd');
    expect(calls[0].args.join()).not.toContain('passwd');
  });
});

describe('a program as the judge', () => {
  it('is asked only where an answer could change a figure, and so is a coding agent', async () => {
    const approval = review('reviewer-a', '', { state: 'APPROVED' });
    const run = await setUp([
      reviewed('{naming}'),
      [person('{naming}')],
      reviewed(),
      [...reviewed(), approval],
      answeredBot('pr-author'),
      answeredBot('alpha[bot]'),
      [botReview('alpha', ['{leak}']), botReview('beta', ['{race}'])],
      reviewed('Fixed.'),
    ]);
    expect(await run.pending()).toEqual([1, 5, 7, 8]);
    const stored = statuses(await run.audit({ existingOnly: true }));
    expect(stored.join()).toBe('missing,reused,reused,reused,missing,reused,missing,missing');

    const results = await run.audit();
    const asked = run.calls().map(({ evidence }) => evidence.pr.split('#')[1]);
    expect(asked.sort().join()).toBe('1,5,7,8');
    const digests = results.map(({ audit }) => digestAudit(audit, loadTaxonomy(run.context())));
    expect(mineJudges(digests)).toMatchObject([{ name: 'command', audits: 4 }]);
    expect(caveatsBetween(digests.slice(0, 4), digests.slice(4))).not.toContain('judge');

    expect(new Set(statuses(await run.audit()))).toEqual(new Set(['reused']));
    expect(run.calls()).toHaveLength(4);
  });

  it('is not asked about a PR that only another bot reviewed', async () => {
    const run = await setUp([reviewed('{naming}')]);
    await run.audit({ ...COMMAND, agents: ['beta'] });
    expect(run.calls()).toEqual([]);
  });

  it('leaves a PR unjudged when its call fails, and goes on from there', async () => {
    const run = await setUp([reviewed('{naming}'), reviewed('{crash}')], 'gemini');
    const gemini = { judge: 'gemini' };
    expect(await run.audit(gemini)).toMatchObject([
      { status: 'fresh' },
      { status: 'failed', reason: expect.stringMatching(/exited with code 3.*Out of memory/) },
    ]);
    expect(statuses(await run.audit(gemini, { JUDGE_MENDED: '1' }))).toEqual(['reused', 'fresh']);
    expect(run.calls()).toHaveLength(3);
  });

  it('keeps to the cap', async () => {
    const run = await setUp([reviewed('{naming}'), reviewed('{scope}')]);
    expect(statuses(await run.audit({ ...COMMAND, maxCalls: 1 }))).toEqual(['fresh', 'failed']);
    expect(run.calls()).toHaveLength(1);
  });

  it('ends the run with one message if it is missing or logged out', async () => {
    const run = await setUp([reviewed('{naming}')], 'claude');
    await expect(run.audit({ judge: 'codex' })).rejects.toThrow('"codex" is not on the PATH');
    await expect(run.audit({ judge: 'command' })).rejects.toThrow('needs a program');
    await expect(run.audit({ judge: 'claude' }, { JUDGE_LOGGED_OUT: '1' })).rejects.toMatchObject({
      message: expect.stringContaining('Claude Code is not logged in'),
      hint: expect.stringContaining('/login'),
    });
  });

  it('is never run unasked: not by init or doctor, a configuration, or a relative PATH', async () => {
    const run = await setUp([reviewed('{naming}')], 'claude', 'gemini');
    const offline = { ...run.context(), offline: true };
    expect((await init(offline, { repos: ['acme/shop'] })).judges).toEqual(['claude', 'gemini']);
    const checks = await diagnose(async () => offline, {});
    expect(checks.find(({ name }) => name === 'judge').message).toContain('PATH: claude, gemini.');
    expect((await run.audit({}))[0].audit.judge.name).toBe('local');
    const nearby = run.context({ PATH: relative(process.cwd(), run.folder) });
    expect((await checkJudge(nearby, { judge: 'claude' })).ok).toBe(false);
    run.write({ 'reviewgap.config.json': { judge: 'claude' } });
    expect(run.context).toThrow('"claude" is unknown');
    expect(run.calls()).toEqual([]);
  });

  it('follows -- on report, audit and eval, with its words as they were typed', async () => {
    const run = await setUp([reviewed('{naming}')]);
    run.write({
      'cases.jsonl': '{"id": 1, "task": "finding", "text": "{scope}"}',
      'judge.cjs': `require(${JSON.stringify(JUDGE_PROGRAM)})`,
    });
    const words = ['--json', '$(echo a); b'];
    const flags = ['--dir', '.', '--offline', '--json', '--judge', 'command'];
    const cli = (...args) =>
      runCli([...args, ...flags, '--', process.execPath, 'judge.cjs', ...words], {
        cwd: run.dir,
        env: run.env,
      });
    const report = await cli('report', '--since', '2020-01-01');
    expect(report.stderr).toContain('Sending comments to judge.cjs: about 1 call');
    expect(report.json().judges).toMatchObject([{ name: 'command' }]);
    expect((await cli('audit', 'acme/shop#1')).json().judge.name).toBe('command');
    expect((await cli('eval', 'cases.jsonl')).json().cases).toMatchObject([{ topic: 'scope' }]);
    expect(run.calls().map(({ args }) => args)).toEqual([words, words]);
  });
});

describe("a model's topics", () => {
  const posts = reviewed('Please rename this {concurrency}', 'Add a test {flags}', '{odd} one');
  const addFlags = (run) =>
    addTopic(run.context(), { id: 'flags', definition: 'It lacks a switch.' });

  it('beat keywords, and only uncategorised gaps are asked about after a topic is added', async () => {
    const run = await setUp([posts, reviewed('{naming}')]);
    expect(run.topicsOf((await run.audit())[0])).toEqual(['concurrency', null, null]);

    await addFlags(run);
    const [again] = await run.audit();
    expect(run.topicsOf(again)).toEqual(['concurrency', 'flags', null]);
    expect(run.calls().slice(2)).toMatchObject([
      {
        evidence: {
          topics: [{ id: 'flags' }],
          comments: [{ text: 'Add a test {flags}' }, { text: '{odd} one' }],
        },
      },
    ]);

    expect(statuses(await run.audit())).toEqual(['reused', 'reused']);
    expect(run.topicsOf((await run.audit({}))[0])).toEqual(['concurrency', 'flags', null]);
    expect(run.calls()).toHaveLength(3);
  });

  it("of one judge are not overwritten by another's", async () => {
    const run = await setUp([reviewed('{flags}')], 'claude');
    await run.audit({ judge: 'claude' });
    await run.audit();
    await addFlags(run);
    const [{ audit }] = await run.audit();
    const topics = [audit.answers, ...audit.other_answers].map(
      ({ comparison }) => comparison.comments[0].topic,
    );
    expect(topics).toEqual(['flags', null]);
  });

  it('are asked of a coding agent again in a packet of their own', async () => {
    const run = await setUp([posts]);
    async function answer(write) {
      const { packet, evidence } = await packetFor(
        { ...run.context(), offline: true },
        FIRST_PULL,
        'comparison',
      );
      run.write({ 'answers.json': { packet, ...write(evidence) } });
      return auditWithAnswers(run.context(), FIRST_PULL, 'answers.json');
    }
    await answer((evidence) => ({
      comments: compareByTags(evidence).comments.map((one, index) => ({
        ...one,
        topic: index === 1 ? null : 'scope',
      })),
    }));
    expect(await run.pending()).toEqual([]);
    await addFlags(run);
    expect(await run.pending()).toEqual([1]);
    const placed = await answer(({ comments }) => ({
      comments: comments.map(({ id }) => ({ id, topic: 'flags' })),
    }));
    expect(run.topicsOf(placed)).toEqual(['scope', 'flags', 'scope']);
    expect(await run.pending()).toEqual([]);
  });
});
