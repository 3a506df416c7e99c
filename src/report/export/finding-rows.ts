import { latestThreadOf } from '../../audit/rules/agent-findings.js';
import {
  type Audit,
  type AuditedAgentFinding,
  agentFindingsIn,
  type GapKind,
} from '../../model/audit.js';
import type { ClassifiedPull } from '../../model/classified-pull.js';
import type { DiagnosticCategory } from '../../model/diagnostic-category.js';
import type { Finding, FindingOutcome } from '../../model/finding.js';
import { topicOfGap } from '../../taxonomy/place.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import { findingsOfItem } from './pull-json.js';

/** A finding as `export findings` prints it. Scripts rely on every key. */
export interface FindingRow extends Finding {
  pr: string;
  /** Its list in the audit, or null if no audit covers it. */
  status: 'matched' | 'gap' | 'unreviewed' | 'novel' | null;
  kind: GapKind | null;
  diagnostic_category: DiagnosticCategory | null;
  /** A gap's, as a report places it. */
  topic: string | null;
  /** What became of a bot's finding. */
  outcome: FindingOutcome | null;
  /** Null if no audit covers it. */
  serious: boolean | null;
  corrected: boolean;
  lines_changed: boolean | null;
}

type Labelled = Finding &
  Partial<Pick<AuditedAgentFinding, 'outcome' | 'serious' | 'corrected' | 'lines_changed'>>;

/** Each finding once. Where there is an audit, its judge has the last word on people's. */
export function findingRows(
  pull: ClassifiedPull,
  audit: Audit | undefined,
  taxonomy: Taxonomy,
): FindingRow[] {
  const row = (finding: Labelled, status: FindingRow['status']): FindingRow => ({
    pr: pull.pr,
    ...plainFinding(finding),
    status,
    kind: null,
    diagnostic_category: null,
    topic: null,
    outcome: finding.outcome ?? null,
    serious: finding.serious ?? null,
    corrected: finding.corrected ?? false,
    lines_changed: finding.lines_changed ?? null,
  });
  const byBots = pull.agent_findings.map((finding) => ({
    ...finding,
    lines_changed: latestThreadOf(pull, finding)?.inline?.lines_changed,
  }));
  if (!audit) {
    const byPeople = pull.items.filter(({ agent }) => agent === null).flatMap(findingsOfItem);
    return [...byPeople, ...byBots].map((finding) => row(finding, null));
  }

  const paired = [...audit.matched, ...audit.gaps].flatMap(({ matches }) => matches);
  const statuses = new Map<string, FindingRow['status']>([
    ...audit.novel_findings.map(({ id }) => [id, 'novel'] as const),
    ...paired.map(({ id }) => [id, 'matched'] as const),
  ]);
  const audited = new Map(agentFindingsIn(audit).map((finding) => [finding.id, finding]));
  return [
    ...audit.gaps.map((gap) => ({
      ...row(gap, 'gap'),
      kind: gap.kind,
      diagnostic_category: gap.diagnostic_category,
      topic: topicOfGap(taxonomy, gap).topic,
    })),
    ...audit.matched.map((finding) => row(finding, 'matched')),
    ...audit.unreviewed_findings.map((finding) => row(finding, 'unreviewed')),
    ...byBots.map((finding) =>
      row(audited.get(finding.id) ?? finding, statuses.get(finding.id) ?? null),
    ),
  ];
}

function plainFinding(finding: Finding): Finding {
  const { id, source_id, url, author, agent, text, path, line, commit } = finding;
  const { severity, area, created_at } = finding;
  return {
    id,
    source_id,
    url,
    author,
    agent,
    text,
    path,
    line,
    commit,
    severity,
    area,
    created_at,
  };
}
