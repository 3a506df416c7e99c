import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE, readText } from '../../files/read-text.js';
import { writeText } from '../../files/write-text.js';
import type { Figures } from '../../mine/figures/figures.js';
import { repoKey } from '../../model/repo-name.js';
import { renderHtml, renderJson, renderMarkdown } from '../../report/render.js';
import { digest } from '../../util/digest.js';
import type { Context } from '../../workspace/context.js';
import { periodDays } from '../../workspace/period.js';
import type { MinedReport } from './report.js';

/** Absolute paths. */
export interface ReportFiles {
  markdown: string;
  html: string;
  json: string;
}

const LARGEST_REPORT = 256 * MEGABYTE;

/**
 * Writes a report in every format. An incomplete one never replaces a fuller one, as it would in a
 * clone that has the reports but no database: it goes into `reports/incomplete/`.
 */
export function writeReport(
  { workspace, reporter }: Context,
  { figures, isComplete }: Pick<MinedReport, 'figures' | 'isComplete'>,
): ReportFiles {
  const stem = fileStem(figures);
  let files = filesAt(join(workspace.paths.reports, stem));
  if (!isComplete && mayBeFuller(files, figures)) {
    reporter.warn(`This report is incomplete, so it does not replace ${files.markdown}.`);
    files = filesAt(join(workspace.paths.reports, 'incomplete', stem));
  }
  writeText(files.markdown, renderMarkdown(figures));
  writeText(files.html, renderHtml(figures));
  writeText(files.json, renderJson(figures));
  return files;
}

function filesAt(stem: string): ReportFiles {
  return { markdown: `${stem}.md`, html: `${stem}.html`, json: `${stem}.json` };
}

function mayBeFuller(earlier: ReportFiles, { funnel, verified }: Figures): boolean {
  if (!Object.values(earlier).some(existsSync)) return false;
  try {
    const stored: Figures = JSON.parse(readText(earlier.json, LARGEST_REPORT));
    const isMoreVerified = (stored.verified?.prs ?? 0) > (verified?.prs ?? 0);
    return stored.funnel.audited > funnel.audited || isMoreVerified;
  } catch {
    // A team may commit only the Markdown, and then nothing tells how full it is.
    return true;
  }
}

/** A report replaces only an earlier one of the same days, repositories, bots and samples. */
function fileStem({ scope, verified }: Figures): string {
  const { period, repos, agents, sample_percent } = scope;
  return [
    periodDays(period).join('_to_'),
    label(repos.map(repoKey), 'repos').replace('/', '+'),
    ...(agents.length > 0 ? [label(agents, 'bots')] : []),
    ...(sample_percent < 100 ? [`sample-${sample_percent}`] : []),
    ...(verified ? [`verify-${verified.percent}`] : []),
  ].join('_');
}

function label(names: string[], plural: string): string {
  const [only] = names;
  if (only && names.length === 1 && only.length <= 60) return only;
  return `${names.length}-${plural}-${digest(names.toSorted()).slice(0, 6)}`;
}
