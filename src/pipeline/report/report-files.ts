import { join } from 'node:path';
import { writeText } from '../../files/write-text.js';
import type { Figures } from '../../mine/figures/figures.js';
import { repoKey } from '../../model/repo-name.js';
import { renderHtml, renderJson, renderMarkdown } from '../../report/render.js';
import { digest } from '../../util/digest.js';
import type { Context } from '../../workspace/context.js';
import { periodDays } from '../../workspace/period.js';

/** Absolute paths. */
export interface ReportFiles {
  markdown: string;
  html: string;
  json: string;
}

export function writeReport({ workspace }: Context, figures: Figures): ReportFiles {
  const stem = join(workspace.paths.reports, fileStem(figures.scope));
  const files = { markdown: `${stem}.md`, html: `${stem}.html`, json: `${stem}.json` };
  writeText(files.markdown, renderMarkdown(figures));
  writeText(files.html, renderHtml(figures));
  writeText(files.json, renderJson(figures));
  return files;
}

/** A report replaces only an earlier one of the same days, repositories, bots and sample. */
function fileStem({ period, repos, agents, sample_percent }: Figures['scope']): string {
  return [
    periodDays(period).join('_to_'),
    label(repos.map(repoKey), 'repos').replace('/', '+'),
    ...(agents.length > 0 ? [label(agents, 'bots')] : []),
    ...(sample_percent < 100 ? [`sample-${sample_percent}`] : []),
  ].join('_');
}

function label(names: string[], plural: string): string {
  const [only] = names;
  if (only && names.length === 1 && only.length <= 60) return only;
  return `${names.length}-${plural}-${digest(names.toSorted()).slice(0, 6)}`;
}
