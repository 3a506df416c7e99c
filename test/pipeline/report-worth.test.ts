// From stored PRs to the figures on what a bot is worth, and why it did not run.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { classifyPull } from '../../src/classify/classify-pull.js';
import { agentFindingsIn } from '../../src/model/audit.js';
import { exportLines } from '../../src/pipeline/export.js';
import { gather } from '../../src/pipeline/gather.js';
import { mineReport } from '../../src/pipeline/report/report.js';
import {
  auditOf,
  botReview,
  CUSTOM_AGENTS,
  classified,
  partsOf,
  person,
  says,
} from '../support/audit-cases.js';
import { collect, workspaceAt } from '../support/audit-workspace.js';
import { account, at, byFileName, pullFile, replyTo, sha } from '../support/pull-files.js';
import { pullRecord } from '../support/records.js';
import { scratchDir, writeFiles } from '../support/scratch.js';

const MARCH = { since: '2026-02-01', until: '2026-03-31', baseline: 'none' };
const OUTDATED = { line: null, original_line: 7 };
const BUG = 'This catch swallows the error. Please rethrow it.';

async function workspaceOf(pulls, config = {}) {
  const dir = scratchDir({ 'reviewgap.config.json': { customAgents: CUSTOM_AGENTS, ...config } });
  const context = workspaceAt(dir).context({ now: new Date('2026-06-01') });
  const files = pulls.map(([posts, pull, repo], index) =>
    pullFile(partsOf(posts, { number: index + 1, pull, repo })),
  );
  await gather(context, { from: scratchDir(byFileName(files)) });
  return {
    dir,
    said: context.said,
    report: async (options) => (await mineReport(context, { ...MARCH, ...options })).figures,
    exported: async (subject, options) =>
      (await collect(exportLines(context, subject, 'jsonl', options))).map((line) =>
        JSON.parse(line),
      ),
  };
}

it.each([
  [OUTDATED, true],
  [{}, false],
  [{ line: null, original_line: null, subject_type: 'file' }, null],
])('gives a comment at %j lines_changed %s, whoever wrote it', async (place, changed) => {
  const audit = await auditOf([botReview('alpha', ['{leak}'], place), person('{race}', place)]);
  expect([...audit.novel_findings, ...audit.gaps].map((one) => one.lines_changed)).toEqual([
    changed,
    changed,
  ]);
});

it.each([true, false])(
  "takes a thread's outdated flag of %s where an import has no line",
  (isOutdated) => {
    const root = { ...person('{race}'), line: undefined };
    const review_threads = [{ comment_ids: [root.id], isResolved: false, isOutdated }];
    expect(classified([root], { review_threads }).items[0].inline.lines_changed).toBe(isOutdated);
  },
);

it.each([
  ['ADDRESSED', null, 'addressed'],
  ['INVALID', null, 'disputed'],
  ['WONT_FIX', null, 'disputed'],
  [null, null, 'unknown'],
  ['ADDRESSED', 'This is a false positive.', 'disputed'],
])('reads a thread resolved as %s, with the reply %j, as %s', async (reason, reply, outcome) => {
  const [run, root] = botReview('alpha', ['{leak}']);
  const record = pullRecord(partsOf([run, root, reply ? replyTo(root, 'pr-author', reply) : []]));
  const thread = { root_id: root.id, resolved: true, resolved_by: 'pr-author', outdated: false };
  const threads = [{ ...thread, resolution_reason: reason }];
  const pull = classifyPull(
    { ...record, threads },
    { customAgents: CUSTOM_AGENTS, ignoreLogins: [] },
  );
  expect(agentFindingsIn(await auditOf(pull))).toMatchObject([{ outcome }]);
});

