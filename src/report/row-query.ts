import type { Trait } from '../mine/figures/coverage.js';
import type { FileKind, SizeGroup } from '../mine/pulls/pull-kinds.js';
import type { GapKind, InconclusiveReason, RetroAgreement } from '../model/audit.js';
import type { DiagnosticCategory } from '../model/diagnostic-category.js';
import type { Severity } from '../model/finding.js';

/** The lists at the end of the page. `findings` are people's. */
export type ListName = 'findings' | 'bot-findings' | 'prs' | 'struck-out';

/** Stands for the topic of a gap that has none. No topic's id has a space. */
export const NO_TOPIC = 'no topic';

/**
 * What rows can be filtered by. Each is also a parameter of the page's address.
 * `html/filters.ts` names them for the reader, and gives each row its values.
 */
export interface FilterValues {
  repo: string;
  /** As `owner/repo#12`. */
  pr: string;
  /** A finding's id. */
  id: string;
  /** A file, or a folder with its last slash. For a PR, a folder that it touches. */
  path: string;
  /**
   * The bot that wrote a bot's finding, that reviewed the PR of a person's finding, or that left a
   * trace on a PR. With it, `status`, `stage` and `mismatch` are that bot's and not the team's.
   */
  bot: string;
  /** A bot that reviewed the PR. */
  reviewed_by: string;
  /** A bot that raised the finding too. */
  raised_by: string;
  /** One bot alone raised the finding, or reviewed the PR. */
  one_bot: boolean;
  /** `gap` is any of its kinds. For a PR, the status of any finding on it. */
  status: 'gap' | GapKind | 'matched' | 'unreviewed';
  /** For a PR, the topic of any gap on it. */
  topic: string;
  category: DiagnosticCategory;
  /** False for a gap whose category is only the default. */
  diagnosed: boolean;
  severity: Severity;
  /** For a PR, that it has a serious gap. With `topic`, one of that topic. */
  serious: boolean;
  /** A folder that a PR's serious gap counts against. */
  serious_in: string;
  /** A kind of file that a PR's serious gap counts against. */
  serious_kind: FileKind;
  file_kind: FileKind;
  size: SizeGroup;
  /** A PR's outcome label. */
  label: string;
  /** What may keep a bot from a PR. */
  trait: Trait;
  /** A trait of which the stored PR does not tell. */
  trait_unknown: Trait;
  /** A person raised the gap before any bot first reviewed the PR. */
  before_bot: boolean;
  lines_changed: boolean;
  /** A bot whose part in the row was posted under a person's login. */
  pasted_by: string;
  unclear: boolean;
  corrected: boolean;
  bot_first: boolean;
  /** What became of a bot's finding: `matched` or one of `FINDING_OUTCOMES`. */
  outcome: string;
  /** How people received a bot's finding: one of `RECEPTIONS`. */
  reception: string;
  /** A stage of the funnel that a PR reached. `failed` is only ever one bot's. */
  stage: 'bot-reviewed' | 'compared' | 'conclusive' | 'failed';
  reason: InconclusiveReason;
  partial: boolean;
  retro: RetroAgreement;
  mismatch: 'checked' | 'wording' | 'severity';
  /** The PR closed on this day or later. */
  since: string;
  /** The PR closed before this day. */
  before: string;
  /** With `bot`: its first review of the PR was on this day or later. */
  reviewed_since: string;
  /** With `bot`: its last review of the PR was before this day. */
  reviewed_before: string;
}

/** A row must fit every filter. A list of values means any of them. */
export type RowFilters = {
  [Key in keyof FilterValues]?: FilterValues[Key] | FilterValues[Key][] | undefined;
};

/** The rows behind a count, such as `{ list: 'prs', topic: 'tests' }`. */
export interface RowQuery extends RowFilters {
  list: ListName;
  /** A row must fit none of these. */
  not?: RowFilters;
}

/** The part of the page's address that shows those rows, such as `#prs?topic=tests`. */
export function addressOf({ list, not = {}, ...filters }: RowQuery): string {
  const parameters = new URLSearchParams([...pairsOf(filters, ''), ...pairsOf(not, 'not.')]);
  return parameters.size === 0 ? `#${list}` : `#${list}?${parameters}`;
}

export function filterText(value: string | boolean): string {
  if (typeof value === 'string') return value;
  return value ? 'yes' : 'no';
}

function pairsOf(filters: RowFilters, prefix: string): [string, string][] {
  return Object.entries(filters).flatMap(([key, values = []]) =>
    [values].flat().map((value): [string, string] => [prefix + key, filterText(value)]),
  );
}
