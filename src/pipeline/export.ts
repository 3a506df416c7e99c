import { withHumanFindings } from '../classify/human-findings.js';
import { csvLine } from '../report/export/csv.js';
import { type FindingRow, findingRows } from '../report/export/finding-rows.js';
import { type PullJson, pullJson } from '../report/export/pull-json.js';
import { AUDIT_TABLE, FINDING_TABLE, PULL_TABLE, type Table } from '../report/export/tables.js';
import { safeJson } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { chosenAgents } from './audit/agents.js';
import { currentAudit, currentAudits } from './audit/current.js';
import { openAuditStore } from './audit/store.js';
import { openPulls, type StoredPulls } from './stored-pulls.js';
import { loadTaxonomy } from './taxonomy/pin.js';

export type ExportSubject = 'prs' | 'audits' | 'findings';
export type ExportFormat = 'jsonl' | 'csv';

/** Everything stored of one subject, a record at a time, each with its line end. */
export function exportLines(
  context: Context,
  subject: ExportSubject,
  format: ExportFormat,
): AsyncGenerator<string> {
  async function* lines<Row>(rows: AsyncIterable<Row>, table: Table<Row>) {
    if (format === 'csv') yield csvLine(table.map(([name]) => name));
    let isEmpty = true;
    for await (const row of rows) {
      isEmpty = false;
      yield format === 'csv' ? csvLine(table.map(([, cell]) => cell(row))) : `${safeJson(row)}\n`;
    }
    if (isEmpty) context.reporter.warn(`No ${subject} are stored in ${context.workspace.root}.`);
  }
  if (subject === 'audits') return lines(currentAudits(context), AUDIT_TABLE);
  if (subject === 'prs') return lines(fromPulls(context, pullRows), PULL_TABLE);
  return lines(fromPulls(context, allFindings), FINDING_TABLE);
}

async function* pullRows(_: Context, pulls: StoredPulls): AsyncGenerator<PullJson> {
  for (const key of await pulls.list()) {
    const pull = await pulls.classified(key);
    if (pull) yield pullJson(withHumanFindings(pull));
  }
}

async function* allFindings(context: Context, pulls: StoredPulls): AsyncGenerator<FindingRow> {
  const agents = chosenAgents(context);
  const taxonomy = loadTaxonomy(context);
  const store = await openAuditStore(context, pulls);
  for (const key of await pulls.list()) {
    const file = store.open(key);
    const { job } = await file.load();
    const audit = file.exists ? await currentAudit(file, agents) : undefined;
    yield* findingRows(audit ? job.pull : withHumanFindings(job.pull), audit, taxonomy);
  }
}

async function* fromPulls<Row>(
  context: Context,
  rowsOf: (context: Context, pulls: StoredPulls) => AsyncGenerator<Row>,
): AsyncGenerator<Row> {
  const pulls = await openPulls(context);
  try {
    yield* rowsOf(context, pulls);
  } finally {
    await pulls.close();
  }
}
