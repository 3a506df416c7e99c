import { describe, expect, it } from 'vitest';
import { answersOf, completeAudit } from '../../src/audit/audit-pull.js';
import { evidenceOf } from '../../src/audit/evidence.js';
import { PERSON } from '../../src/judges/registry.js';
import { parsePullRef } from '../../src/model/pull-ref.js';
import { withAuditStore } from '../../src/pipeline/audit/store.js';
import { correct } from '../../src/pipeline/correct/correct.js';
import { gather } from '../../src/pipeline/gather.js';
import { listPending, mineReport } from '../../src/pipeline/report/report.js';
import { percentileOf } from '../../src/pipeline/report/verify-sample.js';
import { times } from '../mine/invented.js';
import { botReview, compareByTags, partsOf, person, tagJudge } from '../support/audit-cases.js';
import { urlOf, workspaceWith } from '../support/audit-workspace.js';
import { byFileName, comment, pullFile, review } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const MARCH = { since: '2026-03-01', until: '2026-03-31' };
const REQUEST = 'This catch swallows the error. Please rethrow it.';
const AGENT = { name: 'agent', model: 'some-model', version: '3' };

/** The local judge finds two gaps on it. A judge that reads tags finds one. */
const overcounted = () => [
  botReview('alpha', []),
  person(`${REQUEST} {swallow:high}`),
  person('Please rename this variable to pageCount.'),
];
const better = () => tagJudge({ name: 'mine' });
const numbersOf = (refs) => refs.map((pr) => parsePullRef(pr).number);
const inDrawOrder = (count) =>
  times(count, (index) => ({ repo: 'acme/shop', number: index + 1 }))
    .sort((a, b) => percentileOf(a) - percentileOf(b))
    .map(({ number }) => number);

async function reporting(pulls) {
  const workspace = await workspaceWith(pulls);
  const context = () => workspace.context({ offline: true });
  return {
    ...workspace,
    report: (options) => mineReport(context(), { ...MARCH, ...options }),
    pending: (options) => listPending(context(), { ...MARCH, ...options }),
    /** Stores answers as a coding agent or a person would, by default right ones. */
    answer: (numbers, identity, compare = compareByTags) =>
      withAuditStore(context(), async (store) => {
        for (const number of numbers) {
          const file = store.open(await store.stateOf({ repo: 'acme/shop', number }));
          const { job, kept } = await file.load();
          const evidence = evidenceOf(job.pull);
          const added = answersOf(job.pull, evidence, { identity }, compare(evidence));
          await file.save(await completeAudit(job, [added, ...kept]));
        }
      }),
  };
}

describe('the random order', () => {
  it('never changes, or teams would pay for a new sample', () => {
    expect(inDrawOrder(20).slice(0, 4)).toMatchInlineSnapshot(`
      [
        10,
        11,
        17,
        1,
      ]
    `);
    expect(percentileOf({ repo: 'Acme/Shop', number: 7 })).toBe(
      percentileOf({ repo: 'acme/shop', number: 7 }),
    );
  });

  it('takes the share asked for, and gives every number the same chance', () => {
    const chosen = times(200, (index) =>
      times(40, (place) => percentileOf({ repo: `acme/r${index}`, number: place + 1 }) < 25),
    );
    expect(new Set(chosen.map((ofRepo) => ofRepo.filter(Boolean).length))).toEqual(new Set([10]));
    const chances = times(40, (place) => chosen.filter((ofRepo) => ofRepo[place]).length / 200);
    expect(Math.min(...chances)).toBeGreaterThan(0.15);
    expect(Math.max(...chances)).toBeLessThan(0.35);
  });
});

it('corrects the local judge by a nested sample, asked in its random order', async () => {
  const { report } = await reporting(times(40, overcounted));
  const judge = better();
  const small = await report({ verify: 25, judge });
  expect(small.figures.verified).toMatchObject({ prs: 10, too_few: true });

  const { figures, isComplete } = await report({
    verify: small.figures.verified.next_percent,
    judge,
  });
  expect(numbersOf(judge.asked.map(({ pr }) => pr))).toEqual(inDrawOrder(40).slice(0, 20));
  expect(figures.verified).toMatchObject({
    judge: 'mine',
    prs: 20,
    of: 40,
    too_few: false,
    agreement: { count: 20, of: 40 },
    gaps_per_pr: { value: 1 },
    serious_gaps_per_pr: { value: 1 },
  });
  expect({ isComplete, ...figures }).toMatchObject({
    isComplete: true,
    warnings: [],
    funnel: { audited: 40, reused: 30 },
    gaps: { per_pr: { count: 60, of: 40 } },
  });

  const { figures: plain } = await report({});
  expect(plain).not.toHaveProperty('verified');
  expect(plain).toMatchObject({ gaps: figures.gaps, warnings: [{ type: 'mixed-judges' }] });
});

it('draws from the PRs that a chosen bot reviewed and another person took part in', async () => {
  const { report } = await reporting([
    overcounted(),
    [botReview('beta', []), person(`${REQUEST} {swallow}`)],
    [botReview('alpha', []), review('reviewer-a', '', { state: 'APPROVED' })],
    [botReview('alpha', []), comment('reviewer-a', 'Fixed.')],
    [botReview('alpha', []), comment('pr-author', REQUEST)],
    [person(REQUEST)],
  ]);
  const judge = better();
  const { figures } = await report({ verify: 100, judge });
  // The lone "Fixed." is read, and then leaves its PR out of the rate.
  expect(figures.verified).toMatchObject({ prs: 4, of: 4 });
  const { value, low, high } = figures.gaps.per_pr;
  expect(figures.gaps.per_pr).toMatchObject({ count: 2, of: 3 });
  expect(figures.verified.gaps_per_pr).toEqual({ value, low, high });

  const narrow = await report({ verify: 100, judge, agents: ['beta'] });
  expect(narrow.figures.verified).toMatchObject({ of: 1, gaps_per_pr: { value: 1 } });
  expect(judge.asked).toHaveLength(3);
});

