import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkJudge } from '../../src/pipeline/audit/choose-judge.js';
import {
  botReview,
  CUSTOM_AGENTS,
  person,
  retro,
  runText,
  sticky,
  tagJudge,
} from '../support/audit-cases.js';
import { FIRST_AUDIT, statuses, workspaceWith } from '../support/audit-workspace.js';
import { startModel } from '../support/model-server.js';

const posts = [sticky([runText(1, { Low: 'Leaks {leak}' })]), person('{leak}'), person('{race}')];
const better = () => tagJudge({ name: 'llm', model: 'large' });

async function audited(judge = tagJudge()) {
  const workspace = await workspaceWith([posts]);
  await workspace.audit({ judge });
  return workspace;
}

describe('freshness', () => {
  it('reuses a current audit, and gives the same bytes when forced', async () => {
    const [workspace, judge] = [await audited(), tagJudge()];
    const bytes = workspace.read(FIRST_AUDIT);
    const [result] = await workspace.audit({ judge });
    expect([result.status, judge.asked]).toEqual(['reused', []]);
    expect(`${JSON.stringify(result.audit, null, 2)}\n`).toBe(bytes);
    expect(statuses(await workspace.audit({ judge, force: true }))).toEqual(['fresh']);
    expect(workspace.read(FIRST_AUDIT)).toBe(bytes);
  });

  it('reads a retro that lands late, without comparing again', async () => {
    const [workspace, judge] = [await audited(), tagJudge()];
    await workspace.load([[...posts, retro('All was well.')]]);
    const [{ status, audit }] = await workspace.audit({ judge });
    expect([status, audit.retro_agreement]).toEqual(['fresh', 'retro_missed_gap']);
    expect(judge.asked.map((asked) => 'retros' in asked)).toEqual([true]);
  });

  it('follows the set of agents, without asking the judge', async () => {
    const [workspace, judge] = [await audited(), tagJudge()];
    const [{ status, audit }] = await workspace.audit({ judge, agents: ['Alpha'] });
    expect([status, audit.inconclusive_reason]).toEqual(['reused', 'agent-not-dispatched']);
    expect(judge.asked).toEqual([]);
  });

  it("follows the classifier's settings", async () => {
    const workspace = await audited();
    const config = { customAgents: CUSTOM_AGENTS, ignoreLogins: ['reviewer-a'] };
    workspace.write({ 'reviewgap.config.json': config });
    const [{ audit }] = await workspace.audit({ judge: tagJudge() });
    expect(audit.inconclusive_reason).toBe('no-human-review');
  });

  it.each([
    [{}, { version: 'newer' }, 'fresh'],
    [{}, { name: 'llm', model: 'small' }, 'fresh'],
    [{ name: 'llm', model: 'small' }, { name: 'llm', model: 'large' }, 'fresh'],
    [{ name: 'llm', model: 'small' }, {}, 'reused'],
    [{ name: 'llm', model: 'small' }, { name: 'llm', model: 'small', version: 'newer' }, 'reused'],
    [{ name: 'llm', model: 'small' }, { name: 'mine' }, 'reused'],
    [{ name: 'mine' }, {}, 'reused'],
    [{ name: 'mine' }, { name: 'mine', version: 'newer' }, 'fresh'],
    [{ name: 'agent' }, { name: 'llm', model: 'large' }, 'reused'],
  ])('of an audit by %j, met by %j, is %s', async (first, second, status) => {
    const workspace = await audited(tagJudge(first));
    expect(statuses(await workspace.audit({ judge: tagJudge(second) }))).toEqual([status]);
  });

  it("replaces a better judge's audit only when asked", async () => {
    const workspace = await audited(better());
    const judgeAfter = async (options) => (await workspace.audit(options))[0].audit.judge.name;
    expect(await judgeAfter({ judge: tagJudge(), agents: ['fullsend'] })).toBe('llm');
    expect(await judgeAfter({ judge: tagJudge(), force: true })).toBe('local');
    expect(await judgeAfter({ judge: better() })).toBe('llm');
    await workspace.load([[...posts, person('{typo}')]]);
    expect(await judgeAfter({ judge: tagJudge() })).toBe('llm');
  });

  it('audits nothing with existingOnly', async () => {
    const workspace = await workspaceWith([posts, posts]);
    await workspace.audit({ judge: better() });
    await workspace.load([posts, [...posts, person('{typo}')], posts]);
    const results = await workspace.audit({ existingOnly: true, judge: 'llm' });
    expect(statuses(results)).toEqual(['reused', 'missing', 'missing']);
  });
});

