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
import { linkedBreakdown, meanCell, shareCell } from '../numbers.js';
import { aside, joined, type Rich, rich, rowsLink } from '../rich-text.js';
import { quotesOf, type ReportInput } from './citations.js';
import { droppingBlocks, headToHeadBlocks } from './head-to-head.js';
import { RETRO_LABELS, SEVERITY_LABELS, STATUS_LABELS } from './labels.js';
import {
  ACTED_ON,
  botFindingsWith,
  coverageRows,
  gapRateRows,
  gapsWith,
  mismatchRows,
  outcomeRows,
  overlapRows,
  pullsWith,
} from './queries.js';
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
        meanCell(bot.gaps_per_pr, gapRateRows({}, { bot: bot.id })),
        shareCell(bot.coverage, coverageRows(writing.figures, bot)),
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
function actedOnCell({ id, findings: { acted_on, outcomes } }: BotFigures): Rich {
  const unknown = rowsLink(outcomes.unknown, botFindingsWith({ bot: id, outcome: 'unknown' }));
  const silent = outcomes.unknown > 0 && aside(rich`(no sign for ${unknown})`);
  return joined([shareCell(acted_on, outcomeRows(ACTED_ON, id)), silent], ' ');
}

function profile(writing: ReportInput, bot: BotFigures): ReportBlock[] {
  const { id, findings, verdicts, retro, if_dropped } = bot;
  const { no_retro: _, ...retros } = retro.counts;
  const examples = quotesOf(writing, if_dropped.examples);
  return [
    heading(bot.name),
    ...table(
      ['Measure', 'Figure'],
      [
        [
          'PRs where it failed or skipped',
          rowsLink(bot.failed, pullsWith({ bot: id, stage: 'failed' })),
        ],
        [
          'Gaps by kind',
          linkedBreakdown(bot.gaps_by_kind, STATUS_LABELS, (status) =>
            gapsWith({ bot: id, status }),
          ),
        ],
        [
          'Gaps by severity',
          linkedBreakdown(bot.gaps_by_severity, SEVERITY_LABELS, (severity) =>
            gapsWith({ bot: id, severity }),
          ),
        ],
        [
          'Gaps that the judge found unclear',
          rowsLink(bot.unclear, gapsWith({ bot: id, unclear: true })),
        ],
        ["People's findings that it raised too", shareCell(bot.overlap, overlapRows({ bot: id }))],
        [
          'Its findings',
          linkedBreakdown(
            { matched: findings.matched, ...findings.outcomes },
            { matched: 'raised by a person too' },
            (outcome) => botFindingsWith({ bot: id, outcome }),
          ),
        ],
        [
          'Its own findings disputed',
          shareCell(findings.disputed, outcomeRows({ outcome: 'disputed' }, id)),
        ],
        ...(verdicts.wording.prs.of > 0
          ? [
              [
                'Blocking words, but no block',
                shareCell(verdicts.wording.prs, mismatchRows('wording', id)),
              ],
              [
                'Severe findings, but no block',
                shareCell(verdicts.severity.prs, mismatchRows('severity', id)),
              ],
            ]
          : []),
        ...(retro.agrees.of > 0
          ? [
              [
                'Retros of its PRs',
                linkedBreakdown(retros, RETRO_LABELS, (retro) =>
                  pullsWith({ reviewed_by: id, retro }),
                ),
              ],
            ]
          : []),
      ],
    ),
    ...(examples.length > 0
      ? [note('Useful findings that no other bot raised:'), ...examples]
      : []),
  ];
}
