import type { Verdicts } from '../../mine/figures/bots.js';
import type { RetroAgreement } from '../../model/audit.js';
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
import { linkedOutOf, shareCell, shareText } from '../numbers.js';
import { aside, joined, quote, rich, rowsLink } from '../rich-text.js';
import { botName, cite, citeSome, type ReportInput } from './citations.js';
import { RETRO_LABELS } from './labels.js';
import { mismatchRows, pullsWith } from './queries.js';

const RETRO_ROWS = ['agrees', 'retro_missed_gap', 'retro_overstated_gap'] as const;

function retroRows(retro: RetroAgreement) {
  return { count: pullsWith({ retro }), of: pullsWith({ not: { retro: 'no_retro' } }) };
}

export function checksSection(writing: ReportInput): ReportSection {
  return section('checks', 'Retros and verdicts', [retroBlocks(writing), verdictBlocks(writing)]);
}

function retroBlocks(writing: ReportInput): ReportBlock[] {
  const { counts, agrees, disagreements } = writing.figures.retro;
  if (agrees.of === 0) return [paragraph('No audited PR has a retro, so there is none to check.')];
  return [
    paragraph(
      rich`A retro is a bot's own account of what was missed. Each audit was made without it, and then compared with it. PRs with no retro: ${rowsLink(counts.no_retro, retroRows('no_retro').count)}.`,
    ),
    ...table(
      ['The retro', 'Share of retros', 'For example'],
      RETRO_ROWS.map((agreement) => [
        rich`${RETRO_LABELS[agreement]} ${aside(`(${agreement})`)}`,
        shareCell(share(counts[agreement], agrees.of), retroRows(agreement)),
        citeSome(
          writing.figures,
          disagreements.items.filter((item) => item.agreement === agreement),
        ),
      ]),
    ),
  ];
}

function verdictBlocks(writing: ReportInput): ReportBlock[] {
  if (writing.figures.verdicts.wording.prs.of === 0) {
    return [paragraph('There is no verdict to check: these bots only comment, or let no PR pass.')];
  }
  return [
    ...mismatchBlocks(writing, 'Blocking words, but no block', 'wording'),
    ...mismatchBlocks(writing, 'High or critical findings, but no block', 'severity'),
  ];
}

function mismatchBlocks({ figures, room }: ReportInput, title: string, kind: keyof Verdicts) {
  const check = figures.verdicts[kind];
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
      rich`On ${linkedOutOf(check.prs, 'PR', mismatchRows(kind))} where a bot approved or only commented (${shareText(check.prs)}).`,
    ),
    items.length > 0 && { type: 'quotes', items },
  ]);
}
