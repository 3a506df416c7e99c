import { describe, expect, it } from 'vitest';
import { audit, botFinding, figuresOf, gap, gaps, matched, ran, times } from './invented.js';

const BOTH = { alpha: ran(), beta: ran() };
const botsOf = (audits) => Object.fromEntries(figuresOf(audits).bots.map((bot) => [bot.id, bot]));

function caughtByAlpha(count) {
  const found = times(count, () => matched({ by_agent: { alpha: 'matched', beta: 'missed' } }));
  return audit({ by_agent: BOTH, matched: found });
}

describe('a bot', () => {
  it('scores perfectly if it raised everything, and zero if it passed everything', () => {
    const { alpha, beta } = botsOf(times(4, () => caughtByAlpha(2)));
    expect(alpha).toMatchObject({ gaps_per_pr: { value: 0 }, overlap: { value: 1 } });
    expect(beta).toMatchObject({
      gaps_per_pr: { value: 2 },
      overlap: { value: 0 },
      gaps_by_kind: { missed: 8 },
      gaps_by_severity: { unknown: 8 },
    });
  });

  it('is scored only where it ran, and its coverage only where it appears', () => {
    const failed = ran({ state: 'failed', inconclusive_reason: 'agent-failed' });
    const { beta } = botsOf([
      caughtByAlpha(1),
      audit({ by_agent: { alpha: ran(), beta: failed }, gaps: gaps(5) }),
      audit({ gaps: gaps(5) }),
      audit({ repo: 'acme/till', gaps: gaps(5) }),
    ]);
    expect(beta).toMatchObject({
      repos: 1,
      failed: 1,
      coverage: { count: 1, of: 3 },
      gaps_per_pr: { count: 1, of: 1 },
    });
  });

  it('that was asked for and never came has no coverage and no score', () => {
    const absent = ran({ state: 'not-dispatched', inconclusive_reason: 'agent-not-dispatched' });
    const { beta } = botsOf([audit({ by_agent: { alpha: ran(), beta: absent }, gaps: gaps(1) })]);
    expect(beta).toMatchObject({
      failed: 0,
      coverage: { count: 0, of: 1 },
      gaps_per_pr: { value: null },
    });
  });
});

describe('two bots', () => {
  const audits = [
    audit({
      by_agent: BOTH,
      matched: [
        matched({ by_agent: { alpha: 'matched', beta: 'not-seen' } }),
        matched({
          by_agent: { alpha: 'matched', beta: 'matched' },
          matches: [
            botFinding('alpha', { shared_with: ['beta'] }),
            botFinding('beta', { shared_with: ['alpha'] }),
          ],
        }),
      ],
      gaps: [gap({ by_agent: { alpha: 'missed', beta: 'missed' } })],
      novel_findings: [
        botFinding('alpha', { outcome: 'addressed', shared_with: ['beta'] }),
        botFinding('beta', { outcome: 'addressed', shared_with: ['alpha'] }),
        botFinding('beta', { outcome: 'endorsed', text: 'Only beta saw this.' }),
        botFinding('beta', { outcome: 'disputed' }),
      ],
    }),
    audit({ repo: 'acme/till', novel_findings: [botFinding('alpha', { outcome: 'addressed' })] }),
  ];

  it('are compared only on the PRs that both reviewed', () => {
    expect(figuresOf(audits).head_to_head).toMatchObject([
      {
        prs: 1,
        ahead: null,
        sides: [
          {
            id: 'alpha',
            shared: 2,
            unique: 1,
            unique_acted_on: 0,
            catches: { count: 2, of: 3 },
            unique_catches: 1,
          },
          {
            id: 'beta',
            shared: 2,
            unique: 2,
            unique_acted_on: 1,
            catches: { count: 1, of: 3 },
            unique_catches: 0,
          },
        ],
      },
    ]);
  });

  it('each take with them only what the other did not raise', () => {
    const { alpha, beta } = botsOf(audits);
    expect(alpha.if_dropped).toMatchObject({
      prs_left_without_bot: 1,
      catches: 1,
      acted_on: 1,
      other: 0,
    });
    expect(beta.if_dropped).toMatchObject({
      prs_left_without_bot: 0,
      catches: 0,
      acted_on: 1,
      other: 1,
      examples: [{ text: 'Only beta saw this.' }],
    });
  });

  it('have a winner on many PRs, never on one', () => {
    const ahead = (some) => figuresOf(some).head_to_head[0].ahead;
    expect(ahead(times(8, () => caughtByAlpha(1)))).toBe('alpha');
    expect(ahead([caughtByAlpha(30)])).toBeNull();
  });

  it('are shown in each repository where they appear', () => {
    expect(figuresOf(audits).repos).toMatchObject([
      {
        repo: 'acme/shop',
        bots: [
          { id: 'alpha', gaps_per_pr: { count: 1 } },
          { id: 'beta', gaps_per_pr: { count: 2 } },
        ],
      },
      { repo: 'acme/till', bots: [{ id: 'alpha', gaps_per_pr: { count: 0, of: 1 } }] },
    ]);
  });
});

it("quotes a bot's own words, not the person's, for what only it raised", () => {
  const matches = [botFinding('alpha', { text: 'The total can be negative.' })];
  const [bot] = figuresOf([
    audit({ matched: [matched({ text: 'Agreed, clamp it.', matches })] }),
  ]).bots;
  expect(bot.if_dropped.examples).toMatchObject([{ text: 'The total can be negative.' }]);
});
