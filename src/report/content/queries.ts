// The rows behind the counts that several sections give.

import type { BotFigures } from '../../mine/figures/bots.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { RateRows } from '../numbers.js';
import type { RowFilters, RowQuery } from '../row-query.js';

type Narrowing = Omit<RowQuery, 'list'>;

/** The outcomes of a bot's findings that no person raised too. */
export const BOT_ONLY: Narrowing = { not: { outcome: 'matched' } };
export const NOT_REVIEWED: Narrowing = { not: { stage: 'bot-reviewed' } };
export const ACTED_ON: Narrowing = { outcome: ['addressed', 'endorsed'] };

export function pullsWith(filters: Narrowing = {}): RowQuery {
  return { list: 'prs', ...filters };
}

export function findingsWith(filters: Narrowing = {}): RowQuery {
  return { list: 'findings', ...filters };
}

export function gapsWith(filters: Narrowing = {}): RowQuery {
  return { list: 'findings', status: 'gap', ...filters };
}

export function botFindingsWith(filters: Narrowing = {}): RowQuery {
  return { list: 'bot-findings', ...filters };
}

/** Of a rate of gaps per compared PR. `both` narrows the PRs too, and `gaps` only the gaps. */
export function gapRateRows(gaps: Narrowing = {}, both: RowFilters = {}): RateRows {
  return { count: gapsWith({ ...both, ...gaps }), of: pullsWith({ stage: 'compared', ...both }) };
}

/** Of the share of people's findings that a bot raised too. */
export function overlapRows(filters: RowFilters = {}): RateRows {
  return {
    count: findingsWith({ ...filters, status: 'matched' }),
    of: findingsWith({ ...filters, status: ['gap', 'matched'] }),
  };
}

/** Of the share of bot-only findings that had some outcome. */
export function outcomeRows(outcome: Narrowing, bot?: string): RateRows {
  return { count: botFindingsWith({ bot, ...outcome }), of: botFindingsWith({ bot, ...BOT_ONLY }) };
}

/** Of a bot's coverage, which counts only the repositories in which it appears. */
export function coverageRows({ repos }: Figures, { id }: BotFigures): RateRows {
  const own = repos.filter(({ bots }) => bots.some((bot) => bot.id === id));
  return {
    count: pullsWith({ bot: id, stage: 'bot-reviewed' }),
    of: pullsWith(own.length < repos.length ? { repo: own.map(({ repo }) => repo) } : {}),
  };
}

export function mismatchRows(mismatch: 'wording' | 'severity', bot?: string): RateRows {
  return { count: pullsWith({ bot, mismatch }), of: pullsWith({ bot, mismatch: 'checked' }) };
}
