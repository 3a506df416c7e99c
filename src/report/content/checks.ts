import type { Verdicts } from '../../mine/figures/bots.js';
import type { Figures } from '../../mine/figures/figures.js';
import { share } from '../../util/statistics/intervals.js';
import {
  heading,
  paragraph,
  present,
  type ReportBlock,
  type ReportSection,
  section,
  table,
} from '../document.js';
import { outOf, pulls, shareCell, shareRange, shareText } from '../numbers.js';
import { aside, joined, quote, type Rich, rich, strong } from '../rich-text.js';
import { botName, cite, citeSome, type ReportInput } from './citations.js';
import { RETRO_LABELS } from './labels.js';

const RETRO_ROWS = ['agrees', 'retro_missed_gap', 'retro_overstated_gap'] as const;

/** For the first screen. */
export function writeChecks({ retro, verdicts }: Figures): Rich[] {
  const { counts, agrees } = retro;
  const { wording } = verdicts;
  return present([
    agrees.of > 0 &&
      rich`${strong('Retro agreement:')} ${outOf(agrees, 'retro')} agreed with the audit (${shareText(agrees)}); ${counts.retro_missed_gap} left out a gap and ${counts.retro_overstated_gap} overstated one.`,
    wording.prs.of > 0 && rich`${strong('Verdict mismatches:')} ${mismatchesInBrief(verdicts)}`,
  ]);
}

function mismatchesInBrief({ wording: { prs: worded }, severity: { prs: severe } }: Verdicts) {
  if (worded.count + severe.count === 0) {
    return rich`none on the ${pulls(worded.of)} checked (${shareRange(worded)}).`;
  }
  return rich`a bot used blocking words without blocking on ${outOf(worded, 'PR')} (${shareText(worded)}), and let its own severe finding pass on ${severe.count} (${shareText(severe)}).`;
}

export function checksSection(writing: ReportInput): ReportSection {
  return section('checks', 'Retros and verdicts', [retroBlocks(writing), verdictBlocks(writing)]);
}

function retroBlocks(writing: ReportInput): ReportBlock[] {
  const { counts, agrees, disagreements } = writing.figures.retro;
  if (agrees.of === 0) return [paragraph('No audited PR has a retro, so there is none to check.')];
  return [
    paragraph(
      rich`A retro is a bot's own account of what was missed. Each audit was made without it, and then compared with it. PRs with no retro: ${counts.no_retro}.`,
    ),
    ...table(
      ['The retro', 'Share of retros', 'For example'],
      RETRO_ROWS.map((agreement) => [
        rich`${RETRO_LABELS[agreement]} ${aside(`(${agreement})`)}`,
        shareCell(share(counts[agreement], agrees.of)),
        citeSome(
          writing.figures,
          disagreements.items.filter((item) => item.agreement === agreement),
        ),
      ]),
    ),
  ];
}

function verdictBlocks(writing: ReportInput): ReportBlock[] {
  const { wording, severity } = writing.figures.verdicts;
  if (wording.prs.of === 0) {
    return [paragraph('There is no verdict to check: these bots only comment, or let no PR pass.')];
  }
  return [
    ...mismatchBlocks(writing, 'Blocking words, but no block', wording),
    ...mismatchBlocks(writing, 'High or critical findings, but no block', severity),
  ];
}

function mismatchBlocks({ figures, room }: ReportInput, title: string, check: Verdicts['wording']) {
  const items = check.examples.slice(0, room.examples).map((example) => ({
    text: [quote(example.text)],
    source: joined(
      [cite(figures, example), botName(figures, example.bot), `verdict: ${example.verdict}`],
      ' · ',
    ),
  }));
  return present<ReportBlock>([
    heading(title),
    paragraph(
      `On ${outOf(check.prs, 'PR')} where a bot approved or only commented (${shareText(check.prs)}).`,
    ),
    items.length > 0 && { type: 'quotes', items },
  ]);
}
