import type { BotFigures, BotFindingFigures, Scorecard } from '../../mine/figures/bots.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { Rate } from '../../util/statistics/intervals.js';
import { counted } from '../../util/text.js';
import { note, present, type ReportBlock, table } from '../document.js';
import { decimal, meanCell, NO_DATA, pulls, type RateRows, shareCell } from '../numbers.js';
import { aside, type Rich, type RichPart, rich, rowsLink, strong } from '../rich-text.js';
import type { RowFilters } from '../row-query.js';
import { quotesOf, type ReportInput } from './citations.js';
import { SEVERITY_LABELS } from './labels.js';
import { botFindingsWith, findingsWith, gapRateRows, pullsWith } from './queries.js';
import { gapsCell } from './serious.js';

type Receptions = NonNullable<BotFindingFigures['receptions']>;
type Reception = keyof Receptions;

const SHOWN: Reception[] = ['accepted', 'changed', 'rejected', 'ignored', 'unknown'];

export const RECEPTIONS_NOTE =
  'A finding is accepted if people fixed it, agreed with it or raised it too, and rejected if they disputed it. Where no reply tells, it counts as changed if the lines under it changed afterwards, and as ignored if they were merged unchanged and nobody replied. That is a weaker sign than a reply: lines change for other reasons, and a fix may be made elsewhere. The rest are not known, such as a finding on a whole file, on an abandoned PR or with an unclear reply.';

export function receptionRows(reception: Reception, filters: RowFilters = {}): RateRows {
  return { count: botFindingsWith({ ...filters, reception }), of: botFindingsWith(filters) };
}

export function scorecardBlocks(writing: ReportInput, bot: BotFigures): ReportBlock[] {
  const { id, scorecard: card } = bot;
  if (!card || card.findings_per_pr.of === 0) return [];
  const quoted = (title: string, quotes: Parameters<typeof quotesOf>[1]) => {
    const blocks = quotesOf(writing, quotes);
    return blocks.length > 0 ? [note(title), ...blocks] : [];
  };
  const known = { bot: id, lines_changed: [true, false] };
  const rows = { count: botFindingsWith({ bot: id }), of: pullsWith({ reviewed_by: id }) };
  return [
    ...table(
      ['Measure', 'Figure'],
      present<RichPart[]>([
        ['Its findings per PR', meanCell(card.findings_per_pr, rows)],
        [
          'Its findings whose lines changed, undisputed',
          shareCell(card.lines_changed, {
            count: botFindingsWith({
              bot: id,
              lines_changed: true,
              not: { reception: 'rejected' },
            }),
            of: botFindingsWith(known),
          }),
        ],
        [
          "People's findings whose lines changed, on the same PRs",
          shareCell(card.lines_changed_for_people, {
            count: findingsWith({ bot: id, lines_changed: true }),
            of: findingsWith(known),
          }),
        ],
        [
          'What people caught and it missed, per PR',
          gapsCell(bot.gaps_per_pr, bot.serious_gaps_per_pr?.count, gapRateRows({}, { bot: id })),
        ],
        ['Typical time from a push to its review, at most', waitCell(card.minutes_after_push)],
        card.under_person_login > 0 && [
          "Its findings posted under a person's login",
          rowsLink(card.under_person_login, botFindingsWith({ bot: id, pasted_by: id })),
        ],
        ...costRows(writing.figures, bot),
      ]),
    ),
    ...severityTable(id, card),
    ...quoted('Its best catches:', card.best_catches),
    ...quoted('Serious problems that people caught and it missed:', card.serious_misses),
    ...quoted('Other things that it missed:', card.other_misses),
  ];
}

function severityTable(bot: string, card: Scorecard): ReportBlock[] {
  if (card.findings_per_pr.count === 0) return [];
  const cells = (shares: Receptions, filters: RowFilters) =>
    SHOWN.map((kind) => shareCell(shares[kind], receptionRows(kind, filters)));
  return table(
    ['Severity that it gave', 'Accepted', 'Lines changed', 'Rejected', 'Ignored', 'Not known'],
    [
      [strong('All'), ...cells(card, { bot })],
      ...(card.by_severity.length > 1 ? card.by_severity : []).map(({ severity, ...shares }) => [
        SEVERITY_LABELS[severity],
        ...cells(shares, { bot, severity }),
      ]),
    ],
  );
}

function costRows(
  { scope }: Figures,
  { id, cost, cost_per_useful_finding: each }: BotFigures,
): RichPart[][] {
  if (!cost) return [];
  const { total, monthly, months, useful_per_pr: useful, low, high, scale } = cost;
  const rows = botFindingsWith({ bot: id, reception: 'accepted', not: { pasted_by: id } });
  const basis = rich`${rowsLink(useful.count, rows, counted(useful.count, 'accepted finding'))}${scale > 1 ? `, scaled up ${decimal(scale)} times to all closed PRs` : ''}`;
  const where = counted(scope.repos.length, 'repository', 'repositories');
  return present<RichPart[]>([
    [
      'Its cost in the period',
      rich`${strong(money(total))} ${aside(`(${decimal(months)} months at ${money(monthly)}, all set against this report's ${where})`)}`,
    ],
    [
      'Cost per useful finding',
      typeof each === 'number' && low !== null && high !== null
        ? rich`${strong(money(each))} ${aside(rich`(${basis}, ${money(low)}–${money(high)})`)}`
        : 'no finding is known to be useful',
    ],
    cost.counting_changed !== null && [
      'The same, if findings whose lines changed count as useful',
      money(cost.counting_changed),
    ],
  ]);
}

function waitCell({ value, low, high, of }: Omit<Rate, 'count'>): Rich {
  if (value === null) return [NO_DATA];
  const range =
    low === null || high === null
      ? 'too few for an interval'
      : `${duration(low)} to ${duration(high)}`;
  return rich`${strong(duration(value))} ${aside(`(the median of ${pulls(of)}, ${range})`)}`;
}

function duration(minutes: number): string {
  if (minutes < 1) return counted(Math.round(60 * minutes), 'second');
  if (minutes < 120) return counted(Math.round(minutes), 'minute');
  const hours = minutes / 60;
  return hours < 48 ? counted(Math.round(hours), 'hour') : counted(Math.round(hours / 24), 'day');
}

/** The configuration names no currency. */
export function money(amount: number): string {
  const digits = amount < 100 && !Number.isInteger(amount) ? 2 : 0;
  return amount.toLocaleString('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
