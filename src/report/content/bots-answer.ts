import type { BotFigures, HeadToHead } from '../../mine/figures/bots.js';
import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import type { Answer } from '../document.js';
import { listed, type Rich, rich, sentences } from '../rich-text.js';

type Side = HeadToHead['sides'][number];

const NAMED = 3;
const FEW_PULLS = 30;

export function botsAnswer({ bots, head_to_head }: Figures): Omit<Answer, 'question'> {
  const active = bots.filter(({ coverage }) => coverage.count > 0);
  const [first] = active;
  const pair = head_to_head.find(({ ahead }) => ahead !== null) ?? head_to_head[0];
  const answer = (text: string, detail: Rich) => ({ section: 'bots', answer: text, detail });
  if (!first) return answer('No data.', rich`No bot reviewed any of these PRs.`);
  if (active.length === 1) {
    const lost = counted(lossOf(first), 'finding');
    return answer(
      `Only ${first.name} ran.`,
      rich`There is no other to compare it with. It made ${lost} that people raised too or acted on.`,
    );
  }
  if (!pair) {
    return answer(
      'They cannot be compared.',
      sentences('No two reviewed the same PR.', losses(active)),
    );
  }
  const [leader, other] = rankedSides(pair);
  const undecided = pair.compared < FEW_PULLS ? 'Too few to tell.' : 'No clear winner.';
  return answer(
    pair.ahead === null ? undecided : `${leader.name} is ahead of ${other.name}.`,
    sentences(pair.compared > 0 && contest(pair), losses(active)),
  );
}

/** The side that raised more of people's findings comes first. */
export function rankedSides({ sides }: HeadToHead): [Side, Side] {
  return sides.toSorted((a, b) => b.catches.count - a.catches.count) as [Side, Side];
}

function contest(pair: HeadToHead): Rich {
  const [leader, other] = rankedSides(pair);
  return rich`On ${counted(pair.compared, 'shared PR')}, ${leader.name} raised ${leader.catches.count} of people's ${counted(leader.catches.of, 'finding')} and ${other.name} ${other.catches.count}.`;
}

function losses(bots: BotFigures[]): Rich {
  const named = bots
    .toSorted((a, b) => lossOf(b) - lossOf(a))
    .slice(0, NAMED)
    .map((bot) => rich`${lossOf(bot)} without ${bot.name}`);
  return rich`Useful findings lost: ${listed(named)}.`;
}

function lossOf({ if_dropped }: BotFigures): number {
  return if_dropped.catches + if_dropped.acted_on;
}
