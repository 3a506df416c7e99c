import type { Figures } from '../../mine/figures/figures.js';
import type { RateChange, Trend } from '../../mine/figures/trend.js';
import { sum } from '../../util/collections.js';
import { describePeriod } from '../../workspace/period.js';
import {
  cutNote,
  fold,
  heading,
  note,
  paragraph,
  type ReportBlock,
  type ReportSection,
  type SummaryAnswer,
  section,
  table,
} from '../document.js';
import { linkedMeanText, meanText, pulls, type RateRows } from '../numbers.js';
import {
  aside,
  code,
  joined,
  type Rich,
  type RichPart,
  rich,
  sentences,
  strong,
} from '../rich-text.js';
import { changeBlocks, changeInBrief } from './changes.js';
import { firstFew, type ReportInput } from './citations.js';
import { CAVEATS, caution, DIRECTIONS } from './labels.js';
import { gapRateRows } from './queries.js';
import { gapsCell } from './serious.js';

const VERDICTS: Record<RateChange['direction'], string> = {
  shrinking: 'Yes: fewer gaps per PR.',
  growing: 'No: more gaps per PR.',
  steady: 'It is steady.',
  'too-few-to-tell': 'Too few to tell.',
};
const FEWEST_TO_DRAW = 10;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const NO_BASELINE = rich`No earlier period was compared. ${code('--baseline previous')} gathers the one before.`;

/** A change that the user named comes first, because it is the question that they asked. */
export function trendAnswer(figures: Figures): Omit<SummaryAnswer, 'question'> {
  const change = changeInBrief(figures);
  const periods = periodsAnswer(figures);
  if (!change) return periods;
  const { baseline, fixes } = figures.trend;
  const isCompared = baseline !== null || fixes.some(hasMoved);
  return { ...periods, ...change, detail: sentences(change.detail, isCompared && periods.detail) };
}

function periodsAnswer(figures: Figures): Omit<SummaryAnswer, 'question'> {
  const { trend } = figures;
  const { baseline } = trend;
  const fixes = trend.fixes.filter(hasMoved);
  const topics = (baseline?.topics ?? []).filter(
    (topic) => hasMoved(topic) && !fixes.some(({ id }) => id === topic.id),
  );
  const moved = [
    ...fixes.map(({ title, direction }) => rich`“${title}” is ${direction} since its fix`),
    ...topics.map(({ title, direction }) => rich`“${title}” is ${direction}`),
  ];
  const care = caution([...(baseline?.caveats ?? []), ...fixes.flatMap(({ caveats }) => caveats)]);
  const answer = (text: string, ...detail: RichPart[]) => ({
    section: 'trend',
    answer: text,
    detail: sentences(...detail, care),
  });
  const alsoMoved = (some: Rich[]) => some.length > 0 && rich`${firstFew(some, 2)}.`;
  if (baseline) {
    const { before, after, direction } = baseline.overall;
    if (before.of === 0 && moved.length === 0) {
      const period = describePeriod(baseline.period);
      return answer('No data.', `No PR of the baseline, ${period}, had both kinds of review.`);
    }
    const isOverall = moved.length > 0 && !hasMoved(baseline.overall);
    return answer(
      isOverall ? `Overall, ${VERDICTS[direction].toLowerCase()}` : VERDICTS[direction],
      rich`Gaps per PR went from ${meanText(before)} to ${linkedMeanText(after, trendRows(figures, null))}.`,
      seriousMove(baseline.overall),
      alsoMoved(moved),
    );
  }
  const [fix] = fixes;
  if (!fix) return answer('No baseline yet.', NO_BASELINE, offeredDay(trend));
  const before = trendRows(figures, { before: fix.fixed_on }, { topic: fix.id });
  const since = trendRows(figures, { since: fix.fixed_on }, { topic: fix.id });
  return answer(
    `“${fix.title}” is ${fix.direction}.`,
    rich`Its gaps per PR went from ${linkedMeanText(fix.before, before)} before its fix to ${linkedMeanText(fix.after, since)} since.`,
    seriousMove(fix),
    alsoMoved(moved.slice(1)),
    'The other topics have no baseline.',
  );
}

function seriousMove({ serious }: RateChange): Rich | false {
  return (
    serious !== undefined && rich`Of those, ${serious.before} and ${serious.after} were serious.`
  );
}

function offeredDay({ instruction_history }: Trend): Rich | false {
  const day = instruction_history?.edits[0]?.date;
  return (
    day !== undefined &&
    rich`A bot's instructions changed on ${day}: ${code(`--changed-on ${day}`)} compares before and after.`
  );
}

