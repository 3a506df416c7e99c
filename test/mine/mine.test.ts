import { describe, expect, it } from 'vitest';
import { mine } from '../../src/mine/mine.js';
import { digestAudit } from '../../src/mine/pulls/digest-audit.js';
import { busyAudits } from '../report/busy-month.js';
import {
  audit,
  botFinding,
  EARLIER,
  figuresOf,
  gap,
  gaps,
  human,
  inputOf,
  matched,
  ran,
  TAXONOMY,
  taxonomyOf,
  times,
  topic,
} from './invented.js';

describe('the funnel', () => {
  const reasons = [
    'agent-failed',
    'agent-not-dispatched',
    'no-review-activity',
    'no-human-review',
    'author-as-reviewer',
    'silent-approval',
  ];
  const audits = [...reasons.map((reason) => audit({ reason })), audit({ gaps: gaps(1) })];
  const { funnel } = figuresOf(audits, { counts: { closed: 40, sampled: 9, reused: 2 } });

  it('narrows from closed PRs to conclusive ones', () => {
    expect(funnel).toMatchObject({
      closed: 40,
      sampled: 9,
      audited: 7,
      reused: 2,
      bot_reviewed: 4,
      compared: 2,
      conclusive: 1,
    });
  });

  it('gives a reason for every PR lost at every stage', () => {
    const stages = ['closed', 'sampled', 'audited', 'bot_reviewed', 'compared', 'conclusive'];
    for (const [index, stage] of stages.slice(1).entries()) {
      const lost = funnel.losses
        .filter(({ before }) => before === stage)
        .reduce((total, { count }) => total + count, 0);
      expect(lost, stage).toBe(funnel[stages[index]] - funnel[stage]);
    }
    expect(funnel.losses[2]).toMatchObject({
      reason: 'agent-failed',
      examples: [{ url: audits[0].url }],
    });
  });
});

describe('the lead figure', () => {
  it('counts silent approvals, but no PR that either side skipped', () => {
    const figures = figuresOf([
      audit({ gaps: gaps(3) }),
      audit({ matched: [matched()] }),
      audit({ reason: 'silent-approval' }),
      audit({ reason: 'no-human-review' }),
      audit({ reason: 'agent-failed', unreviewed_findings: [human(), human()] }),
    ]);
    expect(figures.gaps.per_pr).toMatchObject({ count: 3, of: 3, value: 1 });
    expect(figures.gaps.per_conclusive_pr).toMatchObject({ count: 3, of: 2, value: 1.5 });
    expect(figures.gaps.overlap).toMatchObject({ count: 1, of: 4 });
    expect(figures.coverage.unreviewed).toMatchObject({ prs: 1, findings: { total: 2 } });
  });

  it('includes not-seen and unclear gaps, and shows them apart', () => {
    const found = [gap(), gap({ kind: 'not-seen' }), gap({ kind: 'not-seen', unclear: true })];
    const figures = figuresOf([audit({ gaps: found })]);
    expect(figures.gaps).toMatchObject({
      per_pr: { count: 3 },
      per_pr_without_not_seen: { count: 1 },
      per_pr_without_unclear: { count: 2 },
      by_kind: { missed: 1, 'under-rated': 0, 'not-seen': 2 },
      unclear: 1,
    });
    expect(figures.topics[0]).toMatchObject({ not_seen: 2, unclear: 1 });
  });

  it('is no data, not zero, when nothing was compared', () => {
    const { gaps: figures } = figuresOf([audit({ reason: 'no-human-review' })]);
    expect(figures.per_pr).toEqual({ count: 0, of: 0, value: null, low: null, high: null });
  });
});

it("counts each of the bots' findings once, on inconclusive PRs too", () => {
  const twice = botFinding('alpha');
  const own = ['addressed', 'endorsed', 'disputed', 'unknown'].map((outcome) =>
    botFinding('alpha', { outcome }),
  );
  const figures = figuresOf([
    audit({ matched: [matched({ matches: [twice] }), matched({ matches: [twice] })] }),
    audit({ reason: 'no-human-review', novel_findings: own }),
  ]);
  expect(figures.bot_findings).toMatchObject({
    total: 5,
    matched: 1,
    outcomes: { addressed: 1, endorsed: 1, disputed: 1, unknown: 1 },
    acted_on: { count: 2, of: 4 },
  });
});