it("marks what a tool posted under a person's login", async () => {
  const customAgents = [{ id: 'gamma', marker: '[gamma]' }];
  const posts = [
    says('reviewer-b', '[gamma] This leaks the {handle}.'),
    says('gamma[bot]', '[gamma] A {race} on save.'),
  ];
  const pull = classifyPull(pullRecord(partsOf(posts)), { customAgents, ignoreLogins: [] });
  const { novel_findings } = await auditOf(pull);
  expect(novel_findings.map((one) => one.under_person_login)).toEqual([true, undefined]);
});

it('splits the PRs that no bot reviewed, and tells a late bot from a late push', async () => {
  const inside = { author_association: 'MEMBER', additions: 40, deletions: 2, changed_files: 1 };
  const reviewed = [
    person(BUG, { on: 1, minute: 5, ...OUTDATED }),
    botReview('alpha', [], { on: 2, minute: 10 }),
    person('Please close the file here, or it leaks.', { on: 3, minute: 50 }),
  ];
  const { report } = await workspaceOf([
    [reviewed, { ...inside, labels: [{ name: 'ready-for-merge' }] }],
    ...[
      { closed_at: at(1), merged_at: at(1) },
      { user: account('dependabot[bot]') },
      { draft: true },
      { base: { sha: sha(0), ref: 'release' } },
      { author_association: 'FIRST_TIME_CONTRIBUTOR' },
      { additions: 5000 },
      { title: 'Undo', body: 'Reverts #1', closed_at: at(900) },
    ].map((pull) => [[], { ...inside, ...pull }]),
  ]);
  const { coverage, gaps, autonomy, bots } = await report();
  const { traits, ...rest } = coverage.not_reviewed;
  expect(traits.filter((one) => one.put_down_to_it === 1).map(({ trait }) => trait)).toEqual([
    'before-first-review',
    'bot-author',
    'draft',
    'other-base-branch',
    'from-outside',
    'large',
  ]);
  expect(rest).toEqual({ prs: 7, unexplained: 1, base_branches: [{ name: 'release', prs: 1 }] });
  expect(coverage.outcome_labels).toMatchObject([
    { label: 'ready-for-merge', prs: { count: 1, of: 8 }, gaps_per_pr: { value: 2 } },
    { label: 'none', prs: { count: 7 }, gaps_per_pr: { value: null } },
  ]);
  expect(gaps.not_seen).toEqual({ called_late: 1, pushed_after: 1, unknown: 0 });
  expect(autonomy.reverted.items).toMatchObject([{ pr: 'acme/shop#1', by: { pr: 'acme/shop#8' } }]);
  expect((await report({ sample: 1 })).autonomy.reverted.total).toBe(1);
  expect(bots[0].scorecard.minutes_after_push).toMatchObject({ value: 10, of: 1 });
});

it('takes costs, changes and the risk, and refuses what it cannot read', async () => {
  const config = {
    costs: { Alpha: 100, beta: 50 },
    changes: ['2026-03-01', { date: '2026-03-09', agent: 'alpha' }],
  };
  const { report, said } = await workspaceOf([[botReview('alpha', [])]], config);
  const days = ({ trend }) => trend.changes.map(({ changed_on }) => changed_on);
  const figures = await report({ risk: '2.5%' });
  expect([figures.bots[0].cost.total, figures.autonomy.target]).toEqual([200, 0.025]);
  expect(said).toContainEqual(expect.stringContaining('ran on none of these PRs: beta.'));
  expect(days(figures)).toEqual(['2026-03-09', '2026-03-01']);
  expect(days(await report({ changedOn: '2026-03-05' }))).toEqual(['2026-03-05']);
  await expect(report({ changedOn: '2026-02-30' })).rejects.toThrow('is not a date');
  await expect(report({ changedOn: '2031-01-01' })).rejects.toThrow('is in the future');
  await expect(report({ risk: '100' })).rejects.toThrow('--risk "100"');
  await expect(report({ risk: '0.1' })).rejects.toThrow('a fraction or a percentage');
  expect((await report({ risk: '0.5%' })).autonomy.target).toBe(0.005);
  const mistyped = await workspaceOf([[[]]], { costs: { alpah: 1 } });
  await expect(mistyped.report()).rejects.toThrow('no review bot "alpah"');
});

