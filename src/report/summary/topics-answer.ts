import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { pullsWith } from '../content/queries.js';
import { pulls } from '../numbers.js';
import { listed, type Rich, type RichPart, rich, rowsLink, strong } from '../rich-text.js';
import { NO_TOPIC } from '../row-query.js';
import { type AnswerText, answered, needsBoth, unanswered } from './answer.js';
import {
  leaders,
  marginOver,
  type Standing,
  standingOf,
  standings,
  standingText,
} from './standings.js';

const NAMED = 3;
const CLEAR_MARGIN = 2;
/** A topic on fewer PRs is only a hint. */
const FEWEST_FOR_A_PATTERN = 4;

/** Serious gaps lead, so that a common nit does not hide a few bugs. */
export function topicsAnswer(figures: Figures): AnswerText {
  const { per_pr } = figures.gaps;
  if (per_pr.of === 0) return unanswered('No data.', needsBoth(figures));
  if (per_pr.count === 0) return unanswered('No gaps so far.', 'More PRs may show some.');
  const [grave, all] = [standings(figures, true), standings(figures, false)];
  const ranked = leaders(grave).length > 0 ? grave : all;
  const [first] = leaders(ranked);
  if (!first) {
    return unanswered(
      'No topic recurs yet.',
      'It takes gaps of one kind on several PRs.',
      withNoTopic(figures, false, 2),
      formerLeader(figures, []),
    );
  }
  const loose = { count: looseCount(figures, first.serious), of: per_pr.of };
  const isScattered = marginOver(first, loose) <= -1;
  const named = [ranking(ranked), withNoTopic(figures, first.serious, first.count)];
  const asides: RichPart[] = [
    first.topic.tracking.recurs_after_close > 0 &&
      strong(`${titleOf(first)} recurs, though its issue is closed.`),
    first.serious
      ? withMinorGaps(all, first)
      : grave.length > 0 && 'No topic has serious gaps on more than one PR.',
    formerLeader(figures, leaders(ranked)),
  ];
  return answered(
    isScattered ? 'Most often, things that fit no topic.' : verdictOn(ranked),
    ...(isScattered ? named.toReversed() : named),
    ...asides,
  );
}

/** The verdict itself says how sure it is, since many will read no further. */
function verdictOn(ranked: Standing[]): Rich {
  const tied = leaders(ranked);
  const [first, second] = ranked as [Standing, Standing?];
  if (tied.length > 1) {
    const isExact = tied.every((one) => marginOver(first, one) === 0);
    const sides = tied.length === 2 ? listed(tied.map(titleOf)) : `${tied.length} topics`;
    return rich`A ${isExact ? 'tie' : 'near tie'} between ${sides}.`;
  }
  if (first.count < FEWEST_FOR_A_PATTERN) return rich`Perhaps ${titleOf(first)}, but on few PRs.`;
  const isClear = !second || marginOver(first, second) >= CLEAR_MARGIN;
  return isClear ? rich`${first.topic.title}.` : rich`Probably ${titleOf(first)}.`;
}

/** The topics that are level, or else the first and its runner-up. */
function ranking(ranked: Standing[]): Rich {
  const tied = leaders(ranked);
  const shown = tied.length > 1 ? tied : ranked.slice(0, 2);
  const each = shown.map((one, at) => rich`${titleOf(one)} ${standingText(one, shown[at - 1])}`);
  const rest = each.length - NAMED;
  return rich`${shown[0]?.serious ? 'Serious gaps' : 'Gaps'} came up in ${listed([...each.slice(0, NAMED), rest > 0 && counted(rest, 'more topic')].filter(Boolean))}.`;
}

/** The gaps that fit no topic, if they are on at least `fewest` PRs. */
function withNoTopic(figures: Figures, serious: boolean, fewest: number): RichPart {
  const count = looseCount(figures, serious);
  const rows = pullsWith({ topic: NO_TOPIC, serious: serious || undefined });
  return (
    count >= fewest &&
    rich`${serious ? 'Serious gaps' : 'Gaps'} that fit no topic came up on ${rowsLink(count, rows, pulls(count))}.`
  );
}

function looseCount({ uncategorised }: Figures, serious: boolean): number {
  return serious ? (uncategorised.serious?.prs ?? 0) : uncategorised.prs;
}

function withMinorGaps(all: Standing[], named: Standing): RichPart {
  const tied = leaders(all);
  const [first] = tied;
  if (!first || first.topic === named.topic) return null;
  return rich`Counting minor gaps too, ${tied.length > 1 ? 'one of the commonest topics' : 'the commonest topic'} is ${titleOf(first)}, ${standingText(first)}.`;
}

/** The topic on most PRs, if a fix has taken it off the top. */
function formerLeader(figures: Figures, named: Standing[]): RichPart {
  const [most] = figures.topics;
  if (!most || most.prs < 2 || named.some(({ topic }) => topic === most)) return null;
  const standing = standingOf(figures, most);
  const isLeading = leaders(standings(figures, false)).some(({ topic }) => topic === most);
  return (
    standing.since !== undefined &&
    !isLeading &&
    rich`${titleOf(standing)} used to lead, and came up ${standingText(standing)}.`
  );
}

function titleOf({ topic }: Standing): string {
  return `“${topic.title}”`;
}
