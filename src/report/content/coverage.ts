import type { Coverage, Loss } from '../../mine/figures/coverage.js';
import { INCONCLUSIVE_REASONS } from '../../model/audit.js';
import { share } from '../../util/statistics/intervals.js';
import { counted } from '../../util/text.js';
import { heading, paragraph, type ReportSection, section, table } from '../document.js';
import { percent, pulls, shareRange, whole } from '../numbers.js';
import { aside, joined, type Rich, rich, rowsLink, strong } from '../rich-text.js';
import type { RowQuery } from '../row-query.js';
import { type BotWords, botWords } from './bot-words.js';
import { citeSome, quotesOf, type ReportInput } from './citations.js';
import { notReviewedBlocks, outcomeLabelBlocks } from './not-reviewed.js';
import { findingsWith, pullsWith } from './queries.js';
import { seriousCount } from './serious.js';

const STAGES = {
  closed: 'Closed in the period',
  sampled: 'Sampled',
  audited: 'Audited',
  bot_reviewed: 'Reviewed by a bot',
  compared: 'And by an independent person',
  conclusive: 'Conclusive: the person raised something',
};
type Stage = keyof typeof STAGES;
const ESTIMATED: Stage[] = ['bot_reviewed', 'compared', 'conclusive'];

const STAGE_ROWS: Partial<Record<Stage, RowQuery>> = {
  audited: pullsWith(),
  bot_reviewed: pullsWith({ stage: 'bot-reviewed' }),
  compared: pullsWith({ stage: 'compared' }),
  conclusive: pullsWith({ stage: 'conclusive' }),
};
const UNREVIEWED = { status: 'unreviewed' } as const;

const reasonsOf = ({ none }: BotWords): Record<Loss['reason'], string> => ({
  'not-gathered': 'Could not be gathered',
  'not-sampled': 'Left out of the sample',
  'not-audited': 'The audit failed or is missing',
  'agent-failed': 'Every run of a bot was skipped, failed or could not be read',
  'agent-not-dispatched': `People reviewed, but ${none} ran`,
  'no-review-activity': `No person and ${none} reviewed`,
  'no-human-review': 'Only a bot reviewed',
  'author-as-reviewer': "The only human words were the author's, or status relays",
  'silent-approval': 'A person took part and raised nothing',
});

function unreviewedLink({ findings: { total }, serious }: Coverage['unreviewed']): Rich {
  const rows = findingsWith(UNREVIEWED);
  return rich`${rowsLink(total, rows, counted(total, 'finding'))}${serious !== undefined && rich` (${seriousCount(serious, rows)})`}`;
}

/** A PR that was not audited has no row. */
function lossRows(loss: Loss['reason']): RowQuery | undefined {
  const reason = INCONCLUSIVE_REASONS.find((one) => one === loss);
  return reason && pullsWith({ reason });
}

export function coverageSection(writing: ReportInput): ReportSection {
  const { funnel, coverage } = writing.figures;
  const { unreviewed } = coverage;
  const words = botWords(writing.figures);
  const stages = (Object.keys(STAGES) as Stage[]).filter(
    (stage) => stage !== 'sampled' || funnel.losses.some(({ reason }) => reason === 'not-sampled'),
  );
  const shareOf = (stage: Stage) => share(funnel[stage], funnel.audited);
  const isEstimated = (stage: Stage) => ESTIMATED.includes(stage) && funnel.audited > 0;
  const inPulls = (part: number | null) => (part ?? 0) * funnel.audited;
  const cell = (stage: Stage): Rich => {
    const rate = shareOf(stage);
    const detail = `(${percent(rate.value ?? 0)} of ${whole(rate.of)} audited, ${shareRange(rate)})`;
    return joined(
      [strong(rowsLink(funnel[stage], STAGE_ROWS[stage])), isEstimated(stage) && aside(detail)],
      ' ',
    );
  };
  const bars = stages.map((stage) => ({
    value: funnel[stage],
    low: isEstimated(stage) ? inPulls(shareOf(stage).low) : null,
    high: isEstimated(stage) ? inPulls(shareOf(stage).high) : null,
    muted: !ESTIMATED.includes(stage),
  }));
  return section('coverage', 'Coverage', [
    paragraph('A bot can be compared with people only on the PRs that both reviewed.'),
    table(
      ['Stage', 'PRs'],
      stages.map((stage) => [STAGES[stage], cell(stage)]),
      { label: 'PRs', unit: 'number', bars },
    ),
    table(
      ['Why PRs dropped out', 'PRs', 'For example'],
      funnel.losses.map(({ reason, count, examples }) => [
        rich`${reasonsOf(words)[reason]} ${aside(`(${reason})`)}`,
        rowsLink(count, lossRows(reason)),
        citeSome(writing.figures, examples, 3),
      ]),
    ),
    notReviewedBlocks(writing.figures),
    unreviewed.prs > 0 && [
      heading(`Findings where ${words.none} reviewed`),
      paragraph(
        rich`People raised ${unreviewedLink(unreviewed)} on ${rowsLink(unreviewed.prs, pullsWith(UNREVIEWED), pulls(unreviewed.prs))} that ${words.didNotReview}. That is a problem of coverage, so none of them counts as a gap: check when the bot is dispatched, and why its runs fail.`,
      ),
      ...quotesOf(writing, unreviewed.findings.items),
    ],
    outcomeLabelBlocks(coverage),
  ]);
}
