import type { BotFigures, HeadToHead } from '../../mine/figures/bots.js';
import { cutNote, heading, note, type ReportBlock, table } from '../document.js';
import { pulls, shareCell, whole } from '../numbers.js';
import { aside, badge, joined, rich } from '../rich-text.js';
import type { ReportInput } from './citations.js';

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
            aside(`(against ${rival.name}, ${pulls(pair.prs)})`),
          ],
          ' ',
        ),
        shareCell(side.catches),
        side.shared,
        rich`${side.unique} ${aside(`(${whole(side.unique_acted_on)} acted on, ${whole(side.unique_catches)} raised by people)`)}`,
      ]),
      { label, unit: 'share', bars: rows.map(({ side }) => side.catches), paired: true },
    ),
    ...cutNote(pairs.length, figures.head_to_head.length, 'pairs'),
    note(
      "A bot is marked ahead only if it raised more of people's findings than chance explains, allowing for the number of pairs.",
    ),
  ];
}

export function droppingBlocks(bots: BotFigures[]): ReportBlock[] {
  const active = bots.filter(({ coverage }) => coverage.count > 0);
  if (active.length === 0) return [];
  return [
    heading('What dropping each would lose'),
    ...table(
      [
        'Without',
        'Left with no bot',
        'Findings that people raised too',
        'Findings acted on',
        'Other findings',
      ],
      active.map(({ name, if_dropped: lost }) => [
        name,
        pulls(lost.prs_left_without_bot),
        lost.catches,
        lost.acted_on,
        lost.other,
      ]),
    ),
    note(
      'These are findings that no other bot raised. Those that people raised too, addressed or endorsed count as useful. A bot that marks its own findings as addressed leaves more such signs than one that does not.',
    ),
  ];
}
