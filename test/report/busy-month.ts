import {
  audit,
  botFinding,
  figuresOf,
  gap,
  gaps,
  human,
  matched,
  ran,
  times,
} from '../mine/invented.js';

/** Audits that fill every part of a report. `say` gives each untrusted text. */
export function busyAudits(say = (text) => text) {
  const both = { alpha: ran({ verdicts_checked: 1 }), beta: ran() };
  const byBoth = { by_agent: { alpha: 'missed', beta: 'missed' } };
  const mismatch = {
    agent: 'alpha',
    commit: null,
    verdict: 'approve',
    url: 'https://github.com/acme/shop/pull/9#pullrequestreview-9',
    quote: say('This must be fixed before merge.'),
  };
  const retro = {
    url: 'https://github.com/acme/shop/pull/9#issuecomment-9',
    confidence: 1,
    reason: '',
  };
  return [
    ...times(24, (index) =>
      audit({
        title: say(`Round the cart total, step ${index}`),
        closed_at: `2026-03-${String(index + 2).padStart(2, '0')}T09:00:00Z`,
        files: [say('src/cart/total.ts'), 'docs/cart.md'],
        by_agent: both,
        gaps: gaps(1 + (index % 2), {
          ...byBoth,
          text: say('No test covers the empty `cart`.'),
          path: say('src/cart/total.ts'),
          area: 'correctness',
        }),
        matched: [
          matched({
            text: say('This can overflow.'),
            by_agent: { alpha: 'matched', beta: 'missed' },
          }),
        ],
        novel_findings: [
          botFinding('beta', { outcome: 'addressed', text: say('Close the file.') }),
        ],
      }),
    ),
    audit({
      repo: 'acme/till',
      by_agent: both,
      gaps: [
        gap({ ...byBoth, topic: 'locks', severity: 'high', text: say('Two writers race here.') }),
        gap({ ...byBoth, topic: 'none-of-them', unclear: true, text: say('Hmm.') }),
      ],
      retro,
      retro_agreement: 'retro_missed_gap',
      verdict_mismatches: [mismatch],
      severity_mismatches: [mismatch],
    }),
    audit({ title: say('Print the receipt'), matched: [matched()], partial: true }),
    audit(),
    audit({ reason: 'agent-failed', unreviewed_findings: [human({ text: say('Wrong unit.') })] }),
  ];
}

export function busyFigures(options = {}) {
  const earlier = times(20, (index) =>
    audit({ closed_at: `2026-02-${10 + (index % 15)}T09:00:00Z`, gaps: gaps(4) }),
  );
  return figuresOf(busyAudits(), { earlier, ...options });
}
