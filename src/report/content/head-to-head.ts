import type { BotFigures, HeadToHead } from '../../mine/figures/bots.js';
import { cutNote, heading, note, type ReportBlock, table } from '../document.js';
import { pulls, shareCell } from '../numbers.js';
import { aside, badge, joined, type RichPart, rich, rowsLink } from '../rich-text.js';
import type { ReportInput } from './citations.js';
import { ACTED_ON, botFindingsWith, findingsWith, overlapRows, pullsWith } from './queries.js';

type Side = HeadToHead['sides'][number];

/** The side that raised more of people's findings comes first. */
export function rankedSides({ sides }: HeadToHead): [Side, Side] {
  return sides.toSorted((a, b) => b.catches.count - a.catches.count) as [Side, Side];
}

export function headToHeadBlocks({ figures, room }: ReportInput): ReportBlock[] {
  const pairs = figures.head_to_head.slice(0, Math.ceil(room.rows / 3));
  if (pairs.length === 0) return [];
  const rows = pairs.flatMap((pair) => {
    const [first, second] = rankedSides(pair);
    return [
      { pair, side: first, rival: second },
      { pair, side: second, rival: first },
    ];
  });
  const label = "People's findings raised";
  return [
    heading('Head to head'),
    ...table(
      ['On the PRs that both reviewed', label, 'Shared', 'Not raised by the other'],
      rows.map(({ pair, side, rival }) => [
        joined(
          [
            side.name,
            pair.ahead === side.id && badge('ahead', 'good'),
            aside(
              rich`(against ${rival.name}, ${rowsLink(pair.prs, pullsWith({ bot: side.id, stage: 'bot-reviewed', reviewed_by: rival.id }), pulls(pair.prs))})`,
            ),
          ],
          ' ',
        ),
        ...contestCells(side, rival),
      ]),
      { label, unit: 'share', bars: rows.map(({ side }) => side.catches), paired: true },
    ),
    ...cutNote(pairs.length, figures.head_to_head.length, 'pairs'),
    note(
      "A bot is marked ahead only if it raised more of people's findings than chance explains, allowing for the number of pairs.",
    ),
  ];
}

function contestCells(side: Side, rival: Side): RichPart[] {
  const met = { bot: side.id, reviewed_by: rival.id };
  const alone = { ...met, not: { raised_by: rival.id } };
  const actedOn = rowsLink(side.unique_acted_on, botFindingsWith({ ...alone, ...ACTED_ON }));
  const catches = rowsLink(side.unique_catches, findingsWith({ ...alone, status: 'matched' }));
  return [
    shareCell(side.catches, overlapRows(met)),
    rowsLink(side.shared, botFindingsWith({ ...met, raised_by: rival.id })),
    rich`${rowsLink(side.unique, botFindingsWith(alone))} ${aside(rich`(${actedOn} acted on, ${catches} raised by people)`)}`,
  ];
}

/** What would go with a bot. What a person posted from their own tool would stay. */
export function onlyBy(bot: string) {
  return { one_bot: true, not: { pasted_by: bot } };
}

export function droppingBlocks(bots: BotFigures[]): ReportBlock[] {
  const active = bots.filter(({ coverage }) => coverage.count > 0);
  if (active.length === 0) return [];
  return [
    heading('What dropping each would lose'),
    ...table(
      [
        'Without',
        'PRs that no other of these reviewed',
        'Findings that people raised too',
        'Findings acted on',
        'Other findings',
      ],
      active.map(({ id: bot, name, if_dropped: lost }) => [
        name,
        rowsLink(
          lost.prs_left_without_bot,
          pullsWith({ reviewed_by: bot, ...onlyBy(bot) }),
          pulls(lost.prs_left_without_bot),
        ),
        rowsLink(lost.catches, findingsWith({ raised_by: bot, ...onlyBy(bot) })),
        rowsLink(lost.acted_on, botFindingsWith({ bot, ...onlyBy(bot), ...ACTED_ON })),
        rowsLink(
          lost.other,
          botFindingsWith({ bot, ...onlyBy(bot), outcome: ['disputed', 'unknown'] }),
        ),
      ]),
    ),
    note(
      "These are findings that no other bot of this report raised, without those posted under a person's login. Those that people raised too, addressed or endorsed count as useful. A bot that marks its own findings as addressed leaves more such signs than one that does not.",
    ),
  ];
}
