import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decimal, meanRange, percent, shareRange } from '../../src/report/numbers.js';
import { headlines, renderHtml, renderMarkdown } from '../../src/report/render.js';
import {
  audit,
  botFinding,
  figuresOf,
  gaps,
  matched,
  ran,
  taxonomyOf,
  times,
  topic,
} from '../mine/invented.js';
import { busyAudits, busyFigures } from './busy-month.js';
import { HOSTILE_TEXTS, hostileFigures } from './hostile.js';

function answerTo(question, audits, options = {}) {
  const lines = renderMarkdown(figuresOf(audits, options)).split('\n');
  return lines.find((line) => line.startsWith(`| ${question}`));
}

const withGaps = (count, fields = {}) => times(count, () => audit({ gaps: gaps(1, fields) }));

describe('three PRs', () => {
  it.each([
    ['Is that getting better', 'Too few to tell'],
    ['Where can human review relax', 'Too few to tell'],
    ['Which bot should we keep', 'Too few to tell'],
  ])('answer "%s?" with "%s"', (question, answer) => {
    const fields = { by_agent: { alpha: 'matched', beta: 'missed' } };
    const three = times(3, () =>
      audit({ by_agent: { alpha: ran(), beta: ran() }, matched: [matched(fields)] }),
    );
    expect(answerTo(question, three, { earlier: withGaps(3) })).toContain(answer);
  });
});

it.each([
  [{ topic: 'tests' }, 'Ask for a test of each changed branch.'],
  [{ topic: 'locks', diagnostic_category: 'missing-ci-gate' }, 'Run the race detector.'],
  [{ topic: 'tests', kind: 'not-seen' }, 'Run it on every push'],
  [{ topic: 'tests', kind: 'not-seen', before_first_review: true }, 'Call it when the PR opens'],
  [{ topic: 'tests', diagnostic_category: 'missing-test-coverage' }, 'have CI require tests'],
  [{ topic: 'names', diagnostic_category: 'missing-context' }, 'read the callers'],
])('advises on gaps like %j: %s', (fields, advice) => {
  expect(answerTo('What do we teach', withGaps(2, fields))).toContain(advice);
});

it.each([
  ['the judge was unsure of one', { unclear: true }],
  ['no bot saw one', { kind: 'not-seen' }],
])('promises no rule for two gaps if %s, as suggest drafts none', (_, fields) => {
  const answer = answerTo('What do we teach', [...withGaps(1), ...withGaps(1, fields)]);
  expect(answer).toContain('Nothing yet');
});

it('names the first topic that a rule would help, after one that wants a check', () => {
  const gated = withGaps(3, { topic: 'locks', diagnostic_category: 'missing-ci-gate' });
  expect(answerTo('What do we teach', [...gated, ...withGaps(2)])).toMatch(
    /A CI check for “Locks”.*Then a rule for “Tests”/,
  );
});

it('gives what dropping a bot would lose with the PRs that it ran on', () => {
  const by = (id) =>
    audit({
      by_agent: { [id]: ran() },
      novel_findings: [botFinding(id, { outcome: 'addressed' })],
    });
  expect(answerTo('Which bot', [by('alpha'), by('alpha'), by('beta')])).toContain(
    'Dropping alpha would lose 2 useful findings in 2 PRs and beta 1 in 1.',
  );
});

it('does not say that a bot keeps missing what came up once', () => {
  expect(answerTo('What does it keep', [audit({ gaps: gaps(5) })])).toContain('Nothing recurs');
});

it('turns from a topic that was fixed to the next, and says that the fix worked', () => {
  const taxonomy = taxonomyOf(topic('tests', { fixedOn: '2026-03-15' }), topic('locks'));
  const since = { closed_at: '2026-03-20T09:00:00Z' };
  const audits = [
    ...withGaps(12),
    ...times(12, (index) => audit({ ...since, gaps: gaps(index < 2 ? 1 : 0, { topic: 'locks' }) })),
  ];
  const ask = (question) => answerTo(question, audits, { taxonomy });
  expect(ask('What does it keep')).toMatch(
    /\*\*Locks\.\*\*.*Tests used to lead, and came up on 0 of 12 PRs since its fix/,
  );
  expect(ask('What do we teach')).toContain('“Locks”');
  expect(ask('Is that getting better')).toContain('“Tests” is shrinking');
});

it('has no data on a trend from a baseline that nobody reviewed', () => {
  const earlier = [audit({ reason: 'no-human-review' })];
  expect(answerTo('Is that getting', withGaps(9), { earlier })).toMatch(/No data.*2026-02-01/);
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
    const ask = (options) => answerTo('What does it keep', withGaps(2), { tracking, ...options });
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
  expect(answerTo('Is that getting', withGaps(20), { earlier })).toMatch(
    /Yes.*Take care.*repositories/,
  );
});

it('names a path where review can relax only past the bound', () => {
  const docs = (count) => times(count, () => audit({ files: ['docs/a.md'] }));
  expect(answerTo('Where can', docs(59))).toMatch(/room to try.*`docs\/`/);
  expect(answerTo('Where can', docs(58))).toMatch(/Nowhere yet.*`docs\/`.*1 more clean PR\b/);
});

it('warns when a path is clean mostly because people said nothing', () => {
  const docs = (count, fields) => times(count, () => audit({ files: ['docs/a.md'], ...fields }));
  const read = { matched: [matched({ path: 'docs/a.md' })] };
  expect(answerTo('Where can', [...docs(40), ...docs(19, read)])).toMatch(
    /Take care.*nothing at all on 40 of 59 PRs/,
  );
  expect(answerTo('Where can', [...docs(19), ...docs(40, read)])).not.toContain('Take care');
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

it('says "no data" for 0 of 0', () => {
  const [lead] = headlines(figuresOf([audit({ reason: 'no-human-review' })]));
  expect(lead).toMatch(/^No data on human-only findings/);
});

it('heads the terminal with the lead figure, its counts and its interval', () => {
  expect(headlines(busyFigures())[0]).toMatch(
    /^1\.41 human-only findings per PR\. 38 such gaps on the 27 PRs .*95% interval 1\.00–2\.\d\d/,
  );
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
