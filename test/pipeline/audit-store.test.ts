import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PERSON } from '../../src/judges/registry.js';
import { auditPulls, pendingPulls } from '../../src/pipeline/audit/audit.js';
import { correctionProblems } from '../../src/pipeline/audit/check-corrections.js';
import { ownAudit } from '../../src/pipeline/audit/current.js';
import { auditWithAnswers, packetFor } from '../../src/pipeline/audit/packet.js';
import { withAuditStore } from '../../src/pipeline/audit/store.js';
import { correctionCases } from '../../src/pipeline/correct/cases.js';
import { correct, removeCorrection } from '../../src/pipeline/correct/correct.js';
import { diagnose } from '../../src/pipeline/doctor/doctor.js';
import { exportLines } from '../../src/pipeline/export.js';
import { gather } from '../../src/pipeline/gather.js';
import { mineReport } from '../../src/pipeline/report/report.js';
import { suggest } from '../../src/pipeline/suggest.js';
import { listTopics } from '../../src/pipeline/taxonomy/survey.js';
import {
  botReview,
  CUSTOM_AGENTS,
  compareByTags,
  partsOf,
  person,
  tagJudge,
} from '../support/audit-cases.js';
import {
  collect,
  FIRST_AUDIT,
  FIRST_PULL,
  statuses,
  urlOf,
  workspaceAt,
  workspaceWith,
} from '../support/audit-workspace.js';
import { runCli } from '../support/cli.js';
import { at, byFileName, pullFile, review } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const model = () => tagJudge({ name: 'llm', model: 'large' });
const RACE = 'A race: two requests both update it. Take the lock first. {race}';
const usual = () => [
  ...botReview('alpha', ['{leak}']),
  ...botReview('beta', []),
  person('{leak}'),
  person(RACE),
];
const MARCH = { since: '2026-03-01', until: '2026-03-19' };
const texts = (findings) => findings.map(({ text }) => text);
const corrections = (...entries) => ({
  'corrections.yaml': `corrections:\n${entries.map(([url, rest]) => `  - comment: ${url}\n    ${rest}\n`).join('')}`,
});

async function audited(pulls, config) {
  const workspace = await workspaceWith(pulls, config);
  await workspace.audit({ judge: model() });
  return workspace;
}

function reload({ context }, number, posts, pull) {
  const file = pullFile(partsOf(posts, { number, pull: { updated_at: at(900), ...pull } }));
  return gather(context(), { from: scratchDir(byFileName([file])) });
}

/** The number of gaps as each command has it. The report comes last, because only it writes. */
async function gapsEverywhere({ context }) {
  const exported = async (subject) =>
    (await collect(exportLines(context(), subject, 'jsonl'))).map((line) => JSON.parse(line));
  const { topics, uncategorised } = await listTopics(context(), {});
  return {
    findings: (await exported('findings')).filter(({ status }) => status === 'gap').length,
    audits: (await exported('audits')).flatMap(({ gaps }) => gaps).length,
    taxonomy: topics.reduce((total, { gaps }) => total + gaps, uncategorised.gaps),
    report: (await mineReport(context(), MARCH)).figures.gaps.per_pr.count,
  };
}
const all = (gaps) => ({ findings: gaps, audits: gaps, taxonomy: gaps, report: gaps });

describe('every command counts the same gaps', () => {
  it('after a report on one bot, which rewrites no file', async () => {
    const workspace = await audited([usual(), usual()]);
    const [before, drafts] = [workspace.read(FIRST_AUDIT), await suggest(workspace.context(), {})];
    const { figures } = await mineReport(workspace.context(), { ...MARCH, agents: ['beta'] });
    expect([figures.gaps.per_pr.count, workspace.read(FIRST_AUDIT)]).toEqual([4, before]);
    expect(await gapsEverywhere(workspace)).toEqual(all(2));
    expect(drafts.drafts).toHaveLength(1);
    expect(await suggest(workspace.context(), {})).toEqual(drafts);
  });

  it("under the configuration's choice of bots, while the file stays whole", async () => {
    const workspace = await audited([usual()], { agents: ['beta'] });
    expect(await gapsEverywhere(workspace)).toEqual(all(2));
    expect(texts(JSON.parse(workspace.read(FIRST_AUDIT)).matched)).toEqual(['{leak}']);
  });

  it('after a pulled correction, and after a PR is reopened', async () => {
    const pulls = [usual(), usual(), usual()];
    const workspace = await audited(pulls);
    workspace.write(corrections([urlOf(pulls[0].at(-1)), 'is: no-finding']));
    expect(await gapsEverywhere(workspace)).toEqual(all(2));
    await reload(workspace, 3, pulls[2], { state: 'open', closed_at: null, merged_at: null });
    expect(await gapsEverywhere(workspace)).toEqual(all(1));
  });
});

