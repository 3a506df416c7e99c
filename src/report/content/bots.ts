import type { BotFigures, HeadToHead } from '../../mine/figures/bots.js';
import { counted } from '../../util/text.js';
import {
  type Block,
  cutNote,
  fold,
  heading,
  note,
  paragraph,
  type Section,
  section,
  table,
} from '../document.js';
import { breakdown, meanCell, pulls, shareCell, whole } from '../numbers.js';
import { aside, badge, joined, rich } from '../rich-text.js';
import { rankedSides } from './bots-answer.js';
import { quotesOf, type Writing } from './citations.js';
import { RETRO_LABELS, SEVERITY_LABELS, STATUS_LABELS } from './labels.js';
import { reposBlocks } from './repos.js';

export function botsSection(writing: Writing): Section | null {
  const { bots: all } = writing.figures;
  if (all.length === 0) return null;
  const bots = all.slice(0, writing.room.rows);
  return section('bots', 'Bots', [
    paragraph(
      'Each bot is scored only where it ran, and its coverage only in the repositories where it appears. Bots see different PRs, so compare them head to head.',
    ),
    table(
      ['Bot', 'Gaps per PR', 'PRs reviewed', 'Own findings acted on'],
      bots.map((bot) => [
        bot.name,
        meanCell(bot.gaps_per_pr),
        shareCell(bot.coverage),
        shareCell(bot.findings.acted_on),
      ]),
      { label: 'Gaps per PR', unit: 'number', bars: bots.map((bot) => bot.gaps_per_pr) },
    ),
    cutNote(bots.length, all.length, 'bots'),
    fold(
      'Each bot in full',
      bots.flatMap((bot) => profile(writing, bot)),
    ),
    headToHeadBlocks(writing),
    droppingBlocks(bots.filter(({ coverage }) => coverage.count > 0)),
    reposBlocks(writing),
  ]);
}

function profile(writing: Writing, bot: BotFigures): Block[] {
  const { findings, verdicts, retro, if_dropped } = bot;
  const { no_retro: _, ...retros } = retro.counts;
  const examples = quotesOf(writing, if_dropped.examples);
  return [
    heading(bot.name),
    ...table(
      ['Measure', 'Figure'],
      [
        ['PRs where it failed or skipped', bot.failed],
        ['Gaps by kind', breakdown(bot.gaps_by_kind, STATUS_LABELS)],
        ['Gaps by severity', breakdown(bot.gaps_by_severity, SEVERITY_LABELS)],
        ['Gaps that the judge found unclear', bot.unclear],
        ["People's findings that it raised too", shareCell(bot.overlap)],
        [
          'Its findings',
          breakdown({ 'raised by a person too': findings.matched, ...findings.outcomes }),
        ],
        ['Its own findings disputed', shareCell(findings.disputed)],
        ...(verdicts.wording.prs.of > 0
          ? [
              ['Blocking words, but no block', shareCell(verdicts.wording.prs)],
              ['Severe findings, but no block', shareCell(verdicts.severity.prs)],
            ]
          : []),
        ...(retro.agrees.of > 0 ? [['Retros of its PRs', breakdown(retros, RETRO_LABELS)]] : []),
      ],
    ),
    ...(examples.length > 0 ? [note('No other bot raised these:'), ...examples] : []),
  ];
}

function headToHeadBlocks({ figures, room }: Writing): Block[] {
  const pairs = figures.head_to_head.slice(0, Math.ceil(room.rows / 3));
  if (pairs.length === 0) return [];
  return [
    heading('Head to head'),
    ...pairs.flatMap(pairTable),
    ...cutNote(pairs.length, figures.head_to_head.length, 'pairs'),
    note(
      "A bot is marked ahead only if it raised more of people's findings than chance explains, allowing for the number of pairs.",
    ),
  ];
}

function pairTable(pair: HeadToHead): Block[] {
  const sides = rankedSides(pair);
  const label = "People's findings raised";
  return table(
    [`On ${counted(pair.prs, 'shared PR')}`, label, 'Findings in common', 'Findings of its own'],
    sides.map((side) => [
      joined([side.name, pair.ahead === side.id && badge('ahead', 'good')], ' '),
      shareCell(side.catches),
      side.shared,
      rich`${side.unique} ${aside(`(${whole(side.unique_acted_on)} acted on, ${whole(side.unique_catches)} raised by a person)`)}`,
    ]),
    { label, unit: 'share', bars: sides.map(({ catches }) => catches) },
  );
}

function droppingBlocks(bots: BotFigures[]): Block[] {
  if (bots.length === 0) return [];
  return [
    heading('What dropping each would lose'),
    ...table(
      ['Without', 'Left with no bot', 'Also raised by a person', 'Acted on', 'Other findings'],
      bots.map(({ name, if_dropped: lost }) => [
        name,
        pulls(lost.prs_left_without_bot),
        lost.catches,
        lost.acted_on,
        lost.other,
      ]),
    ),
    note(
      'These are findings that no other bot raised. Those that a person raised too, or that were addressed or endorsed, count as useful. Bots that mark their own findings as addressed leave more such signs than bots that do not.',
    ),
  ];
}