export function trendSection(writing: ReportInput): ReportSection {
  const { figures, room } = writing;
  const { baseline, fixes } = figures.trend;
  const topics = movedFirst(baseline?.topics ?? []).slice(0, room.rows);
  const shownFixes = movedFirst(fixes).slice(0, room.rows);
  const cells = ({ before, after, direction, serious }: RateChange, topic?: string) => [
    gapsCell(before, serious?.before),
    gapsCell(after, serious?.after, trendRows(figures, null, { topic })),
    DIRECTIONS[direction],
  ];
  return section('trend', 'Trend', [
    paragraph(
      baseline
        ? sentences(
            `The baseline is ${describePeriod(baseline.period)}, with ${pulls(baseline.audited)} audited.`,
            caution(baseline.caveats),
          )
        : NO_BASELINE,
    ),
    timelineBlocks(figures),
    baseline &&
      table(
        ['Gaps per PR', 'Baseline', 'This period', 'Trend'],
        [
          [strong('All topics'), ...cells(baseline.overall)],
          ...topics.map((topic) => [topic.title, ...cells(topic, topic.id)]),
        ],
      ),
    cutNote(topics.length, baseline?.topics.length ?? 0, 'topics'),
    fixes.length > 0 && heading('Did the fixes work?'),
    table(
      ['Gaps per PR', 'Before the fix', 'Since', 'Trend'],
      shownFixes.map((fix) => [
        rich`${fix.title} ${aside(`(fixed on ${fix.fixed_on})`)}`,
        gapsCell(
          fix.before,
          fix.serious?.before,
          trendRows(figures, { before: fix.fixed_on }, { topic: fix.id }),
        ),
        gapsCell(
          fix.after,
          fix.serious?.after,
          trendRows(figures, { since: fix.fixed_on }, { topic: fix.id }),
        ),
        joined(
          [DIRECTIONS[fix.direction], ...fix.caveats.map((id) => aside(`(${CAVEATS[id]})`))],
          ' ',
        ),
      ]),
    ),
    cutNote(shownFixes.length, fixes.length, 'fixes'),
    changeBlocks(writing),
    (baseline !== null || fixes.length > 0 || Boolean(figures.trend.changes?.length)) &&
      note(
        'A trend is called only if chance is an unlikely cause, allowing for how many are tested at once. "Steady" rules out a rise of a half and a fall of a third. Both sides are placed in the same taxonomy.',
      ),
  ]);
}

/**
 * The rows behind a rate over some days, or with null over the report's period. There are none for
 * days of the baseline, or where the trend counts other labels than the rows show.
 */
function trendRows(
  { trend: { baseline }, verified }: Figures,
  days: { since?: string; before?: string | undefined } | null,
  gaps: { topic?: string | undefined } = {},
): RateRows {
  const spansBaseline =
    baseline && days && (!days.since || `${days.since}T00:00:00Z` < baseline.period.until);
  return spansBaseline || verified?.trend_is_local ? {} : gapRateRows(gaps, days ?? {});
}

function timelineBlocks(figures: Figures): ReportBlock[] {
  const { unit, points } = figures.trend.timeline;
  const filled = points.filter(({ gaps_per_pr }) => gaps_per_pr.of > 0);
  const compared = sum(filled.map(({ gaps_per_pr }) => gaps_per_pr.of));
  if (filled.length < 2 || compared < FEWEST_TO_DRAW) return [];
  const drawn = points.map(({ start, baseline, gaps_per_pr }) => ({
    label: pointLabel(start, unit),
    rate: gaps_per_pr,
    muted: baseline,
  }));
  const rows = filled.map(({ start, gaps_per_pr, serious }) => {
    const before = points.find((later) => later.start > start)?.start;
    return [start, gapsCell(gaps_per_pr, serious, trendRows(figures, { since: start, before }))];
  });
  return [
    { type: 'timeline', label: `Gaps per PR, by the ${unit} of closing`, points: drawn },
    ...fold(`Each ${unit} in figures`, [table([`The ${unit} from`, 'Gaps per PR'], rows)]),
  ];
}

function pointLabel(start: string, unit: Trend['timeline']['unit']): string {
  const [year, month = 1, day] = start.split('-').map(Number);
  if (unit === 'year') return `${year}`;
  if (unit === 'quarter') return `Q${Math.ceil(month / 3)} ${year}`;
  return unit === 'month' ? `${MONTHS[month - 1]} ${year}` : `${day} ${MONTHS[month - 1]}`;
}

function hasMoved({ direction }: RateChange): boolean {
  return direction === 'growing' || direction === 'shrinking';
}

function movedFirst<T extends RateChange>(changes: T[]): T[] {
  return changes.toSorted((a, b) => Number(hasMoved(b)) - Number(hasMoved(a)));
}