describe('the store', () => {
  it('reuses a current audit without loading its PR', async () => {
    const workspace = await audited([usual()]);
    const results = await workspace.withKeys((context, pulls, keys) =>
      collect(auditPulls(context, { ...pulls, classified: () => Promise.reject('Loaded') }, keys)),
    );
    expect(statuses(results)).toEqual(['reused']);
  });

  it("brings back a model's answers when a login is no longer ignored", async () => {
    const workspace = await audited([usual()]);
    const before = workspace.read(FIRST_AUDIT);
    for (const ignoreLogins of [['reviewer-a'], []]) {
      workspace.write({ 'reviewgap.config.json': { customAgents: CUSTOM_AGENTS, ignoreLogins } });
      expect(statuses(await workspace.audit())).toEqual(['fresh']);
    }
    expect(workspace.read(FIRST_AUDIT)).toBe(before);
  });

  it("keeps a model's answers in a clone that never saw a deleted comment", async () => {
    const [posts, deleted] = [usual(), person('{typo}')];
    const workspace = await audited([[...posts, deleted]]);
    const clone = await workspaceWith([posts]);
    clone.write({ [FIRST_AUDIT]: workspace.read(FIRST_AUDIT) });
    const [{ audit }] = await clone.audit();
    expect(audit).toMatchObject({ judges: [{ name: 'llm', comments: 2 }], gaps: [{ text: RACE }] });
  });

  it('tells the report how many comments each judge labelled', async () => {
    const posts = usual();
    const workspace = await audited([posts]);
    await reload(workspace, 1, [...posts, person('Thanks!')]);
    const { judges, warnings } = (await mineReport(workspace.context(), MARCH)).figures;
    expect(judges.map(({ name, audits, comments }) => [name, audits, comments])).toEqual([
      ['llm', 1, 2],
      ['local', 1, 1],
    ]);
    expect(warnings.map(({ type }) => type)).toContain('mixed-judges');
  });

  it('keeps answers that another command stored while a judge was at work', async () => {
    const workspace = await workspaceWith([usual()]);
    const compare = async (evidence) => {
      await workspace.audit({ judge: model() });
      return compareByTags(evidence);
    };
    await workspace.audit({ judge: { ...tagJudge({ name: 'mine' }), compare } });
    const { judge, other_answers } = JSON.parse(workspace.read(FIRST_AUDIT));
    expect([judge.name, other_answers.map((each) => each.judge.name)]).toEqual(['llm', ['mine']]);
  });

  it("gives each judge's own audit, without corrections", async () => {
    const posts = usual();
    const workspace = await audited([posts]);
    await correct(workspace.context(), urlOf(posts.at(-1)), { is: 'no-finding' });
    const own = (identity) =>
      withAuditStore(workspace.context(), async (store) =>
        ownAudit(store.open(await store.stateOf(FIRST_PULL)), identity),
      );
    for (const { identity } of [model(), tagJudge()]) {
      expect((await own(identity)).gaps.at(-1)).toMatchObject({ text: RACE, judge: identity.name });
    }
    expect(await own({ name: 'agent', model: null, version: '1' })).toBeUndefined();
  });

  it("brings back a coding agent's answers after --force, without asking it again", async () => {
    const workspace = await workspaceWith([usual()]);
    const { packet, evidence } = await packetFor(workspace.context(), FIRST_PULL, 'comparison');
    const { comments } = compareByTags(evidence);
    const placed = comments.map((labels) => ({ ...labels, topic: 'concurrency' }));
    workspace.write({ 'a.json': { packet, comments: placed, shared: [] } });
    await auditWithAnswers(workspace.context(), FIRST_PULL, 'a.json');
    const [{ audit }] = await workspace.audit({ force: true });
    expect([audit.judge.name, audit.notes]).toEqual([
      'local',
      [expect.stringContaining('--force')],
    ]);
    expect(await workspace.withKeys(pendingPulls)).toEqual([]);
    expect(await workspace.current()).toMatchObject([{ judge: { name: 'agent' }, notes: [] }]);
  });

  it("never sets a person's answers aside, since nothing would ask for them again", async () => {
    const workspace = await workspaceWith([usual()]);
    await workspace.audit({ judge: tagJudge(PERSON) });
    const [{ audit }] = await workspace.audit({ judge: model(), force: true });
    expect(audit.judge.name).toBe('person');
  });

  it('says so when a clone with no database cannot count only the chosen bots', async () => {
    const clone = workspaceAt(
      scratchDir({ [FIRST_AUDIT]: (await audited([usual()])).read(FIRST_AUDIT) }),
    );
    const context = clone.context();
    await clone.current({}, context);
    expect(context.said).toEqual([]);
    await clone.current({ agents: ['copilot'] }, context);
    expect(context.said).toEqual([expect.stringContaining('choice of bots')]);
  });

  it('shows a coding agent only what has changed, unless forced', async () => {
    const posts = usual();
    const workspace = await workspaceWith([posts]);
    const answer = async (options) => {
      const { packet, evidence } = await packetFor(
        workspace.context(),
        FIRST_PULL,
        'comparison',
        options,
      );
      workspace.write({ 'a.json': { packet, ...compareByTags(evidence) } });
      const { audit } = await auditWithAnswers(workspace.context(), FIRST_PULL, 'a.json');
      return [evidence.comments.length, audit.judges.map(({ name, comments }) => [name, comments])];
    };
    expect(await answer()).toEqual([2, [['agent', 2]]]);
    await reload(workspace, 1, [...posts, person('Thanks!')]);
    expect(await answer()).toEqual([1, [['agent', 3]]]);
    await reload(workspace, 1, [...posts, person('Thanks again!')], { updated_at: at(901) });
    expect(await answer({ force: true })).toEqual([4, [['agent', 4]]]);
  });
});

