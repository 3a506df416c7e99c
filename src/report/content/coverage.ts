import type { Loss } from '../../mine/figures/coverage.js';
import type { Figures } from '../../mine/figures/figures.js';
import { share } from '../../util/statistics/intervals.js';
import { counted } from '../../util/text.js';
import {
  heading,
  paragraph,
  type ReportSection,
  type SummaryAnswer,
  section,
  table,
} from '../document.js';
import { outOf, percent, pulls, shareRange, whole } from '../numbers.js';
import { aside, joined, type Rich, rich, sentences, strong } from '../rich-text.js';
import { citeSome, quotesOf, type ReportInput } from './citations.js';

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

const REASONS: Record<Loss['reason'], string> = {
  'not-gathered': 'Could not be gathered',
  'not-sampled': 'Left out of the sample',
  'not-audited': 'The audit failed or is missing',
  'agent-failed': 'Every run of a bot was skipped, failed or could not be read',
  'agent-not-dispatched': 'People reviewed, but no bot ran',
  'no-review-activity': 'Nobody reviewed',
  'no-human-review': 'Only a bot reviewed',
  'author-as-reviewer': "The only human words were the author's, or status relays",
  'silent-approval': 'A person took part and raised nothing',
};

export function coverageAnswer({ coverage }: Figures): Omit<SummaryAnswer, 'question'> {
  const { bot_reviewed: rate, unreviewed } = coverage;
  const rest = rate.of - rate.count;
  return {
    section: 'coverage',
    answer: `On ${outOf(rate, 'audited PR')}.`,
    detail: sentences(
      `That is ${percent(rate.value ?? 0)} (${shareRange(rate)}).`,
      unreviewed.prs > 0 &&
        `People raised ${counted(unreviewed.findings.total, 'finding')} on ${unreviewed.prs < rest ? `${whole(unreviewed.prs)} of ` : ''}the ${pulls(rest)} that no bot reviewed.`,
    ),
  };
}

export function coverageSection(writing: ReportInput): ReportSection {
  const { funnel, coverage } = writing.figures;
  const { unreviewed } = coverage;
  const stages = (Object.keys(STAGES) as Stage[]).filter(
    (stage) => stage !== 'sampled' || funnel.losses.some(({ reason }) => reason === 'not-sampled'),
  );
  const shareOf = (stage: Stage) => share(funnel[stage], funnel.audited);
  const isEstimated = (stage: Stage) => ESTIMATED.includes(stage) && funnel.audited > 0;
  const inPulls = (part: number | null) => (part ?? 0) * funnel.audited;
  const cell = (stage: Stage): Rich => {
    const rate = shareOf(stage);
    const detail = `(${percent(rate.value ?? 0)} of ${whole(rate.of)} audited, ${shareRange(rate)})`;
    return joined([strong(whole(funnel[stage])), isEstimated(stage) && aside(detail)], ' ');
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
        rich`${REASONS[reason]} ${aside(`(${reason})`)}`,
        count,
        citeSome(writing.figures, examples, 3),
      ]),
    ),
    unreviewed.prs > 0 && [
      heading('Findings where no bot reviewed'),
      paragraph(
        rich`People raised ${counted(unreviewed.findings.total, 'finding')} on ${pulls(unreviewed.prs)} with no bot review. That is a problem of coverage, so none of them counts as a gap: check when the bot is dispatched, and why its runs fail.`,
      ),
      ...quotesOf(writing, unreviewed.findings.items),
    ],
  ]);
}
