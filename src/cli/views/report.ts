import type { Figures } from '../../mine/figures/figures.js';
import type { MinedReport } from '../../pipeline/report/report.js';
import type { ReportFiles } from '../../pipeline/report/report-files.js';
import { firstScreenText } from '../../report/render.js';
import { groupBy } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import { describeMissing, someOf } from './gather.js';

const CAUSES_SHOWN = 5;

export function reportView(figures: Figures, files: ReportFiles): string[] {
  const { cautions, headlines, panels, commands, verifying } = firstScreenText(figures);
  const groups = [
    cautions,
    ...headlines.map((line) => [line]),
    ...panels.map(({ title, quotes }) => [`${title}:`, ...quotes.map((line) => `- ${line}`)]),
    verifying,
    commands,
  ];
  return [
    ...groups.filter(({ length }) => length > 0).flatMap((lines) => [...lines, '']),
    ...(figures.funnel.audited > 0 ? [basisOf(figures)] : []),
    `Markdown: ${files.markdown}`,
    `HTML:     ${files.html}`,
    `JSON:     ${files.json}`,
  ];
}

/** Stderr says this too, but `report --sample 20 > file` must also show that it is a sample. */
function basisOf({ funnel: { closed, audited, reused }, scope }: Figures): string {
  const share = `${audited.toLocaleString('en-US')} of ${counted(closed, 'PR')}`;
  const sample = scope.sample_percent < 100 ? ` (${scope.sample_percent}%)` : '';
  const reuse = reused > 0 ? ` Reused ${counted(reused, 'audit')}.` : '';
  return `The figures come from auditing ${share}${sample}.${reuse}`;
}

/** Why a report is incomplete, one sentence for each cause. */
export function reportWarnings({
  figures,
  missing,
  failedAudits,
  unverified,
  isComplete,
}: MinedReport): string[] {
  const causes = [
    ...byCause('No audit of', failedAudits),
    ...byCause('Could not verify', unverified),
  ];
  const more = causes.length - CAUSES_SHOWN;
  const leftOut = figures.warnings.filter(({ type }) => type === 'repos-left-out');
  return [
    ...leftOut.map(describeLeftOut),
    ...describeMissing(missing),
    ...causes.slice(0, CAUSES_SHOWN),
    ...(more > 0 ? [`And ${counted(more, 'more cause')}.`] : []),
    ...(isComplete ? [] : ['The report is incomplete, and says what it lacks.']),
  ];
}

function byCause(lead: string, failures: MinedReport['failedAudits']): string[] {
  return [...groupBy(failures, ({ reason }) => reason)].map(
    ([reason, group]) => `${lead} ${someOf(group.map(({ pr }) => pr))}. ${reason}`,
  );
}

function describeLeftOut({ items, total }: Figures['warnings'][number]): string {
  const more = total > items.length ? `, and ${total - items.length} more` : '';
  return (
    `The report follows the last gather, and leaves out of the configuration's repositories: ${items.map(({ name }) => name).join(', ')}${more}. ` +
    'To follow the configuration, run `reviewgap gather` with no --repo first.'
  );
}
