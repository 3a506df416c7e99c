import type { Figures } from '../../mine/figures/figures.js';
import type { BotChange, RateChange, Trend } from '../../mine/figures/trend.js';
import { FEWEST_PULLS } from '../../mine/trend/rate-change.js';
import { counted } from '../../util/text.js';
import { describePeriod } from '../../workspace/period.js';
import { changeRows, MEASURES, movedIn } from '../content/changes.js';
import { botName, firstFew } from '../content/citations.js';
import { caution } from '../content/labels.js';
import { hasMoved, trendRows } from '../content/trend.js';
import { decimal, percent, pulls, type RateRows } from '../numbers.js';
import { code, listed, type Rich, type RichPart, rich, rowsLink } from '../rich-text.js';
import { type AnswerText, answered, anyBot, unanswered } from './answer.js';

type Baseline = NonNullable<Trend['baseline']>;
type Fix = Trend['fixes'][number];

const BEYOND_CHANCE = 'That is more than chance explains.';
const MOST_MEASURES = 2;
const VERDICTS: Record<RateChange['direction'], string> = {
  shrinking: 'Yes: there are fewer gaps.',
  growing: 'No: there are more gaps.',
  steady: 'It is steady.',
  'too-few-to-tell': 'Too few to tell.',
};

/** A change that the user named comes first, because it is the question that they asked. */
export function trendAnswer(figures: Figures): AnswerText {
  const { changes = [], baseline, fixes } = figures.trend;
  const moved = changes.find((one) => movedIn(one).length > 0);
  if (moved) return changeAnswer(figures, moved);
  const [unmoved] = changes.toSorted((a, b) => thinnerSide(b) - thinnerSide(a));
  const change = unmoved && unclearChange(figures, unmoved);
  const fix = fixes.find(hasMoved);
  const periods = baseline && periodsAnswer(figures, baseline);
  const known = periods?.isOpen === false ? periods : fix && fixAnswer(figures, fix);
  if (!known) return change ?? periods ?? noBaseline(figures.trend);
  return change ? answered(known.verdict, known.detail, change.verdict) : known;
}

function changeAnswer(figures: Figures, change: BotChange): AnswerText {
  // Gaps come last among the measures, and matter most.
  const steps = movedIn(change)
    .toSorted((a, b) => Number(b === 'gaps_per_pr') - Number(a === 'gaps_per_pr'))
    .map((measure, at) => {
      const { name, isShare } = MEASURES[measure];
      const [from, to] = [change[measure].before, change[measure].after].map(({ value }) =>
        (isShare ? percent : decimal)(value ?? 0),
      );
      return `its ${name} ${at === 0 ? 'went ' : ''}from ${from} to ${to}`;
    });
  const isMixed = !['better', 'worse'].includes(effectOf(change));
  return answered(
    `${botName(figures, change.bot)} ${EFFECTS[effectOf(change)]} since the change of ${change.changed_on}.`,
    rich`Over ${pullsOnEachSide(figures, change)}, ${listed(isMixed ? steps : steps.slice(0, MOST_MEASURES))}.`,
    BEYOND_CHANCE,
    othersThatMoved(figures, change),
    caution(change.caveats),
  );
}

const EFFECTS = {
  better: 'does better',
  worse: 'does worse',
  mixed: 'does better in part, and worse in part,',
  growing: 'says more',
  shrinking: 'says less',
};

function effectOf(change: BotChange): keyof typeof EFFECTS {
  const rated = movedIn(change).filter((measure) => MEASURES[measure].better !== null);
  const better = rated.filter((measure) => MEASURES[measure].better === change[measure].direction);
  if (rated.length === 0) {
    return change.findings_per_pr.direction === 'growing' ? 'growing' : 'shrinking';
  }
  if (better.length === 0) return 'worse';
  return better.length === rated.length ? 'better' : 'mixed';
}

/** Good news about one bot must not hide bad news about another, or about the whole. */
function othersThatMoved(figures: Figures, told: BotChange): RichPart {
  const { changes = [], baseline } = figures.trend;
  const others = changes
    .filter((one) => one !== told && movedIn(one).length > 0)
    .map(
      (one) => rich`${botName(figures, one.bot)} ${EFFECTS[effectOf(one)]} since ${one.changed_on}`,
    );
  const overall = baseline && hasMoved(baseline.overall) ? baseline.overall.direction : null;
  const all = overall ? [rich`gaps are ${overall} against the earlier period`, ...others] : others;
  return all.length > 0 && rich`Also, ${firstFew(all, 2)}.`;
}