it("offers the days on which instructions changed, and dates a fix by its rule's merge", async () => {
  const claude = says('claude[bot]', 'This leaks the handle. Please close it.');
  const { dir, report } = await workspaceOf([[[claude, person(BUG)]]]);
  const git = (day, ...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], {
      cwd: dir,
      env: { ...process.env, GIT_COMMITTER_DATE: `2026-${day}T12:00:00Z` },
      stdio: 'pipe',
    });
  const commit = (day, files) => {
    writeFiles(dir, files);
    git(day, 'add', '--', ...Object.keys(files));
    git(day, 'commit', '-m', `Edit of ${day}`);
  };
  git('01-01', 'init', '--initial-branch=main');
  symlinkSync('notes/rules.md', join(dir, 'CLAUDE.md'));
  git('01-01', 'add', 'CLAUDE.md');
  commit('01-01', { 'notes/rules.md': 'Be brief.\n' });
  commit('02-05', { 'notes/rules.md': 'Be kind.\n' });
  commit('02-07', { '.gemini/styleguide.md': 'For another bot.\n', 'src/a.ts': '' });
  git('02-10', 'checkout', '-b', 'rule');
  commit('02-10', { 'REVIEW.md': '<!-- reviewgap:topic=error-handling -->\nRethrow.\n' });
  expect((await report()).trend.fixes).toEqual([]);
  git('02-20', 'checkout', 'main');
  git('02-20', 'merge', '--no-ff', 'rule', '-m', 'Merge the rule');

  const { trend } = await report();
  expect(trend.instruction_history.edits).toMatchObject([
    { date: '2026-02-20', files: ['REVIEW.md'], bots: ['claude'], topics: ['error-handling'] },
    { date: '2026-02-05', files: ['notes/rules.md'], bots: ['claude'], topics: [] },
  ]);
  expect(trend.fixes).toMatchObject([{ id: 'error-handling', fixed_on: '2026-02-20' }]);

  const marker = (id) => `<!-- reviewgap:topic=${id} -->`;
  commit('02-22', { 'greptile.json': { instructions: marker('naming') } });
  commit('02-23', { 'greptile.json': { instructions: marker('naming') + marker('concurrency') } });
  const dates = (await report()).trend.fixes.map(({ id, fixed_on }) => [id, fixed_on]);
  expect(Object.fromEntries(dates)).toMatchObject({
    naming: '2026-02-22',
    concurrency: '2026-02-23',
  });

  commit('02-25', { 'REVIEW.md': 'No rules.\n', 'greptile.json': {} });
  expect((await report()).trend.fixes).toEqual([]);
  git('02-25', 'remote', 'add', 'origin', 'https://github.com/acme/other.git');
  expect((await report()).trend.instruction_history).toBeNull();
});

it('narrows an export by period, repository and bot', async () => {
  const posts = () => [
    botReview('alpha', ['It leaks.'], OUTDATED),
    botReview('beta', ['A race.']),
    person(BUG),
  ];
  const { exported, report } = await workspaceOf([
    [posts(), { closed_at: '2026-02-10T09:00:00Z' }],
    [posts()],
    [posts(), {}, 'acme/web'],
  ]);
  await report();
  const pulls = async (...args) => (await exported(...args)).map(({ pr }) => pr);
  for (const subject of ['prs', 'audits']) {
    expect(await pulls(subject, { until: '2026-02-28' })).toEqual(['acme/shop#1']);
    expect(await pulls(subject, { since: '2026-03-01', repos: ['ACME/shop'] })).toEqual([
      'acme/shop#2',
    ]);
  }
  expect(await exported('findings', { repos: ['acme/web'], agents: ['alpha'] })).toMatchObject([
    { agent: null, status: 'gap', topic: 'error-handling', lines_changed: false },
    { agent: 'alpha', outcome: 'unknown', lines_changed: true },
  ]);
});
