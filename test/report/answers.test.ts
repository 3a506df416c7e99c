import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decimal, meanRange, percent, shareRange } from '../../src/report/numbers.js';
import { firstScreenText, headlines, renderHtml, renderMarkdown } from '../../src/report/render.js';
import {
  audit,
  botFinding,
  figuresOf,
  gaps,
  human,
  matched,
  PERIOD,
  ran,
  taxonomyOf,
  times,
  topic,
} from '../mine/invented.js';
import { busyAudits } from './busy-month.js';
import { HOSTILE_TEXTS, hostileFigures } from './hostile.js';

const answerTo = (question, audits, options = {}) =>
  headlines(figuresOf(audits, options)).find((line) => line.split('?')[0].includes(question));

const withGaps = (count, fields = {}) => times(count, () => audit({ gaps: gaps(1, fields) }));

describe('the lead', () => {
  it('says what a gap is, and what the figure means for the team', () => {
    const audits = [
      audit({ gaps: [...gaps(2), ...gaps(1, { serious: true })] }),
      ...withGaps(3),
      ...times(8, () => audit()),
    ];
    const [lead, trust] = headlines(figuresOf(audits));
    expect(lead).toMatch(/^0\.50 gaps per PR; 0\.08 serious gaps per PR\. A gap is /);
    expect(lead).toMatch(
      /found 6 gaps on the 12 PRs .* 1 is serious .* on 4 PRs, .* one on 1 PR\./,
    );
    expect(trust).toMatch(/^Allowing for chance, the true rate is likely 0\.13 to 2\.70 gaps/);
  });

  it.each([
    ['local', /A quick offline program sorted .* above all about what is serious/],
    ['claude', /A language model sorted the comments and can be wrong, so/],
    ['command', /The team's own program sorted/],
  ])('says how far to trust the %s judge', (name, words) => {
    const [, trust] = headlines(figuresOf([audit({ judge: { name, model: null, version: '1' } })]));
    expect(trust).toMatch(words);
    expect(trust).toContain('too few PRs to lean on');
  });

  it('shows apart the gaps on code that the bot never saw', () => {
    const [lead] = headlines(figuresOf([...withGaps(1), ...withGaps(2, { kind: 'not-seen' })]));
    expect(lead).toContain(
      'Of those gaps, none is serious enough to harm users, and 2 are on code that alpha never saw.',
    );
  });

  it('says that people have changed its labels', () => {
    const [, trust] = headlines(figuresOf(withGaps(2, { corrected: true })));
    expect(trust).toContain("A person's correction decided 2 findings.");
  });

  it('is "no data" for 0 of 0', () => {
    expect(headlines(figuresOf([audit({ reason: 'no-human-review' })]))[0]).toMatch(/^No data/);
  });
});

it.each([
  ['keep missing', /No topic recurs yet\. It takes gaps of one kind/],
  ['getting better', /Too few to tell\..*Longer periods would tell/],
  ['Which bot', /Too few to tell\. It takes about 30 PRs .* the most here is 3 PRs/],
  ['teach', /Nothing yet\..* on 4 PRs/],
  ['relax', /Too few to tell\. It takes 59 PRs/],
])('says of three PRs what would answer "%s"', (question, answer) => {
  const by_agent = { alpha: 'matched', beta: 'missed' };
  const three = times(3, (index) =>
    audit({
      by_agent: { alpha: ran(), beta: ran() },
      matched: [matched({ by_agent })],
      gaps: gaps(index === 0 ? 5 : 0),
    }),
  );
  expect(answerTo(question, three, { earlier: withGaps(3) })).toMatch(answer);
});

it('speaks of one thing in the singular, and of all things as all', () => {
  const say = (...audits) => headlines(figuresOf(audits)).join(' ');
  const one = say(audit({ gaps: gaps(1), novel_findings: [botFinding('alpha')] }));
  expect(one).toMatch(/It is not serious.*on the only PR\..*alpha made only 1 finding on 1 PR\./);
  expect(one).not.toMatch(/Of those/);
  const unreviewed_findings = [human({ serious: true })];
  expect(say(audit({ reason: 'agent-not-dispatched', unreviewed_findings }))).toContain(
    'people raised 1 serious finding.',
  );
  expect(firstScreenText(figuresOf(withGaps(4))).cautions.join()).toContain('raised all 4 gaps');
});

it('does not say that a bot never ran if its reviews failed', () => {
  const failed = times(2, () => audit({ reason: 'agent-failed' }));
  expect(answerTo('run', failed)).toMatch(
    /\? No usable review came on any of the 2 PRs\. On 2 PRs, alpha started but skipped/,
  );
});

it('does not say that no bot reviewed a period if only one is counted', () => {
  const scope = { repos: ['acme/shop'], period: PERIOD, agents: ['alpha'], otherAgents: ['beta'] };
  const unread = [audit({ reason: 'no-human-review' })];
  expect(headlines(figuresOf(unread, { scope, earlier: unread })).join()).not.toMatch(/\ba bot\b/);
});

describe('a change that moved nothing', () => {
  const reviews = (bot, count, day) =>
    times(count, () =>
      audit({ by_agent: { [bot]: ran() }, closed_at: `2026-03-${day}T09:00:00Z` }),
    );
  const thin = [...reviews('alpha', 20, '05'), ...reviews('alpha', 1, '20')];
  const ask = (audits) => answerTo('getting better', audits, { changes: [{ date: '2026-03-12' }] });

  it('is not called "no difference" on too few PRs to test', () => {
    expect(ask(thin)).toMatch(/\? Too few PRs to tell.*20 PRs before and 1 PR after\./);
  });

  it('is told of the bot with the most PRs on both sides', () => {
    expect(ask([...thin, ...reviews('beta', 6, '05'), ...reviews('beta', 6, '20')])).toContain(
      'No clear difference in beta',
    );
  });
});

describe('what the bot keeps missing', () => {
  it.each([
    [5, 5, /A tie between “Tests” and “Locks”\..*“Tests” on 5 of 10 PRs and “Locks” on 5 PRs\./],
    [11, 9, /A near tie between “Tests” and “Locks”\..*on 11 of 20 PRs and “Locks” on 9 PRs\./],
    [9, 4, /\? Probably “Tests”\..*9 of 13 PRs and “Locks” on 4 PRs\./],
    [14, 4, /\? Tests\..*14 of 18 PRs and “Locks” on 4 PRs\./],
    [2, 1, /Perhaps “Tests”, but on few PRs\..*2 of 3 PRs/],
  ])('with topics on %i and %i PRs', (tests, locks, words) => {
    const audits = [...withGaps(tests), ...withGaps(locks, { topic: 'locks' })];
    expect(answerTo('keep missing', audits)).toMatch(words);
  });

  it.each([
    [7, true],
    [3, false],
  ])('does not hide %i PRs with no topic behind a topic on 5', (count, isTold) => {
    const answer = answerTo('keep missing', [...withGaps(5), ...withGaps(count, { topic: '?' })]);
    expect(answer.includes(`Gaps that fit no topic came up on ${count} PRs.`)).toBe(isTold);
  });

  it('leads with the gaps that fit no topic if they are clearly the most', () => {
    expect(answerTo('keep missing', [...withGaps(4), ...withGaps(11, { topic: '?' })])).toMatch(
      /\? Most often, things that fit no topic\..* 11 PRs\..*“Tests”.* 4 of 15 PRs/,
    );
  });

  it('turns from a topic that was fixed to the next, and says that the fix worked', () => {
    const taxonomy = taxonomyOf(topic('tests', { fixedOn: '2026-03-15' }), topic('locks'));
    const since = { closed_at: '2026-03-20T09:00:00Z' };
    const audits = [
      ...withGaps(12),
      ...times(12, (at) => audit({ ...since, gaps: gaps(at < 4 ? 1 : 0, { topic: 'locks' }) })),
    ];
    const ask = (question) => answerTo(question, audits, { taxonomy });
    expect(ask('keep missing')).toMatch(/\? Locks\..*“Tests” used to lead.*0 of 12 PRs since/);
    expect(ask('teach')).toContain('“Locks”');
    expect(ask('getting better')).toMatch(/“Tests” is shrinking.*12 such gaps on 12 PRs before/);
  });
});

describe('what to teach', () => {
  it.each([
    [{ topic: 'tests' }, 'Ask for a test of each changed branch.'],
    [{ topic: 'locks', diagnostic_category: 'missing-ci-gate' }, 'Run the race detector.'],
    [{ topic: 'tests', kind: 'not-seen' }, 'Run it on every push'],
    [{ topic: 'tests', kind: 'not-seen', before_first_review: true }, 'Call it when the PR opens'],
    [{ topic: 'tests', diagnostic_category: 'missing-test-coverage' }, 'have CI require tests'],
    [{ topic: 'names', diagnostic_category: 'missing-context' }, 'read the callers'],
  ])('for gaps like %j: %s', (fields, advice) => {
    expect(answerTo('teach', withGaps(4, fields))).toContain(advice);
  });

  it.each([
    ['three PRs', []],
    ['a fourth that is unclear', withGaps(1, { unclear: true })],
    ['a fourth that no bot saw', withGaps(1, { kind: 'not-seen' })],
  ])('is nothing, anywhere in the report, on %s', (_, more) => {
    const audits = [...withGaps(3), ...more];
    expect(answerTo('teach', audits)).toContain('Nothing yet');
    expect(renderMarkdown(figuresOf(audits))).not.toContain('Ask for a test');
  });

  it('is drafted by a command that covers what the report does', () => {
    const scope = { repos: ['acme/shop'], period: PERIOD, otherRepos: 1 };
    const narrowed = { ...scope, agents: ['alpha'], otherAgents: ['beta'] };
    expect(firstScreenText(figuresOf(withGaps(4), { scope: narrowed })).commands[0]).toMatch(
      /suggest --topic tests --since 2026-03-01 --until 2026-03-28 --repo acme\/shop --agent alpha$/,
    );
  });

  it('names the first topic that a rule would help, after one that wants a check', () => {
    const gated = withGaps(5, { topic: 'locks', diagnostic_category: 'missing-ci-gate' });
    expect(answerTo('teach', [...gated, ...withGaps(4)])).toMatch(
      /A CI check for “Locks”.*5 of 9 PRs.*about as strong for a rule for “Tests”, which came up on 4 PRs\./,
    );
  });
});

describe('which bot to keep', () => {
  it('is answered for one bot by what became of its findings', () => {
    const fates = [
      ...times(3, () => ({ outcome: 'addressed' })),
      ...times(2, () => ({ lines_changed: true })),
      { outcome: 'disputed' },
      ...times(4, () => ({ lines_changed: false })),
    ];
    const audits = [audit({ novel_findings: fates.map((fate) => botFinding('alpha', fate)) })];
    expect(answerTo('worth keeping', audits, { costs: new Map([['alpha', 310]]) })).toMatch(
      /accepted 3 of its 10 findings\..*after 2 more, rejected 1 and ignored 4\..*cost 93\.33/,
    );
  });

  it.each([
    [30, /alpha catches more than beta\..*30 findings .* alpha also raised 30 and beta 0,/],
    [16, /too close to call between alpha and beta\..*could be chance/],
  ])(
    'is answered for two when one raised %i of 30 findings, and the other the rest',
    (won, words) => {
      const audits = times(30, (at) => {
        const [winner, loser] = at < won ? ['alpha', 'beta'] : ['beta', 'alpha'];
        const by_agent = { [winner]: 'matched', [loser]: 'missed' };
        return audit({ by_agent: { alpha: ran(), beta: ran() }, matched: [matched({ by_agent })] });
      });
      expect(answerTo('Which bot', audits)).toMatch(words);
    },
  );
});

it('has no data on a trend from a baseline that nobody reviewed', () => {
  const earlier = [audit({ reason: 'no-human-review' })];
  expect(answerTo('getting better', withGaps(9), { earlier })).toMatch(/No data.*2026-02-01/);
});

describe('tracking issues', () => {
  const issue = {
    repo: 'acme/shop',
    number: 9,
    url: 'https://github.com/acme/shop/issues/9',
    title: 'Tests are never asked for',
    body: '',
    labels: ['agent/review'],
    state: 'closed',
    created_at: '2026-02-01T00:00:00Z',
    closed_at: '2026-03-01T00:00:00Z',
  };
  const tracking = { label: 'agent/review', searched: ['acme/shop'], issues: [issue] };

  it('say on the first screen that a topic came back', () => {
    const taxonomy = taxonomyOf(topic('tests', { issues: ['acme/shop#9'] }));
    const ask = (options) => answerTo('keep missing', withGaps(4), { tracking, ...options });
    expect(ask({ taxonomy })).toContain('though its issue is closed');
    expect(ask({})).not.toContain('closed');
  });

  it('say where none has the label, and then call no topic novel', () => {
    const figures = figuresOf(withGaps(2), {
      tracking: { ...tracking, unlabelled: ['acme/shop'], issues: [] },
    });
    expect(figures.tracking.unlabelled).toEqual(['acme/shop']);
    expect(renderMarkdown(figures)).toMatch(
      /no tracking issues.*No issue has the label `agent\/review` in acme\/shop.*no topic can be called novel/s,
    );
  });

  it('show the title of a possible match', () => {
    expect(renderMarkdown(figuresOf(withGaps(2), { tracking }))).toMatch(
      /possible match.*“Tests are never asked for”/,
    );
  });
});

it('puts a caveat beside the trend that it may explain', () => {
  const earlier = times(20, () => audit({ repo: 'acme/till', gaps: gaps(4) }));
  expect(answerTo('getting better', withGaps(20), { earlier })).toMatch(
    /Yes.*from 4\.00 on 20 PRs .* to 1\.00 on 20 PRs .*Take care.*repositories/,
  );
});

it('names a path where review can relax only past the bound', () => {
  const docs = (count) => times(count, () => audit({ files: ['docs/a.md'] }));
  expect(answerTo('relax', docs(59))).toMatch(/Try docs\/.*0 of 59 PRs/);
  expect(answerTo('relax', docs(58))).toMatch(/Too few to tell.*docs\/.*1 more PR\b/);
});

it('keeps people on the PRs that touch a path, since a gap may name no file', () => {
  expect(answerTo('relax', withGaps(5, { serious: true, path: null }))).toContain(
    'serious gaps on all 5 PRs that touch src/,',
  );
});

it.each([
  [[6, 0, 0], false],
  [[3, 3, 0], true],
])('calls the bot late only for early gaps on several PRs, as with %j', (counts, isLate) => {
  const audits = counts.map((count) => audit({ gaps: gaps(count, { before_first_review: true }) }));
  expect(answerTo('run', audits).includes('all 6 gaps before alpha first ran')).toBe(isLate);
});

it('warns when a path is clean mostly because people said nothing', () => {
  const docs = (count, fields) => times(count, () => audit({ files: ['docs/a.md'], ...fields }));
  const read = { matched: [matched({ path: 'docs/a.md' })] };
  expect(answerTo('relax', [...docs(40), ...docs(19, read)])).toMatch(/Take care: on 40 of those/);
  expect(answerTo('relax', [...docs(19), ...docs(40, read)])).not.toContain('Take care');
});

it('says that a period has no PRs only if nothing is missing', () => {
  const missing = {
    pulls: [],
    periods: [],
    files: [],
    repos: [{ repo: 'acme/shop', reason: 'not found' }],
  };
  expect(headlines(figuresOf([]))).toEqual([expect.stringContaining('No PRs were closed')]);
  expect(headlines(figuresOf([], { missing }))).toEqual([expect.stringContaining('is stored')]);
});

it('keeps each headline on one line, without control characters', () => {
  const lines = headlines(hostileFigures(HOSTILE_TEXTS.at(-1))).join('');
  expect(lines).toContain('onload');
  expect(lines).not.toMatch(/[\p{Cc}\u202e]/u);
});

it('renders any handful of audits without a hole in a sentence or a chart', () => {
  const reasons = ['agent-not-dispatched', 'no-human-review', 'no-review-activity'];
  const pool = [...busyAudits().slice(-6), ...reasons.map((reason) => audit({ reason }))];
  fc.assert(
    fc.property(fc.subarray(pool), fc.option(fc.subarray(pool)), (audits, earlier) => {
      const figures = figuresOf(audits, { earlier });
      const page = renderHtml(figures).replace(/<script [\s\S]*/, '');
      expect(renderMarkdown(figures) + page).not.toMatch(
        /NaN|undefined|null|Infinity|\[object|\b0 of 0\b/,
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

it('never rounds something to nothing or nearly all to all', () => {
  expect([0, 0.0004, 0.5, 0.9996, 1].map((share) => percent(share))).toEqual([
    '0%',
    '0.04%',
    '50%',
    '99.96%',
    '100%',
  ]);
  expect([0, 0.0004, 1.305].map(decimal)).toEqual(['0', '0.00040', '1.30']);
  expect(shareRange({ low: 0.4969, high: 0.5031 })).toBe('49.7–50.3%');
  expect(meanRange({ low: 0.0021, high: 0.0034 })).toBe('0.0021–0.0034');
});
