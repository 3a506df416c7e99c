import type { Figures } from '../../mine/figures/figures.js';
import type { Caveat, RateChange, Trend } from '../../mine/figures/trend.js';
import { sum, unique } from '../../util/collections.js';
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
import { linkedMeanText, meanCell, meanText, pulls, type RateRows } from '../numbers.js';
import {
  aside,
  code,
  joined,
  listed,
  type Rich,
  type RichPart,
  rich,
  sentences,
  strong,
} from '../rich-text.js';
import { firstFew, type ReportInput } from './citations.js';
import { CAVEATS, DIRECTIONS } from './labels.js';
import { gapRateRows } from './queries.js';

const VERDICTS: Record<RateChange['direction'], string> = {
  shrinking: 'Yes: fewer gaps per PR.',
  growing: 'No: more gaps per PR.',
  steady: 'It is steady.',
  'too-few-to-tell': 'Too few to tell.',
};
const FEWEST_TO_DRAW = 10;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const NO_BASELINE = rich`No earlier period was compared. ${code('--baseline previous')} gathers the one before.`;

export function trendAnswer(figures: Figures): Omit<SummaryAnswer, 'question'> {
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
      alsoMoved(moved),
    );
  }
  const [fix] = fixes;
  if (!fix) return answer('No baseline yet.', NO_BASELINE);
  const before = trendRows(figures, { before: fix.fixed_on }, { topic: fix.id });
  const since = trendRows(figures, { since: fix.fixed_on }, { topic: fix.id });
  return answer(
    `“${fix.title}” is ${fix.direction}.`,
    rich`Its gaps per PR went from ${linkedMeanText(fix.before, before)} before its fix to ${linkedMeanText(fix.after, since)} since.`,
    alsoMoved(moved.slice(1)),
    'The other topics have no baseline.',
  );
}

export function trendSection({ figures, room }: ReportInput): ReportSection {
  const { baseline, fixes } = figures.trend;
  const topics = movedFirst(baseline?.topics ?? []).slice(0, room.rows);
  const shownFixes = movedFirst(fixes).slice(0, room.rows);
  const cells = ({ before, after, direction }: RateChange, topic?: string) => [
    meanCell(before),
    meanCell(after, trendRows(figures, null, { topic })),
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
        meanCell(fix.before, trendRows(figures, { before: fix.fixed_on }, { topic: fix.id })),
        meanCell(fix.after, trendRows(figures, { since: fix.fixed_on }, { topic: fix.id })),
        joined(
          [DIRECTIONS[fix.direction], ...fix.caveats.map((id) => aside(`(${CAVEATS[id]})`))],
          ' ',
        ),
      ]),
    ),
    cutNote(shownFixes.length, fixes.length, 'fixes'),
    (baseline !== null || fixes.length > 0) &&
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
  const rows = filled.map(({ start, gaps_per_pr }) => {
    const before = points.find((later) => later.start > start)?.start;
    return [start, meanCell(gaps_per_pr, trendRows(figures, { since: start, before }))];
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

function caution(caveats: Caveat[]): Rich | false {
  const reasons = unique(caveats).map((id) => CAVEATS[id]);
  return reasons.length > 0 && rich`${strong('Take care:')} ${listed(reasons)}.`;
}
