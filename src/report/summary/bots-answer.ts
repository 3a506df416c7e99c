import type { BotFigures, HeadToHead, Scorecard } from '../../mine/figures/bots.js';
import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { cite } from '../content/citations.js';
import { concentratedRows } from '../content/concentration.js';
import { onlyBy, rankedSides } from '../content/head-to-head.js';
import { ACTED_ON, botFindingsWith, overlapRows, pullsWith } from '../content/queries.js';
import { money, receptionRows } from '../content/scorecard.js';
import { present } from '../document.js';
import { percent, pulls } from '../numbers.js';
import { listed, type Rich, type RichPart, rich, rowsLink, sentences } from '../rich-text.js';
import { type AnswerText, answered, anyBot, unanswered } from './answer.js';

/** Under this many shared PRs, no clear winner means too few, and not a close race. */
const ENOUGH_SHARED = 30;
const FEWEST_FINDINGS = 10;
const NAMED = 3;

export function botsAnswer(figures: Figures): AnswerText {
  const { bots, head_to_head } = figures;
  const active = bots.filter(({ coverage }) => coverage.count > 0);
  const [first] = active;
  if (!first) return unanswered('No data.', `It takes PRs that ${anyBot(figures)} has reviewed.`);
  if (active.length === 1) return worthOf(figures, first);
  const pairs = head_to_head.toSorted((a, b) => b.compared - a.compared);
  const pair = pairs.find(({ ahead }) => ahead !== null) ?? pairs[0];
  if (!pair || (pair.ahead === null && pair.compared < ENOUGH_SHARED)) {
    return unanswered(
      'Too few to tell.',
      rich`It takes about ${ENOUGH_SHARED} PRs that two bots and a person all review, and ${pair?.compared ? rich`the most here is ${sharedPulls(pair)}` : 'there are none'}.`,
    );
  }
  const [leader, other] = rankedSides(pair);
  return answered(
    pair.ahead === null
      ? `It is too close to call between ${leader.name} and ${other.name}.`
      : `${leader.name} catches more than ${other.name}.`,
    contest(pair),
    ...bots.filter(({ id }) => id === other.id).map(lossWithout),
    costs(active),
  );
}

/** One bot has no rival, so it is measured by what people did with its findings. */
function worthOf(figures: Figures, bot: BotFigures): AnswerText {
  const { id, name, scorecard: card } = bot;
  if (!card) return unanswered('Not known.', 'It takes a second bot to compare it with.');
  const { count, of } = card.findings_per_pr;
  const reviewed = rowsLink(of, pullsWith({ reviewed_by: id }), pulls(of));
  if (count === 0) {
    return answered(rich`${name} raised nothing on ${reviewed}.`, costs([bot]));
  }
  const all = rowsLink(count, botFindingsWith({ bot: id }), counted(count, 'finding'));
  if (count === 1) {
    return unanswered(
      'Too few to tell.',
      rich`${name} made only ${all} on ${reviewed}.`,
      costs([bot]),
    );
  }
  const some = (kind: Parameters<typeof receptionRows>[0]) =>
    card[kind].count > 0 && rowsLink(card[kind].count, receptionRows(kind, { bot: id }).count);
  const [accepted, changed, unknown] = [some('accepted'), some('changed'), some('unknown')];
  const pasted = card.under_person_login;
  const fates = present<Rich>([
    !!accepted && !!changed && rich`changed the code after ${changed} more`,
    card.rejected.count > 0 && rich`rejected ${some('rejected')}`,
    card.ignored.count > 0 && rich`ignored ${some('ignored')}`,
    !!unknown && rich`left no clear sign on ${unknown}`,
  ]);
  let verdict = rich`Nothing shows that people used its ${all}.`;
  if (changed) verdict = rich`The code changed after ${changed} of its ${all}.`;
  if (accepted) verdict = rich`People accepted ${accepted} of its ${all}.`;
  return answered(
    verdict,
    fates.length > 0 &&
      rich`Of ${accepted || changed ? 'the rest' : 'those'}, people ${listed(fates)}.`,
    acceptedOnOnePull(figures, id),
    3 * pasted >= count &&
      rich`People posted ${rowsLink(pasted, botFindingsWith({ bot: id, pasted_by: id }))} of its findings under their own names.`,
    changed && weakerSign(card),
    count < FEWEST_FINDINGS && 'So few findings say little about it.',
    costs([bot]),
  );
}

function acceptedOnOnePull(figures: Figures, bot: string): RichPart {
  const one = figures.concentration?.find(
    ({ figure, subject, source }) =>
      figure === 'bot-accepted' && subject === bot && source === 'pr',
  );
  if (!one) return null;
  return rich`One PR, ${cite(figures, one)}, has ${rowsLink(one.count, concentratedRows(one).part)} of those accepted.`;
}

function weakerSign({ lines_changed: own, lines_changed_for_people: people }: Scorecard): string {
  const start = 'Changed code is a weaker sign than a reply';
  return own.value === null || people.value === null
    ? `${start}.`
    : `${start}: with no dispute, it follows ${percent(own.value)} of the bot's findings, against ${percent(people.value)} of people's.`;
}

function contest(pair: HeadToHead): Rich {
  const [leader, other] = rankedSides(pair);
  const rows = overlapRows({ bot: leader.id, reviewed_by: other.id });
  const rival = overlapRows({ bot: other.id, reviewed_by: leader.id });
  const { count, of } = leader.catches;
  const lead = pair.ahead === null ? 'could be chance' : 'chance does not explain';
  return rich`People made ${rowsLink(of, rows.of, counted(of, 'finding'))} on the ${sharedPulls(pair)} that both reviewed. Of those, ${leader.name} also raised ${rowsLink(count, rows.count)} and ${other.name} ${rowsLink(other.catches.count, rival.count)}, a lead that ${lead}.`;
}

function sharedPulls({ sides: [one, other], compared }: HeadToHead): RichPart {
  const rows = pullsWith({ bot: one?.id, reviewed_by: other?.id, stage: 'compared' });
  return rowsLink(compared, rows, pulls(compared));
}

/** A bot that is behind may still be the only one to raise some things. */
function lossWithout({ id, name, if_dropped: { acted_on: count } }: BotFigures): RichPart {
  const rows = botFindingsWith({ bot: id, ...onlyBy(id), ...ACTED_ON });
  return (
    count > 0 &&
    rich`Still, people acted on ${rowsLink(count, rows, counted(count, 'finding'))} that only ${name} made.`
  );
}

function costs(bots: BotFigures[]): Rich {
  const priced = bots.filter(({ cost }) => cost).slice(0, NAMED);
  const useful = priced.flatMap(({ name, cost_per_useful_finding: each }) =>
    typeof each === 'number' ? `${money(each)} with ${name}` : [],
  );
  const unused = priced.filter(({ cost_per_useful_finding: each }) => typeof each !== 'number');
  return sentences(
    useful.length > 0 && rich`In your currency, an accepted finding cost ${listed(useful)}.`,
    ...unused.map(
      ({ name, cost }) =>
        `${name} cost ${money(cost?.total ?? 0)} in your currency, with nothing known to be accepted.`,
    ),
  );
}
