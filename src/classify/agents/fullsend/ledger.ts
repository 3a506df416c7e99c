import { z } from 'zod';
import { groupBy } from '../../../util/collections.js';
import type { RunReading, StatedFinding, StatedOutcome } from '../adapter.js';
import { grade } from '../common/labels.js';
import { categorised, SCALE } from './finding.js';

const ENCODED = /^<!-- fullsend:review-findings-v[12]:([A-Za-z\d+/=]+) -->/m;

const row = z.object({
  id: z.string().optional(),
  severity: z.string(),
  category: z.string(),
  file: z.string().nullish(),
  line: z.number().nullish(),
});
const ledger = z.object({
  findings: z.array(row),
  dispositions: z.array(z.object({ id: z.string(), status: z.string() })).nullish(),
});

type Row = z.output<typeof row>;
type Ledger = z.output<typeof ledger>;

const OUTCOMES = new Map<string | undefined, StatedOutcome>([
  ['resolved_by_change', 'addressed'],
  ['dismissed_by_human', 'disputed'],
]);

/**
 * Adds what each run's encoded ledger knows: ids, severities and what became of a finding. A row is
 * never a finding by itself, for the ledger also lists closed ones and those under the threshold.
 * The runs come newest first, each with its text.
 */
export function withLedgers(runs: [string, RunReading][]): RunReading[] {
  const ledgers = runs.map(([text]) => ledgerIn(text));
  const dispositions = ledgers.toReversed().flatMap((one) => one?.dispositions ?? []);
  const statuses = new Map(dispositions.map(({ id, status }) => [id, status]));
  return runs.map(([, run], index) => {
    const rows = groupBy(ledgers[index]?.findings ?? [], ({ file, category }) =>
      kindAndFile(categorised(category).category, file),
    );
    const findings = run.findings.map((finding) => {
      const own = rowFor(finding, rows.get(kindAndFile(finding.category, finding.path)) ?? []);
      return own ? withRow(finding, own, OUTCOMES.get(statuses.get(own.id ?? ''))) : finding;
    });
    return { ...run, findings };
  });
}

function ledgerIn(text: string): Ledger | undefined {
  const encoded = ENCODED.exec(text)?.[1];
  if (encoded === undefined) return undefined;
  try {
    return ledger.parse(JSON.parse(Buffer.from(encoded, 'base64').toString()));
  } catch {
    return undefined; // The Markdown states every finding without it.
  }
}

function kindAndFile(category: string | undefined, path: string | null | undefined): string {
  return `${category} ${path === 'N/A' ? '' : (path ?? '')}`;
}

/** The only row that fits. Of two, neither is taken. */
function rowFor({ line, startLine = line }: StatedFinding, rows: Row[]): Row | undefined {
  const fitting = rows.filter(
    (one) => !one.line || !line || !startLine || (startLine <= one.line && one.line <= line),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

function withRow(
  finding: StatedFinding,
  { id, severity }: Row,
  outcome?: StatedOutcome,
): StatedFinding {
  return {
    ...finding,
    severity: finding.severity === 'unknown' ? grade(SCALE, severity) : finding.severity,
    ...(id && { key: id }),
    ...(outcome && { outcome }),
  };
}
