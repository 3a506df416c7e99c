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
  section,
  table,
} from '../document.js';
import { pulls, type RateRows } from '../numbers.js';
import { aside, code, joined, rich, sentences, strong } from '../rich-text.js';
import { changeBlocks } from './changes.js';
import type { ReportInput } from './citations.js';
import { CAVEATS, caution, DIRECTIONS } from './labels.js';
import { gapRateRows } from './queries.js';
import { gapsCell } from './serious.js';

const FEWEST_TO_DRAW = 10;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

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
            `The baseline, the period that this one is compared with, is ${describePeriod(baseline.period)}, with ${pulls(baseline.audited)} audited.`,
            caution(baseline.caveats),
          )
        : rich`No earlier period was compared. ${code('--baseline previous')} gathers the one before.`,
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
export function trendRows(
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

export function hasMoved({ direction }: RateChange): boolean {
  return direction === 'growing' || direction === 'shrinking';
}

function movedFirst<T extends RateChange>(changes: T[]): T[] {
  return changes.toSorted((a, b) => Number(hasMoved(b)) - Number(hasMoved(a)));
}
