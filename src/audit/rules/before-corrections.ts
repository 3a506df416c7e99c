import type { FindingStatus } from '../../model/audit.js';
import type { Comparison } from '../../model/judgement.js';
import { placeFinding, type Team } from './human-findings.js';
import { type Points, pointsOf, type ReviewPoint } from './points.js';

/**
 * Notes on each overruled point what it would be without any correction, so that a report can say
 * how many gaps were removed by hand.
 */
export function withStatusBefore(team: Team, comparison: Comparison, points: Points): Points {
  const isOverruled = ({ correction }: ReviewPoint) => correction?.is !== undefined;
  if (![...points.findings, ...points.others].some(isOverruled)) return points;
  const { findings } = pointsOf(team.pull, comparison, new Map());
  const noted = (point: ReviewPoint): ReviewPoint => {
    if (!isOverruled(point)) return point;
    const judged = findings.find(({ labels }) => labels.id === point.labels.id);
    return { ...point, before: judged ? statusOf(team, judged) : 'no-finding' };
  };
  return { ...points, findings: points.findings.map(noted), others: points.others.map(noted) };
}

function statusOf(team: Team, point: ReviewPoint): FindingStatus {
  if (team.histories.size === 0) return 'unreviewed';
  const placed = placeFinding(team, point, '');
  return 'kind' in placed ? placed.kind : 'matched';
}
