import { FINDING_OUTCOMES } from '../../model/finding.js';
import { sum } from '../../util/collections.js';
import { clusteredShare, type Rate } from '../../util/statistics/intervals.js';
import { type BotFindings, isActedOn, RECEPTIONS } from '../digest.js';
import type { BotFindingFigures } from '../figures/bots.js';

/** What became of bots' findings, given as one list for each PR. */
export function mineBotFindings(byPull: BotFindings[][]): BotFindingFigures {
  const all = byPull.flat();
  const ofFate = (wanted: string) => countFindings(all, ({ outcome }) => outcome === wanted);
  const shareOfOwn = (test: FindingTest) =>
    shareOfFindings(byPull, test, ({ outcome }) => outcome !== 'matched');
  return {
    total: countFindings(all),
    matched: ofFate('matched'),
    outcomes: Object.fromEntries(
      FINDING_OUTCOMES.map((outcome) => [outcome, ofFate(outcome)]),
    ) as BotFindingFigures['outcomes'],
    acted_on: shareOfOwn(({ outcome }) => isActedOn(outcome)),
    disputed: shareOfOwn(({ outcome }) => outcome === 'disputed'),
    receptions: receptionShares(byPull),
    accepted_or_changed: shareOfFindings(
      byPull,
      ({ reception }) => reception === 'accepted' || reception === 'changed',
    ),
  };
}

export function receptionShares(byPull: BotFindings[][]) {
  const shares = RECEPTIONS.map((wanted) => [
    wanted,
    shareOfFindings(byPull, ({ reception }) => reception === wanted),
  ]);
  return Object.fromEntries(shares) as Record<BotFindings['reception'], Rate>;
}

export function shareOfFindings(
  byPull: BotFindings[][],
  test: FindingTest,
  among?: FindingTest,
): Rate {
  return clusteredShare(
    byPull.map((findings) => ({
      hits: countFindings(findings, test),
      size: countFindings(findings, among),
    })),
  );
}

export function countFindings(findings: BotFindings[], test: FindingTest = () => true): number {
  return sum(findings.filter(test).map(({ count }) => count));
}

type FindingTest = (findings: BotFindings) => boolean;
