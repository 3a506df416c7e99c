import type { Figures } from '../../mine/figures/figures.js';
import type { TopicFigures } from '../../mine/figures/gaps.js';
import { pullsWith } from '../content/queries.js';
import { linkedOutOf, pulls } from '../numbers.js';
import { type Rich, rich, rowsLink } from '../rich-text.js';

/** On how many of how many PRs a topic came up. */
export interface Standing {
  topic: TopicFigures;
  count: number;
  of: number;
  /** Only its serious gaps are counted. */
  serious: boolean;
  /** The day of its fix, if only the PRs since then are counted. */
  since: string | undefined;
}

/** With fewer PRs since a fix, the whole period says more about a topic than they do. */
const FEWEST_SINCE_FIX = 5;

/** A fixed topic has had fewer PRs to come up on, so topics are ranked by their shares. */
export function standings(figures: Figures, serious: boolean): Standing[] {
  return figures.topics
    .map((topic) => standingOf(figures, topic, serious))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count / b.of - a.count / a.of);
}

export function standingOf({ trend }: Figures, topic: TopicFigures, serious = false): Standing {
  const { since_fix: fixed, per_pr, prs } = topic;
  if (fixed && fixed.prs.of >= FEWEST_SINCE_FIX) {
    const { count, of } = serious ? fixed.serious_prs : fixed.prs;
    const since = trend.fixes.find(({ id }) => id === topic.id)?.fixed_on;
    return { topic, count, of, serious, since };
  }
  const count = serious ? (topic.serious?.prs ?? 0) : prs;
  return { topic, count, of: per_pr.of, serious, since: undefined };
}

/** How many standard errors one is ahead of the other. Under one, a correction or two can swap them. */
export function marginOver(first: Standing, other: Pick<Standing, 'count' | 'of'>): number {
  const lead = first.count / first.of - other.count / other.of;
  return lead / Math.sqrt(first.count / first.of ** 2 + other.count / other.of ** 2);
}

/** The first, and those on two PRs or more that it is not clearly ahead of. */
export function leaders(ranked: Standing[]): Standing[] {
  const [first] = ranked;
  return ranked.filter((one) => first && one.count >= 2 && marginOver(first, one) < 1);
}

/** "on 11 of 40 PRs", or "on 11 PRs" after another with the same PRs behind it. */
export function standingText(standing: Standing, previous?: Standing): Rich {
  const { topic, count, serious, since } = standing;
  const rows = {
    count: pullsWith({ topic: topic.id, since, serious: serious || undefined }),
    of: pullsWith({ stage: 'compared', since }),
  };
  if (previous && previous.since === since)
    return rich`on ${rowsLink(count, rows.count, pulls(count))}`;
  return rich`on ${linkedOutOf(standing, 'PR', rows)}${since !== undefined && ' since its fix'}`;
}