describe('corrections', () => {
  it('made at once all survive', async () => {
    const comments = [1, 2, 3, 4].map((n) => person(`{p${n}}`));
    const workspace = await audited([[...botReview('alpha', []), ...comments]]);
    const runs = comments.map((each) =>
      runCli(['correct', urlOf(each), '--no-finding', '--dir', workspace.dir]),
    );
    expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(await workspace.current()).toMatchObject([{ gaps: [], judge: { name: 'llm' } }]);
    expect(existsSync(join(workspace.dir, 'corrections.yaml.lock'))).toBe(false);
  });

  it('with a mistyped topic, repository, PR or comment are named, and decide nothing', async () => {
    const posts = usual();
    const workspace = await audited([posts]);
    const url = urlOf(posts.at(-1));
    workspace.write(
      corrections(
        [url, 'topic: concurency'],
        [url.replace('shop', 'shpo'), 'is: no-finding'],
        [url.replace('pull/1', 'pull/11'), 'is: no-finding'],
        [urlOf({ id: 7 }), 'is: no-finding'],
      ),
    );
    const context = workspace.context();
    expect(
      (await correctionProblems(context)).map(({ place, problem }) => `${place.at(-1)} ${problem}`),
    ).toEqual([
      '2 The taxonomy has no topic "concurency". Did you mean "concurrency"?',
      "8 acme/shop#1#discussion_r7: it is no reviewer's comment here.",
      '4 The workspace has no repository "acme/shpo". Did you mean "acme/shop"?',
      '6 acme/shop#11 has not been gathered.',
    ]);
    const { corrected, warnings } = (await mineReport(context, MARCH)).figures;
    expect([corrected, warnings]).toMatchObject([
      0,
      [{ type: 'corrections-not-applied', total: 3 }],
    ]);
    expect(context.said.filter((line) => line.includes('is not applied'))).toHaveLength(4);
    const checks = await diagnose(async () => context, {});
    expect(checks.find(({ name }) => name === 'corrections')).toMatchObject({
      status: 'warning',
      message: expect.stringContaining('shpo'),
    });
  });
});