it('verifies a share of the PRs that --sample took, and no other', async () => {
  const { report } = await reporting(times(20, overcounted));
  const judge = better();
  const { figures } = await report({ sample: 50, verify: 100, judge });
  expect(figures).toMatchObject({ funnel: { audited: 10 }, verified: { prs: 10, of: 10 } });
  expect(judge.asked).toHaveLength(10);
});

it('is not swayed by corrections, or by a better judge of PRs that someone picked', async () => {
  const pulls = times(20, overcounted);
  const [clean, picked] = [await reporting(pulls), await reporting(pulls)];
  const order = inDrawOrder(20);
  const seesNothing = (evidence) =>
    compareByTags({
      ...evidence,
      comments: evidence.comments.map((one) => ({ ...one, text: '' })),
    });
  await picked.answer([order[0], order[19]], AGENT, seesNothing);
  await picked.report({});
  for (const number of [order[1], order[18]]) {
    const url = urlOf(pulls[number - 1][1]).replace('/pull/1#', `/pull/${number}#`);
    await correct(picked.context(), url, { is: 'no-finding' });
  }

  const [expected, actual] = [
    await clean.report({ verify: 50, judge: better() }),
    await picked.report({ verify: 50, judge: better() }),
  ];
  expect(actual.figures.verified).toEqual(expected.figures.verified);
  expect(actual.figures.gaps.per_pr.count).toBe(expected.figures.gaps.per_pr.count - 5);
  const { judge, other_answers } = JSON.parse(picked.read(`audits/acme/shop/${order[0]}.json`));
  expect([judge.name, ...other_answers.map((each) => each.judge.name)]).toEqual(['agent', 'mine']);
});

it("does not take another model's answers for the judge's own", async () => {
  const { report } = await reporting(times(3, overcounted));
  await report({ verify: 100, judge: tagJudge({ name: 'claude', model: 'small' }) });
  const judge = tagJudge({ name: 'claude', model: null });
  const { figures } = await report({ verify: 100, judge });
  expect([judge.asked.length, figures.verified.models]).toEqual([3, []]);
  const stored = await report({ verify: 100, judge: 'claude', model: 'big', existingOnly: true });
  expect(stored.figures.verified).toMatchObject({ prs: 0, unjudged: 3 });
});

it("does not take the first release's answers, which say nothing of seriousness", async () => {
  const { pending, answer } = await reporting(times(2, overcounted));
  await answer([1], { ...AGENT, version: '1' });
  await answer([2], AGENT);
  expect(numbersOf((await pending({ verify: 100 })).pending)).toEqual([1]);
});

it('names a PR whose call failed, keeps its local audit, and asks about it alone next time', async () => {
  const { report } = await reporting(times(10, overcounted));
  const failing = `acme/shop#${inDrawOrder(10)[2]}`;
  const compare = async (evidence) => {
    if (evidence.pr === failing) throw new Error('Too long.');
    return compareByTags(evidence);
  };
  expect(await report({ verify: 100, judge: { ...better(), compare } })).toMatchObject({
    isComplete: false,
    unverified: [{ pr: failing, reason: expect.stringContaining('Too long.') }],
    figures: {
      funnel: { audited: 10 },
      verified: { prs: 9, unjudged: 1 },
      warnings: [{ type: 'not-verified', items: [{ name: failing }] }],
    },
  });
  const judge = better();
  expect((await report({ verify: 100, judge })).isComplete).toBe(true);
  expect(judge.asked.map(({ pr }) => pr)).toEqual([failing]);
});

it.each([
  ['agent', AGENT],
  ['person', PERSON],
])('lists what the %s judge has still to see, and reports from its answers', async (judge, by) => {
  const { report, pending, answer } = await reporting(times(20, overcounted));
  const order = inDrawOrder(20);
  const first = await pending({ verify: 25, judge });
  expect([numbersOf(first.pending), first.verify]).toEqual([order.slice(0, 5), { prs: 5, of: 20 }]);

  await answer([...order.slice(0, 2), ...order.slice(12)], by);
  expect(numbersOf((await pending({ verify: 25, judge })).pending)).toEqual(order.slice(2, 5));
  // At 100% every PR is in the sample, and still the eight that were picked do not count.
  const { figures, verifying } = await report({ verify: 100, judge });
  expect(figures).toMatchObject({ funnel: { audited: 20 }, verified: { prs: 2, unjudged: 10 } });
  expect(verifying.map(({ number }) => number)).toEqual(order);
});

it('spends nothing on the baseline, and compares it with the same judge', async () => {
  const { report, context } = await reporting(times(6, overcounted));
  const pull = { closed_at: '2026-02-10T09:00:00Z', merged_at: '2026-02-10T09:00:00Z' };
  const earlier = times(6, (index) =>
    pullFile(partsOf(overcounted(), { number: 50 + index, pull })),
  );
  await gather(context(), { from: scratchDir(byFileName(earlier)) });
  const judge = better();
  const { figures } = await report({ verify: 100, judge, baseline: '2026-02-01..2026-02-28' });
  expect(judge.asked).toHaveLength(6);
  expect(figures).toMatchObject({
    gaps: { per_pr: { value: 1 } },
    verified: { trend_is_local: true },
  });
  expect(figures.trend.baseline.overall).toMatchObject({
    before: { value: 2 },
    after: { value: 2 },
  });
  expect(figures.trend.baseline.caveats).not.toContain('judge');
});
