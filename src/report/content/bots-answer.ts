import type { BotFigures, HeadToHead } from '../../mine/figures/bots.js';
import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import type { SummaryAnswer } from '../document.js';
import { pulls } from '../numbers.js';
import { listed, type Rich, rich, rowsLink, sentences } from '../rich-text.js';
import { rankedSides } from './head-to-head.js';
import { overlapRows, pullsWith } from './queries.js';
import { costInBrief, scorecardInBrief } from './scorecard.js';

const NAMED = 3;
const FEW_PULLS = 30;
const FEWEST_TO_QUOTE = 5;

export function botsAnswer({ bots, head_to_head }: Figures): Omit<SummaryAnswer, 'question'> {
  const active = bots.filter(({ coverage }) => coverage.count > 0);
  const [first] = active;
  const pairs = head_to_head.toSorted((a, b) => b.compared - a.compared);
  const pair = pairs.find(({ ahead }) => ahead !== null) ?? pairs[0];
  const answer = (text: string, detail: Rich) => ({ section: 'bots', answer: text, detail });
  if (!first) return answer('No data.', rich`No bot reviewed any of these PRs.`);
  if (active.length === 1 && first.scorecard) {
    return answer(`Only ${first.name} ran.`, scorecardInBrief(first, first.scorecard));
  }
  const costs = sentences(...active.slice(0, NAMED).map(costInBrief));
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
      sentences('No two reviewed the same PR.', losses(active), costs),
    );
  }
  const [leader, other] = rankedSides(pair);
  const undecided = pair.compared < FEW_PULLS ? 'Too few to tell.' : 'No clear winner.';
  return answer(
    pair.ahead === null ? undecided : `${leader.name} is ahead of ${other.name}.`,
    sentences(contest(pair), losses(active), costs),
  );
}

function contest(pair: HeadToHead): Rich {
  if (pair.compared < FEWEST_TO_QUOTE) {
    return rich`No two bots share even ${FEWEST_TO_QUOTE} PRs that a person reviewed.`;
  }
  const [leader, other] = rankedSides(pair);
  const met = { bot: leader.id, reviewed_by: other.id };
  const { count, of } = leader.catches;
  const shared = rowsLink(
    pair.compared,
    pullsWith({ ...met, stage: 'compared' }),
    counted(pair.compared, 'shared PR'),
  );
  const all = rowsLink(of, overlapRows(met).of, counted(of, 'finding'));
  const others = rowsLink(
    other.catches.count,
    overlapRows({ bot: other.id, reviewed_by: leader.id }).count,
  );
  return rich`On ${shared}, ${leader.name} raised ${rowsLink(count, overlapRows(met).count)} of people's ${all} and ${other.name} ${others}.`;
}

/** Each count comes with the bot's number of PRs, or the one that ran most would seem the best. */
function losses(bots: BotFigures[]): Rich {
  if (bots.every((bot) => lossOf(bot) === 0)) return [];
  const named = bots
    .toSorted((a, b) => lossOf(b) - lossOf(a))
    .slice(0, NAMED)
    .map((bot, index) =>
      index === 0
        ? rich`${bot.name} would lose ${counted(lossOf(bot), 'useful finding')} in ${pulls(bot.coverage.count)}`
        : rich`${bot.name} ${lossOf(bot)} in ${bot.coverage.count}`,
    );
  return rich`Dropping ${listed(named)}.`;
}

function lossOf({ if_dropped }: BotFigures): number {
  return if_dropped.catches + if_dropped.acted_on;
}