describe('a comment with several points', () => {
  const listing = review(
    'reviewer-a',
    '- It leaks {leak}\n- No tenant check {tenant}\n- No way back {down}',
    { submitted_at: at(30) },
  );
  const ID = `acme/shop#1#pullrequestreview-${listing.id}`;
  const URL = `https://github.com/acme/shop/pull/1#pullrequestreview-${listing.id}`;
  const posts = [...botReview('alpha', ['{leak}']), listing];
  const TENANT = 'No tenant check {tenant}';
  const ids = (findings) => findings.map(({ id }) => id.replace(ID, 'ID'));

  it('is one match and two gaps, in the audit, the export and the report', async () => {
    const workspace = await audited([posts]);
    const [{ matched, gaps }] = await workspace.current();
    expect([ids(matched), ids(gaps)]).toEqual([['ID'], ['ID.2', 'ID.3']]);
    expect(texts(gaps)).toEqual(['No tenant check {tenant}', 'No way back {down}']);
    expect(await gapsEverywhere(workspace)).toEqual(all(2));
  });

  it.each([
    [`${ID}.2`, ['ID.2']],
    [`${URL}.3`, ['ID.3']],
    [ID, ['ID']],
    [URL, ['ID', 'ID.2', 'ID.3']],
  ])('is corrected by %s, and that is taken back', async (name, struckOut) => {
    const { context } = await audited([posts]);
    expect(ids((await correct(context(), name, { is: 'no-finding' })).audit.non_findings)).toEqual(
      struckOut,
    );
    expect((await removeCorrection(context(), name)).audit.non_findings).toEqual([]);
  });

  it('lists its points when given one that it lacks', async () => {
    const { context } = await audited([posts]);
    await expect(correct(context(), `${ID}.4`, { is: 'gap' })).rejects.toMatchObject({
      message: 'That comment has no point 4.',
      hint: expect.stringContaining(`${ID}.3  No way back`),
    });
  });

  const relisted = async (workspace, ...points) => {
    const body = points.map((point) => `- ${point}`).join('\n');
    await reload(workspace, 1, [...posts.slice(0, -1), { ...listing, body }]);
    return (await workspace.audit({ judge: model() }))[0].audit;
  };

  it('keeps each correction with its words when the points get other numbers', async () => {
    const workspace = await audited([posts]);
    const context = workspace.context();
    await correct(context, `${ID}.2`, { is: 'no-finding' });
    await correct(context, `${ID}.3`, { serious: true });
    const moved = await relisted(workspace, 'No way back {down}', 'Slow loop {slow}', TENANT);
    expect(moved.gaps).toMatchObject([{ serious: true }, { corrected: false }]);
    expect(texts(moved.non_findings)).toEqual([TENANT]);

    const { audit } = await correct(context, `${ID}.2`, { is: 'no-finding' });
    expect(audit.gaps).toMatchObject([{ text: 'No way back {down}', serious: true }]);
    const left = await removeCorrection(context, `${ID}.3`);
    expect(texts(left.audit.non_findings)).toEqual(['Slow loop {slow}']);
  });

  it('keeps a correction whose words are gone, until they come back', async () => {
    const workspace = await audited([posts]);
    await correct(workspace.context(), `${ID}.2`, { is: 'no-finding' });
    await relisted(workspace, 'It leaks {leak}', 'Slow loop {slow}');
    await correct(workspace.context(), `${ID}.2`, { serious: true });
    const back = await relisted(workspace, TENANT, 'Slow loop {slow}');
    expect([texts(back.non_findings), back.gaps]).toMatchObject([[TENANT], [{ serious: true }]]);
  });

  it('gives a match of the whole comment to the point that speaks of it', async () => {
    const bot = botReview('alpha', ['The tenant check is missing {other}']);
    const workspace = await audited([[...bot, listing]]);
    const { audit } = await correct(workspace.context(), URL, { is: 'matched' });
    expect(texts(audit.matched)).toEqual([TENANT]);
    expect((await removeCorrection(workspace.context(), URL)).audit.matched).toEqual([]);

    await correct(workspace.context(), URL, { is: 'matched' });
    const both = await correct(workspace.context(), ID, { is: 'no-finding' });
    expect([ids(both.audit.non_findings), ids(both.audit.matched)]).toEqual([['ID'], ['ID.2']]);
  });

  it('keeps a correction off a point that has taken the number of the corrected one', async () => {
    const workspace = await audited([posts]);
    await correct(workspace.context(), `${ID}.2`, { is: 'no-finding' });
    expect(await correctionCases(workspace.context())).toMatchObject([
      { text: 'No tenant check {tenant}' },
    ]);
    const audit = await relisted(workspace, 'It leaks {leak}', 'Slow loop {slow}');
    expect(texts(audit.gaps)).toEqual(['Slow loop {slow}']);
    expect(await correctionProblems(workspace.context())).toMatchObject([
      { problem: expect.stringContaining('other points') },
    ]);
  });
});
