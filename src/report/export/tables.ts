import type { Audit } from '../../model/audit.js';
import type { ItemClass } from '../../model/classified-pull.js';
import type { Cell } from './csv.js';
import type { FindingRow } from './finding-rows.js';
import type { PullJson } from './pull-json.js';

/** The columns of a CSV export, in order. Scripts rely on it, so a new one goes last. */
export type Table<Row> = [name: string, cellOf: (row: Row) => Cell][];

const CLASSES: ItemClass[] = [
  'review_agent_finding',
  'retro_summary',
  'human_review',
  'human_comment',
  'bot_noise',
];

export const PULL_TABLE: Table<PullJson> = [
  ...columns<PullJson>('pr', 'url', 'title', 'head_sha', 'pr_author', 'closed_at', 'merged'),
  ...columns<PullJson>('outcome_label', 'partial', 'items'),
  ...CLASSES.map((name): Table<PullJson>[number] => [
    `${name}_items`,
    ({ items }) => items.filter((item) => item.class === name).length,
  ]),
];

export const AUDIT_TABLE: Table<Audit> = [
  ...columns<Audit>('pr', 'url', 'title', 'head_sha', 'closed_at'),
  ['judge', ({ judge }) => judge.name],
  ['agents', ({ by_agent }) => Object.keys(by_agent).join(' ')],
  ...columns<Audit>('matched', 'gaps', 'novel_findings', 'unreviewed_findings'),
  ...columns<Audit>('retro_agreement', 'verdict_language_mismatch', 'severity_mismatches'),
  ...columns<Audit>('inconclusive', 'inconclusive_reason'),
];

export const FINDING_TABLE: Table<FindingRow> = [
  ...columns<FindingRow>('pr', 'id', 'source_id', 'url', 'author', 'agent', 'text', 'path', 'line'),
  ...columns<FindingRow>('commit', 'severity', 'area', 'created_at'),
  ...columns<FindingRow>('status', 'kind', 'diagnostic_category'),
  ...columns<FindingRow>('topic', 'outcome', 'serious', 'corrected', 'lines_changed'),
];

/** A key's value, or the length of a list. */
function columns<Row>(...keys: (keyof Row & string)[]): Table<Row> {
  const cell = (value: unknown): Cell => (Array.isArray(value) ? value.length : (value as Cell));
  return keys.map((key) => [key, (row) => cell(row[key])]);
}
