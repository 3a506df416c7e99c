import { auditPath, readAudit } from '../audit/audit-files.js';
import { standingAnswers } from '../audit/audit-pull.js';
import type { ClassifiedPull } from '../model/classified-pull.js';
import { parsePullRef } from '../model/pull-ref.js';
import { csvLine } from '../report/export/csv.js';
import { type FindingRow, findingRows } from '../report/export/finding-rows.js';
import { type PullJson, pullJson } from '../report/export/pull-json.js';
import { AUDIT_TABLE, FINDING_TABLE, PULL_TABLE, type Table } from '../report/export/tables.js';
import { safeJson } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { storedAudits } from './audit/audit.js';
import { openPulls } from './stored-pulls.js';

export type ExportSubject = 'prs' | 'audits' | 'findings';
export type ExportFormat = 'jsonl' | 'csv';

/** Everything stored of one subject, a record at a time, each with its line end. */
export function exportLines(
  context: Context,
  subject: ExportSubject,
  format: ExportFormat,
): AsyncGenerator<string> {
  async function* lines<Row>(rows: AsyncIterable<Row> | Iterable<Row>, table: Table<Row>) {
    if (format === 'csv') yield csvLine(table.map(([name]) => name));
    let isEmpty = true;
    for await (const row of rows) {
      isEmpty = false;
      yield format === 'csv' ? csvLine(table.map(([, cell]) => cell(row))) : `${safeJson(row)}\n`;
    }
    if (isEmpty) context.reporter.warn(`No ${subject} are stored in ${context.workspace.root}.`);
  }
  if (subject === 'audits') return lines(storedAudits(context), AUDIT_TABLE);
  if (subject === 'prs') return lines(pullRows(context), PULL_TABLE);
  return lines(allFindings(context), FINDING_TABLE);
}

async function* pullRows(context: Context): AsyncGenerator<PullJson> {
  for await (const pull of classifiedPulls(context)) yield pullJson(pull);
}

async function* allFindings(context: Context): AsyncGenerator<FindingRow> {
  for await (const pull of classifiedPulls(context)) {
    const audit = readAudit(auditPath(context.workspace.paths.audits, parsePullRef(pull.pr)));
    // An audit of other comments than the stored ones would lose the findings made since.
    yield* findingRows(pull, standingAnswers(pull, audit) ? audit : undefined);
  }
}

async function* classifiedPulls(context: Context): AsyncGenerator<ClassifiedPull> {
  const pulls = await openPulls(context);
  try {
    for (const key of await pulls.list()) {
      const pull = await pulls.classified(key);
      if (pull) yield pull;
    }
  } finally {
    await pulls.close();
  }
}
