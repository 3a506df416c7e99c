import type { Figures } from '../../mine/figures/figures.js';

/** How a report speaks of its bots. It stays true where other bots ran and are not counted. */
export interface BotWords {
  isOne: boolean;
  /** "CodeRabbit", or "the bots". */
  name: string;
  /** To follow "the PRs that". */
  didNotReview: string;
  /** "no bot", or "no counted bot". */
  none: string;
}

export function botWords({ bots, scope }: Figures): BotWords {
  const none = scope.agents.length > 0 ? 'no counted bot' : 'no bot';
  const [only] = bots;
  if (only && bots.length === 1) {
    return { isOne: true, name: only.name, didNotReview: `${only.name} did not review`, none };
  }
  return {
    isOne: !only,
    name: only ? 'the bots' : 'a bot',
    didNotReview: `${none} reviewed`,
    none,
  };
}
