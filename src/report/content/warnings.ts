import { describeNotice } from '../../classify/notices.js';
import type { Warning } from '../../mine/figures/coverage.js';
import { unique } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import { cutNote, list, type ReportSection, section } from '../document.js';
import { pulls } from '../numbers.js';
import { link, type Rich, rich, strong } from '../rich-text.js';
import { cite, firstFew, type ReportInput } from './citations.js';

const NAMED = 3;
const FEWEST_LISTED = 8;

/** The causes and remedies of the warnings at the top. */
export function warningsSection(writing: ReportInput): ReportSection | null {
  const warnings = writing.figures.warnings.filter(({ type }) => type !== 'demo');
  const shown = warnings.slice(0, Math.max(FEWEST_LISTED, writing.room.rows));
  if (warnings.length === 0) return null;
  return section('warnings', 'Warnings', [
    list(shown.map((warning) => writeWarning(writing, warning))),
    cutNote(shown.length, warnings.length, 'warnings'),
  ]);
}

function writeWarning({ figures }: ReportInput, { type, subject, total, items }: Warning): Rich {
  const reasons = unique(items.map(({ reason }) => reason));
  const common = reasons.length === 1 ? reasons[0] : null;
  const named = items.map(({ name, url, reason }) =>
    url ? [cite(figures, { pr: name, url })] : rich`${name}${!common && inBrackets(reason)}`,
  );
  const names = rich`${firstFew(named, NAMED, total)}${inBrackets(common)}`;
  const example = link('an example', items[0]?.url ?? null);
  switch (type) {
    case 'demo':
      return [];
    case 'repos-not-read':
      return rich`${strong(`${counted(total, 'repository', 'repositories')} could not be read,`)} so PRs may be missing from every figure: ${names}.`;
    case 'repos-left-out':
      return rich`${strong('The configuration lists repositories that this report leaves out,')} because it follows the last gather: ${names}.`;
    case 'period-not-gathered':
      return rich`${strong('Part of the period was never gathered,')} so its PRs are in no figure: ${names}.`;
    case 'prs-not-gathered':
      return rich`${strong(`${pulls(total)} could not be gathered,`)} so the figures are incomplete: ${names}.`;
    case 'files-not-imported':
      return rich`${strong('Some files were not imported,')} so the figures are incomplete: ${names}.`;
    case 'audits-failed':
      return rich`${strong(`${pulls(total)} could not be audited,`)} so the figures are incomplete: ${names}.`;
    case 'not-verified':
      return rich`${strong(`${pulls(total)} of the random sample ${total === 1 ? 'has' : 'have'} no answer from the verifying judge,`)} so the verified figures are less sure than was asked for: ${names}.`;
    case 'partial-prs':
      return rich`${strong(`${counted(total, 'PR is', 'PRs are')} marked partial.`)} Missing comments can hide a gap or make one up: ${names}.`;
    case 'unknown-bot':
      return rich`${strong('An unknown bot is in no figure.')} ${describeNotice({ type, subject: subject ?? '' })} See ${example}.`;
    case 'unparsed-layout':
      return rich`${strong(`Reviews on ${pulls(total)} could not be read.`)} ${describeNotice({ type, subject: subject ?? '' })} See ${example}.`;
    case 'machine-account':
      return rich`${strong('A machine on an ordinary account is left out.')} ${describeNotice({ type, subject: subject ?? '' })} See ${example}.`;
    case 'history-lost':
      return rich`${strong(`A bot's comment lost its history on ${pulls(total)}.`)} ${describeNotice({ type, subject: subject ?? '' })} See ${example}.`;
    case 'corrections-not-applied':
      return rich`${strong(`${counted(total, 'correction')} could not be applied,`)} so the judge's labels stand: ${names}.`;
    case 'mixed-judges':
      return rich`${strong(`${total} judges made these labels,`)} and judges differ: ${names}.`;
  }
}

function inBrackets(reason: string | null | undefined): string | null {
  return reason ? ` (${reason.replace(/\.$/, '')})` : null;
}
