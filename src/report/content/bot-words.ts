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

/** A list of bots may name every one that ran. Figures from the first release do not tell. */
export function leavesOutBots({ scope: { agents, other_agents } }: Figures): boolean {
  return agents.length > 0 && other_agents?.length !== 0;
}

export function botWords(figures: Figures): BotWords {
  const { bots } = figures;
  const none = leavesOutBots(figures) ? 'no counted bot' : 'no bot';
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
