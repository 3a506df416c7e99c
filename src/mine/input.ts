import type { Missing } from '../gather/gather-result.js';
import type { Notice } from '../model/classified-pull.js';
import type { TrackingSearch } from '../model/tracking-issue.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import type { Period } from '../workspace/period.js';
import type { AuditDigest } from './digest.js';
import type { InstructionHistory } from './figures/trend.js';
import type { PullFacts } from './pulls/pull-facts.js';
import type { PullTexts } from './pulls/pull-texts.js';
import type { Revert } from './pulls/reverts.js';
import type { Verification } from './verification.js';

/** All that a report is made from. The order of its lists does not matter. */
export interface MineInput {
  scope: {
    repos: string[];
    period: Period;
    /** The bots asked for by name. None means all. */
    agents?: string[];
    /** The bots that ran on these PRs and were not asked for. */
    otherAgents?: string[];
    /** How many of the workspace's repositories the options left out. */
    otherRepos?: number;
  };
  samplePercent: number;
  /** `closed` PRs are the stored ones. The audited ones are the digests. */
  counts: { closed: number; sampled: number; reused: number };
  /** How many more PRs are known to have closed, but are not stored. */
  ungathered: number;
  digests: AuditDigest[];
  /** The comments of those PRs, for the rows. */
  texts?: PullTexts[];
  failedAudits: { pr: string; reason: string }[];
  missing: Missing;
  /** Repositories of the configuration that the scope lacks, though nobody asked for that. */
  leftOut?: string[];
  notices: Notice[];
  /** Entries of the corrections file that cannot apply. */
  badCorrections?: { place: string; problem: string }[];
  baseline: BaselineInput | null;
  taxonomy: Taxonomy;
  tracking: TrackingSearch | null;
  verification?: Verification | undefined;
  history?: PullHistory;
  /** A month's price, by a bot's id. */
  costs?: ReadonlyMap<string, number>;
  changes?: DatedChange[];
  instructions?: InstructionHistory | null;
  /** The share of PRs with a serious gap under which review may relax. */
  risk?: number | undefined;
  /** The PRs are invented. */
  demo: boolean;
  writtenAt: string;
}

/** A day on which someone changed a bot, or with no `agent` all of them. */
export interface DatedChange {
  date: string;
  agent?: string | undefined;
  note?: string | undefined;
  /** It was given for this report, and is not just listed in the configuration. */
  isAskedFor?: boolean;
}

/** What the stored PRs tell, and their audits do not. */
export interface PullHistory {
  /** By PR. */
  facts: ReadonlyMap<string, PullFacts>;
  /** By repository, the time of the earliest review by a bot that was found. */
  firstReviews: ReadonlyMap<string, string>;
  reverts: Revert[];
}

export interface BaselineInput {
  period: Period;
  counts: { closed: number; sampled: number };
  digests: AuditDigest[];
  /** Some of its PRs could not be gathered. */
  incomplete?: boolean;
}
