import { audit, botFinding, gap, human, matched, ran, seeded, times } from '../mine/invented.js';

const PATHS = ['src/cart/total.ts', 'src/pay/card.ts', 'docs/cart.md', 'README.md'];
const BEST_FIRST = ['matched', 'under-rated', 'missed', 'not-seen'];

/** Seeded audits in which bots, statuses, topics and outcomes vary, so that few counts coincide. */
export function variedAudits(seed, month = '03') {
  const random = seeded(seed);
  const pick = (...values) => values[Math.floor(random() * values.length)];
  const some = (values) => values.filter(() => random() < 0.6);
  const upTo = (most, make) => times(Math.floor(random() * (most + 1)), make);
  const common = () => ({
    path: pick(...PATHS, null),
    severity: pick('high', 'medium', 'low', 'unknown'),
    area: pick('correctness', 'maintainability'),
    lines_changed: pick(true, false, null),
  });

  function findingAgainst(bots) {
    const by_agent = Object.fromEntries(bots.map((id) => [id, pick(...BEST_FIRST, 'missed')]));
    const kind = BEST_FIRST.find((status) => Object.values(by_agent).includes(status));
    const raisers = bots.filter((id) => ['matched', 'under-rated'].includes(by_agent[id]));
    const matches = raisers.map((id) =>
      botFinding(id, { shared_with: raisers.filter((other) => other !== id) }),
    );
    const flags = { unclear: random() < 0.2, corrected: random() < 0.1 };
    const fields = { ...common(), ...flags, by_agent, matches };
    if (kind === 'matched') return matched({ ...fields, first: pick('agent', 'human') });
    const diagnostic_category = pick('missing-context', 'missing-ci-gate');
    const before_first_review = pick(true, false, null);
    return gap({
      ...fields,
      kind,
      diagnostic_category,
      before_first_review,
      topic: pick('tests', 'locks', 'other'),
    });
  }

  function ownFindings(id, bots) {
    const others = bots.filter((other) => other !== id);
    return upTo(2, () =>
      botFinding(id, {
        ...common(),
        outcome: pick('addressed', 'endorsed', 'disputed', 'unknown'),
        shared_with: some(others),
        under_person_login: random() < 0.2,
      }),
    );
  }

  function reasonOf(bots, failed, findings) {
    if (bots.length === 0) return failed.length > 0 ? 'agent-failed' : 'agent-not-dispatched';
    return findings.length > 0 ? null : pick('silent-approval', 'no-human-review');
  }

  return times(70, () => {
    const repo = pick('acme/shop', 'acme/till');
    const present = some(repo === 'acme/shop' ? ['alpha', 'beta', 'gamma'] : ['alpha', 'beta']);
    const failed = present.filter(() => random() < 0.15);
    const bots = present.filter((id) => !failed.includes(id));
    const findings = bots.length > 0 ? upTo(3, () => findingAgainst(bots)) : [];
    const reason = reasonOf(bots, failed, findings);
    const mismatches = () =>
      some(bots).map((agent) => ({ agent, verdict: 'approve', url: '', quote: 'Must fix.' }));
    return audit({
      ...{ repo, reason },
      closed_at: `2026-${month}-${String(1 + Math.floor(random() * 27)).padStart(2, '0')}T09:00:00Z`,
      partial: random() < 0.1,
      files: some(PATHS),
      outcome_label: pick('none', 'ready-for-merge'),
      by_agent: Object.fromEntries([
        ...bots.map((id) => [
          id,
          ran({ inconclusive_reason: reason, verdicts_checked: pick(0, 1) }),
        ]),
        ...failed.map((id) => [id, ran({ state: 'failed', inconclusive_reason: 'agent-failed' })]),
      ]),
      gaps: findings.filter(({ kind }) => kind),
      matched: findings.filter(({ kind }) => !kind),
      unreviewed_findings: bots.length === 0 ? upTo(2, () => human(common())) : [],
      novel_findings: bots.flatMap((id) => ownFindings(id, bots)),
      retro_agreement: pick('agrees', 'retro_missed_gap', 'retro_overstated_gap', 'no_retro'),
      verdict_mismatches: mismatches(),
      severity_mismatches: mismatches(),
    });
  });
}

/** What the stored PRs would add to those audits. Some reviews begin days before their PR closes. */
export function variedHistory(audits) {
  const random = seeded(7);
  const pick = (...values) => values[Math.floor(random() * values.length)];
  const factsOf = ({ by_agent, closed_at: last }) => ({
    by_bot: random() < 0.1,
    from_outside: Object.keys(by_agent).length === 0 ? pick(true, null) : pick(true, false, false),
    draft: random() < 0.2,
    lines: pick(5, 50, 5000, null),
    base_ref: pick('main', 'main', 'next', null),
    reviews: Object.fromEntries(
      Object.keys(by_agent).map((id) => [
        id,
        { first: pick(last, last, `${last.slice(0, 8)}01T08:00:00Z`), last, waits: [] },
      ]),
    ),
  });
  const facts = new Map(audits.map((one) => [one.pr, factsOf(one)]));
  return { facts, firstReviews: new Map([['acme/till', '2026-03-08T00:00:00Z']]), reverts: [] };
}
