import { withHumanFindings } from '../classify/human-findings.js';
import type { Audit } from '../model/audit.js';
import { parsePullRef } from '../model/pull-ref.js';
import { parseRepoName, repoKey } from '../model/repo-name.js';
import { csvLine } from '../report/export/csv.js';
import { type FindingRow, findingRows } from '../report/export/finding-rows.js';
import { type PullJson, pullJson } from '../report/export/pull-json.js';
import { AUDIT_TABLE, FINDING_TABLE, PULL_TABLE, type Table } from '../report/export/tables.js';
import { readStore } from '../store/store.js';
import { safeJson } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { isInPeriod, parsePeriod } from '../workspace/period.js';
import { chosenAgents } from './audit/agents.js';
import { currentAudit, currentAudits } from './audit/current.js';
import { openAuditStore } from './audit/store.js';
import type { Options } from './options.js';
import { storedNames } from './scope.js';
import { openPulls, type StoredPulls } from './stored-pulls.js';
import { loadTaxonomy } from './taxonomy/pin.js';

export type ExportSubject = 'prs' | 'audits' | 'findings';
export type ExportFormat = 'jsonl' | 'csv';
type ExportOptions = Options<'since' | 'until' | 'repos' | 'agents'>;

/** What the options narrow an export to. */
interface ExportFilter {
  hasPull(pull: { repo: string; closed_at: string | null }): boolean;
  /** True for what a person wrote, too. */
  hasWriter(written: { agent: string | null }): boolean;
  /** The bots whose findings count in audits. None means all. */
  agents: string[];
}

type RowSource<Row> = (
  context: Context,
  filter: ExportFilter,
  pulls: StoredPulls,
) => AsyncGenerator<Row>;

/** What is stored of one subject, a record at a time, each with its line end. */
export function exportLines(
  context: Context,
  subject: ExportSubject,
  format: ExportFormat,
  options: ExportOptions = {},
): AsyncGenerator<string> {
  async function* lines<Row>(rowsOf: RowSource<Row>, table: Table<Row>) {
    const filter = await filterOf(context, options);
    const pulls = await openPulls(context);
    try {
      if (format === 'csv') yield csvLine(table.map(([name]) => name));
      let isEmpty = true;
      for await (const row of rowsOf(context, filter, pulls)) {
        isEmpty = false;
        yield format === 'csv' ? csvLine(table.map(([, cell]) => cell(row))) : `${safeJson(row)}\n`;
      }
      if (isEmpty) warnOfNothing(context, subject, options);
    } finally {
      await pulls.close();
    }
  }
  if (subject === 'audits') return lines(auditRows, AUDIT_TABLE);
  if (subject === 'prs') return lines(pullRows, PULL_TABLE);
  return lines(allFindings, FINDING_TABLE);
}

async function filterOf(context: Context, options: ExportOptions): Promise<ExportFilter> {
  const { since, until, repos = [], agents: named = [] } = options;
  const agents = chosenAgents(context, named);
  // With only an end, an export starts at the beginning, and not a week before as a report does.
  const period =
    (since ?? until) === undefined
      ? null
      : parsePeriod({ since: since ?? '1970-01-01', until }, context.now);
  const names = await readStore(context.workspace.paths.database, (store) =>
    storedNames(store, repos.map(parseRepoName)),
  );
  const keys = new Set(names.map(repoKey));
  return {
    agents,
    hasPull: ({ repo, closed_at }) =>
      (keys.size === 0 || keys.has(repoKey(repo))) &&
      (period === null || isInPeriod(closed_at ?? '', period)),
    hasWriter: ({ agent }) => agent === null || named.length === 0 || agents.includes(agent),
  };
}

async function* auditRows(context: Context, filter: ExportFilter): AsyncGenerator<Audit> {
  for await (const audit of currentAudits(context, filter)) {
    if (filter.hasPull({ ...parsePullRef(audit.pr), closed_at: audit.closed_at })) yield audit;
  }
}

async function* pullRows(
  _: Context,
  { hasPull, hasWriter }: ExportFilter,
  pulls: StoredPulls,
): AsyncGenerator<PullJson> {
  for (const key of (await pulls.list()).filter(hasPull)) {
    const pull = await pulls.classified(key);
    if (!pull) continue;
    const { items } = withHumanFindings(pull);
    yield pullJson({ ...pull, items: items.filter(hasWriter) });
  }
}

async function* allFindings(
  context: Context,
  { hasPull, hasWriter, agents }: ExportFilter,
  pulls: StoredPulls,
): AsyncGenerator<FindingRow> {
  const taxonomy = loadTaxonomy(context);
  const store = await openAuditStore(context, pulls);
  for (const key of (await pulls.list()).filter(hasPull)) {
    const file = store.open(key);
    const { job } = await file.load();
    const audit = file.exists ? await currentAudit(file, agents) : undefined;
    const pull = audit ? job.pull : withHumanFindings(job.pull);
    yield* findingRows(pull, audit, taxonomy).filter(hasWriter);
  }
}

function warnOfNothing(
  { reporter, workspace }: Context,
  subject: ExportSubject,
  { since, until, repos, agents }: ExportOptions,
): void {
  const fitting = (since ?? until ?? repos ?? agents) ? ' that fit those options' : '';
  reporter.warn(`No ${subject}${fitting} are stored in ${workspace.root}.`);
}