describe('topics', () => {
  const audits = [
    audit({ gaps: gaps(9, { topic: 'names' }) }),
    ...times(2, () =>
      audit({ gaps: [gap({ topic: 'locks', diagnostic_category: 'missing-ci-gate' })] }),
    ),
    audit({ gaps: [gap({ topic: 'no-such-topic' })] }),
  ];

  it('are ranked by PRs, so that one long review does not lead', () => {
    const { topics, uncategorised, diagnostic_categories } = figuresOf(audits);
    expect(topics.map(({ id, prs, per_pr }) => [id, prs, per_pr.count])).toEqual([
      ['locks', 2, 2],
      ['names', 1, 9],
    ]);
    expect(topics[0].diagnostic_category).toBe('missing-ci-gate');
    expect(uncategorised.per_pr).toMatchObject({ count: 1, of: 4 });
    expect(diagnostic_categories.map(({ id, share }) => [id, share.count, share.of])).toEqual([
      ['missing-skill-guidance', 10, 12],
      ['missing-ci-gate', 2, 12],
    ]);
  });

  it('take their examples from different PRs, and sure ones first', () => {
    const doubtful = audit({ gaps: [gap({ unclear: true, severity: 'critical' })] });
    const crowded = audit({ gaps: gaps(8) });
    const { examples } = figuresOf([doubtful, crowded]).topics[0];
    expect(examples.slice(0, 3).map(({ pr }) => pr)).toEqual([crowded.pr, doubtful.pr, crowded.pr]);
  });

  it('show what still comes up after their fix', () => {
    const late = audit({ closed_at: '2026-03-20T09:00:00Z', gaps: gaps(1, { topic: 'locks' }) });
    const fixedOn = (day) =>
      figuresOf([...audits, late], { taxonomy: taxonomyOf(topic('locks', { fixedOn: day })) })
        .topics[0];
    expect(fixedOn('2026-03-20')).toMatchObject({
      prs: 3,
      prs_since_fix: 1,
      examples: [{ pr: late.pr }],
    });
    expect(fixedOn('2026-04-01').prs_since_fix).toBeNull();
  });

  it('are known, novel or not searched', () => {
    const taxonomy = taxonomyOf(topic('locks', { issues: ['acme/shop#900'] }), topic('names'));
    const issue = {
      repo: 'acme/shop',
      number: 900,
      url: 'https://github.com/acme/shop/issues/900',
      title: 'Races',
      body: '',
      state: 'closed',
      labels: ['agent/review'],
      created_at: EARLIER.since,
      closed_at: EARLIER.until,
    };
    const tracking = { label: 'agent/review', searched: ['acme/shop'], issues: [issue] };
    const statuses = (options) =>
      figuresOf(audits, { taxonomy, ...options }).topics.map((one) => one.tracking);
    expect(statuses({ tracking })).toMatchObject([
      { status: 'known', recurs_after_close: 2 },
      { status: 'novel' },
    ]);
    expect(statuses({})).toMatchObject([{ status: 'known' }, { status: 'not-searched' }]);
  });
});

it('rates retros among the PRs that have one', () => {
  const retro = {
    url: 'https://github.com/acme/shop/pull/1#issuecomment-5',
    confidence: 1,
    reason: '',
  };
  const audits = ['agrees', 'agrees', 'retro_missed_gap', 'no_retro'].map((retro_agreement) =>
    audit({ retro_agreement, retro }),
  );
  expect(figuresOf(audits).retro).toMatchObject({
    agrees: { count: 2, of: 3 },
    disagreements: { items: [{ url: retro.url, agreement: 'retro_missed_gap' }] },
  });
});

it('counts the two verdict checks apart, by PR, and only where a verdict was checked', () => {
  const mismatch = {
    agent: 'alpha',
    commit: null,
    verdict: 'approve',
    url: 'https://a.test/1',
    quote: 'Must fix.',
  };
  const by_agent = { alpha: ran({ verdicts_checked: 2, inconclusive_reason: 'no-human-review' }) };
  const { verdicts } = figuresOf([
    audit({ reason: 'no-human-review', by_agent, verdict_mismatches: [mismatch, mismatch] }),
    audit({ reason: 'no-human-review', by_agent }),
    audit(),
  ]);
  expect(verdicts.wording).toMatchObject({
    prs: { count: 1, of: 2 },
    examples: [{ text: 'Must fix.' }],
  });
  expect(verdicts.severity.prs).toMatchObject({ count: 0, of: 2 });
});

it('warns of everything that can skew the figures', () => {
  const judge = { name: 'other', model: 'm', version: '2' };
  const notice = { type: 'unknown-bot', subject: 'helper[bot]', url: 'https://a.test/1' };
  const { warnings } = figuresOf([audit({ partial: true }), audit({ judge })], {
    demo: true,
    failedAudits: times(30, (index) => ({ pr: `acme/shop#${index}`, reason: 'timed out' })),
    missing: {
      pulls: [{ pr: 'acme/shop#7', reason: 'HTTP 502' }],
      repos: [{ repo: 'acme/till', reason: 'not found' }],
      periods: [{ repo: 'acme/shop', period: EARLIER }],
      files: ['7.json is not JSON'],
    },
    notices: [notice, { ...notice, url: 'https://a.test/2' }],
  });
  expect(warnings.map(({ type, total }) => [type, total])).toEqual([
    ['demo', 0],
    ['repos-not-read', 1],
    ['period-not-gathered', 1],
    ['prs-not-gathered', 1],
    ['files-not-imported', 1],
    ['audits-failed', 30],
    ['partial-prs', 1],
    ['unknown-bot', 2],
    ['mixed-judges', 2],
  ]);
  expect(figuresOf([audit()]).warnings).toEqual([]);
});

it('gives the same figures for the same input in any order', () => {
  const input = inputOf(busyAudits(), { earlier: busyAudits() });
  const reversed = {
    ...input,
    scope: { ...input.scope, repos: input.scope.repos.toReversed() },
    digests: input.digests.toReversed(),
    baseline: { ...input.baseline, digests: input.baseline.digests.toReversed() },
  };
  expect(JSON.stringify(mine(reversed))).toBe(JSON.stringify(mine(input)));
});

it('names no person', () => {
  expect(JSON.stringify(busyAudits())).toContain('reviewer-a');
  expect(JSON.stringify(figuresOf(busyAudits()))).not.toContain('reviewer-a');
});

it('keeps little of a huge audit', () => {
  const text = 'word '.repeat(20_000);
  const huge = audit({
    title: text,
    files: times(3000, (index) => `src/cart/part-${index}/file.ts`),
    gaps: [gap({ text })],
    novel_findings: times(200, () => botFinding('alpha', { text, outcome: 'addressed' })),
  });
  expect(JSON.stringify(digestAudit(huge, TAXONOMY)).length).toBeLessThan(2000);
});

it('lists a critical gap first even if a bot under-rated it', () => {
  const found = [gap(), gap({ kind: 'under-rated', severity: 'critical' })];
  const { items } = figuresOf([audit({ gaps: found })]).findings;
  expect(items.map(({ status }) => status)).toEqual(['under-rated', 'missed']);
});
