import type { BotFigures } from '../../mine/figures/bots.js';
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
import { breakdown, meanCell, shareCell, whole } from '../numbers.js';
import { aside, joined, type Rich } from '../rich-text.js';
import { quotesOf, type ReportInput } from './citations.js';
import { droppingBlocks, headToHeadBlocks } from './head-to-head.js';
import { RETRO_LABELS, SEVERITY_LABELS, STATUS_LABELS } from './labels.js';
import { reposBlocks } from './repos.js';

export function botsSection(writing: ReportInput): ReportSection | null {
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
        actedOnCell(bot),
      ]),
      { label: 'Gaps per PR', unit: 'number', bars: bots.map((bot) => bot.gaps_per_pr) },
    ),
    cutNote(bots.length, all.length, 'bots'),
    fold(
      'Each bot in full',
      bots.flatMap((bot) => profile(writing, bot)),
    ),
    headToHeadBlocks(writing),
    droppingBlocks(bots),
    reposBlocks(writing),
  ]);
}

/** Most bots never say what became of a finding, so a low share may only mean silence. */
function actedOnCell({ findings: { acted_on, outcomes } }: BotFigures): Rich {
  const silent = outcomes.unknown > 0 && aside(`(no sign for ${whole(outcomes.unknown)})`);
  return joined([shareCell(acted_on), silent], ' ');
}

function profile(writing: ReportInput, bot: BotFigures): ReportBlock[] {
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
    ...(examples.length > 0
      ? [note('Useful findings that no other bot raised:'), ...examples]
      : []),
  ];
}