function unclearChange(figures: Figures, change: BotChange): AnswerText {
  const [bot, day] = [botName(figures, change.bot), change.changed_on];
  const { before } = change.findings_per_pr;
  if (thinnerSide(change) === 0) {
    return unanswered(
      `No data ${before.of === 0 ? 'before' : 'after'} the change of ${day}.`,
      `It takes a period in which ${bot} reviewed PRs on both sides of that day.`,
    );
  }
  const sides = pullsOnEachSide(figures, change);
  // Under this many nothing is tested, so "no difference" would be no finding at all.
  if (thinnerSide(change) < FEWEST_PULLS) {
    return unanswered(
      `Too few PRs to tell what the change of ${day} did.`,
      rich`It takes at least ${FEWEST_PULLS} on each side, and ${bot} reviewed ${sides}.`,
    );
  }
  return unanswered(
    `No clear difference in ${bot} since the change of ${day}.`,
    rich`That rests on ${sides}, and a longer period could show one.`,
  );
}

function periodsAnswer(
  figures: Figures,
  { period, overall, topics, caveats }: Baseline,
): AnswerText {
  const { before, after, direction } = overall;
  if (before.of === 0 || after.of === 0) {
    const when = before.of === 0 ? `the earlier period, ${describePeriod(period)},` : 'this period';
    return unanswered(
      'No data.',
      `No PR of ${when} was reviewed by both a person and ${anyBot(figures)}.`,
    );
  }
  const rows = trendRows(figures, null);
  const step = rich`Gaps per PR went from ${decimal(before.value ?? 0)} on ${pulls(before.of)} in the earlier period to ${decimal(after.value ?? 0)} on ${rowsLink(after.of, rows.of, pulls(after.of))} in this one`;
  const fixes = figures.trend.fixes.filter(hasMoved);
  const moved = [
    ...fixes.map(({ title, direction }) => rich`“${title}” is ${direction} since its fix`),
    ...topics
      .filter((topic) => hasMoved(topic) && !fixes.some(({ id }) => id === topic.id))
      .map(({ title, direction }) => rich`“${title}” is ${direction}`),
  ];
  const care = caution([...caveats, ...fixes.flatMap((fix) => fix.caveats)]);
  const isUnclear = direction === 'too-few-to-tell';
  if (isUnclear && moved.length === 0) {
    return unanswered(
      VERDICTS[direction],
      rich`${step}, which could be chance.`,
      'Longer periods would tell.',
    );
  }
  return answered(
    isUnclear ? 'Only some topics have clearly moved.' : VERDICTS[direction],
    rich`${step}${isUnclear && ', which could be chance'}.`,
    hasMoved(overall) && BEYOND_CHANCE,
    moved.length > 0 && rich`${firstFew(moved, 2)}.`,
    care,
  );
}

function fixAnswer(figures: Figures, fix: Fix): AnswerText {
  const rows = (days: { since?: string; before?: string }) =>
    trendRows(figures, days, { topic: fix.id });
  const others = figures.trend.fixes
    .filter((one) => one !== fix && hasMoved(one))
    .map(({ title, direction }) => rich`“${title}” is ${direction} since its fix`);
  return answered(
    `“${fix.title}” is ${fix.direction} since its fix.`,
    rich`People found ${gapsOnPulls(fix.before, rows({ before: fix.fixed_on }))} before it, and ${gapsOnPulls(fix.after, rows({ since: fix.fixed_on }))} since.`,
    BEYOND_CHANCE,
    others.length > 0 && rich`${firstFew(others, 2)}.`,
    caution(fix.caveats),
  );
}

function gapsOnPulls({ count, of }: Fix['before'], rows: RateRows): Rich {
  return rich`${rowsLink(count, rows.count, counted(count, 'such gap'))} on ${rowsLink(of, rows.of, pulls(of))}`;
}

function noBaseline({ instruction_history }: Trend): AnswerText {
  const day = instruction_history?.edits[0]?.date;
  return {
    ...unanswered('Not known yet.', 'It takes an earlier period to compare with.'),
    command: day
      ? rich`To compare before and after a bot's instructions last changed: ${code(`--changed-on ${day}`)}`
      : rich`To compare with the period before: ${code('--baseline previous')}`,
  };
}

/** "27 PRs before and 28 PRs after". */
function pullsOnEachSide(figures: Figures, change: BotChange): Rich {
  const reviewed = (side: 'before' | 'after') => {
    const { of } = change.findings_per_pr[side];
    return rowsLink(of, changeRows(figures, change, side, 'findings_per_pr').of, pulls(of));
  };
  return rich`${reviewed('before')} before and ${reviewed('after')} after`;
}

/** How many PRs the side with fewer of them has. */
function thinnerSide({ findings_per_pr: { before, after } }: BotChange): number {
  return Math.min(before.of, after.of);
}
