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
import { linkedBreakdown, shareCell } from '../numbers.js';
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
import { RECEPTIONS_NOTE, receptionRows, scorecardBlocks } from './scorecard.js';
import { gapsCell } from './serious.js';

export function botsSection(writing: ReportInput): ReportSection | null {
  const { bots: all } = writing.figures;
  if (all.length === 0) return null;
  const bots = all.slice(0, writing.room.rows);
  const hasScorecards = bots.some(({ scorecard }) => scorecard);
  const profiles = bots.flatMap((bot) => profile(writing, bot));
  return section('bots', 'Bots', [
    paragraph(
      'Each bot is scored only where it ran, and its coverage only in the repositories where it appears. Bots see different PRs, so compare them head to head.',
    ),
    table(
      [
        'Bot',
        'Gaps per PR',
        'PRs reviewed',
        hasScorecards ? 'Findings accepted' : 'Own findings acted on',
      ],
      bots.map((bot) => [
        bot.name,
        gapsCell(bot.gaps_per_pr, bot.serious_gaps_per_pr?.count, gapRateRows({}, { bot: bot.id })),
        shareCell(bot.coverage, coverageRows(writing.figures, bot)),
        actedOnCell(bot),
      ]),
      { label: 'Gaps per PR', unit: 'number', bars: bots.map((bot) => bot.gaps_per_pr) },
    ),
    cutNote(bots.length, all.length, 'bots'),
    hasScorecards && note(RECEPTIONS_NOTE),
    bots.length === 1 ? profiles : fold("Each bot's scorecard", profiles),
    headToHeadBlocks(writing),
    droppingBlocks(bots),
    reposBlocks(writing),
  ]);
}

/** Most bots never say what became of a finding, so a low share may only mean silence. */
function actedOnCell({ id, scorecard, findings: { acted_on, outcomes } }: BotFigures): Rich {
  if (scorecard) {
    const changed = rowsLink(scorecard.changed.count, receptionRows('changed', { bot: id }).count);
    const more = scorecard.changed.count > 0 && aside(rich`(lines changed for ${changed} more)`);
    return joined(
      [shareCell(scorecard.accepted, receptionRows('accepted', { bot: id })), more],
      ' ',
    );
  }
  const unknown = rowsLink(outcomes.unknown, botFindingsWith({ bot: id, outcome: 'unknown' }));
  const silent = outcomes.unknown > 0 && aside(rich`(no sign for ${unknown})`);
  return joined([shareCell(acted_on, outcomeRows(ACTED_ON, id)), silent], ' ');
}

function profile(writing: ReportInput, bot: BotFigures): ReportBlock[] {
  const { id, findings, verdicts, retro, if_dropped } = bot;
  const { no_retro: _, ...retros } = retro.counts;
  const examples = bot.scorecard ? [] : quotesOf(writing, if_dropped.examples);
  return [
    heading(bot.name),
    ...scorecardBlocks(writing, bot),
    ...table(
      ['In more detail', 'Figure'],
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
        ...(bot.serious_gaps_by_kind
          ? [
              [
                'Serious gaps by kind',
                linkedBreakdown(bot.serious_gaps_by_kind, STATUS_LABELS, (status) =>
                  gapsWith({ bot: id, status, serious: true }),
                ),
              ],
            ]
          : []),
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