describe('an audit file', () => {
  const edited = (workspace, from, to) => {
    const text = workspace.read(FIRST_AUDIT).replace(from, to);
    workspace.write({ [FIRST_AUDIT]: text });
    return text;
  };

  it('has its drift mapped, however it was saved', async () => {
    const workspace = await audited();
    const text = edited(workspace, '"missing-context"', '"Missing_Docs"');
    const saved = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    workspace.write({ [FIRST_AUDIT]: saved });
    const [{ status, audit }] = await workspace.audit({ judge: tagJudge() });
    expect(status).toBe('reused');
    expect(audit.gaps[0].diagnostic_category).toBe('insufficient-repo-documentation');
  });

  it.each([
    ['"missing-context"', '"bad-luck"', /1\.json: gaps\[0\]\.diagnostic_category: "bad-luck"/],
    ['"gaps": [', '"gaps": [}', /1\.json:\d+:\d+: this is not valid JSON/],
    ['"inconclusive": false', '"inconclusive": true', /inconclusive_reason/],
    ['"acme/shop#1"', '"acme/shop#11"', /another pull request/],
  ])('with %s made %s is named and kept, until forced', async (from, to, message) => {
    const workspace = await audited();
    const text = edited(workspace, from, to);
    const [result] = await workspace.audit({ judge: tagJudge() });
    expect(result).toMatchObject({ status: 'failed', reason: expect.stringMatching(message) });
    await expect(workspace.current()).rejects.toThrow(message);
    expect(workspace.read(FIRST_AUDIT)).toBe(text);
    expect(statuses(await workspace.audit({ judge: tagJudge(), force: true }))).toEqual(['fresh']);
  });

  it('in a newer format is refused untouched, even when forced', async () => {
    const workspace = await audited();
    const text = edited(workspace, '"schema": 1', '"schema": 2');
    const [result] = await workspace.audit({ judge: tagJudge(), force: true });
    expect(result.reason).toMatch(/in format 2.*Upgrade/);
    expect(workspace.read(FIRST_AUDIT)).toBe(text);
  });

  it('that is empty is made again', async () => {
    const workspace = await audited();
    workspace.write({ [FIRST_AUDIT]: '' });
    expect(statuses(await workspace.audit({ judge: tagJudge() }))).toEqual(['fresh']);
  });

  it('is listed by number, and other files are not', async () => {
    const workspace = await workspaceWith(Array(10).fill([]));
    await workspace.audit();
    workspace.write({ 'audits/example.json': '{}', 'audits/acme/shop/1 copy.json': '{}' });
    const listed = (await workspace.current()).map(({ pr }) => pr);
    expect(listed).toEqual(Array.from({ length: 10 }, (_, n) => `acme/shop#${n + 1}`));
  });
});

describe('a run', () => {
  it('names an unknown agent or judge, with the likely one', async () => {
    const workspace = await workspaceWith([posts]);
    const usage = (hint) => ({ exitCode: 2, hint: expect.stringContaining(hint) });
    await expect(workspace.audit({ agents: ['fulsend'] })).rejects.toMatchObject(
      usage('"fullsend"'),
    );
    await expect(workspace.audit({ judge: 'lokal' })).rejects.toMatchObject(usage('"local"'));
  });

  it("fails a PR whose judge skips a comment, and writes no 'no gap'", async () => {
    const workspace = await workspaceWith([posts]);
    const judge = { ...tagJudge(), compare: async () => ({ comments: [], shared: [] }) };
    expect((await workspace.audit({ judge }))[0].reason).toMatch(/has no answer/);
    expect(existsSync(join(workspace.dir, FIRST_AUDIT))).toBe(false);
  });

  it('with the llm judge gives an estimate, counts a failed call, and goes on later', async () => {
    const fault = ({ evidence }) =>
      evidence.comments[0].text === '{p2}' ? { status: 400 } : undefined;
    const model = await startModel({ fault });
    const pulls = [1, 2, 3].map((n) => [botReview('alpha', []), person(`{p${n}}`)]);
    const config = { judge: 'llm', llm: { baseUrl: model.url, model: 'small' } };
    const workspace = await workspaceWith(pulls, config);
    const context = workspace.context({ offline: false });

    expect(statuses(await workspace.audit({}, context))).toEqual(['fresh', 'failed', 'fresh']);
    model.fault = undefined;
    expect(statuses(await workspace.audit({}, context))).toEqual(['reused', 'fresh', 'reused']);
    expect(context.said).toEqual([
      expect.stringMatching(/small at 127.*about 3 calls, [\d,]+ tokens in/),
      expect.stringMatching(/about 1 call,/),
    ]);

    await expect(workspace.audit({})).rejects.toThrow('--offline forbids');
    expect(await checkJudge(context)).toMatchObject({ ok: true });
    expect(model.calls).toHaveLength(4);
  });

  it('can be told beforehand that the judge is unusable', async () => {
    const workspace = await workspaceWith([posts], { judge: 'llm', llm: { provider: 'openai' } });
    const check = await checkJudge(workspace.context({ offline: false }));
    expect(check).toMatchObject({ ok: false, hint: 'Set OPENAI_API_KEY.' });
  });
});
