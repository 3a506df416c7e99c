import type { Budget } from '../github/transport.js';
import type { Notice } from '../model/classified-pull.js';
import type { Period } from '../workspace/period.js';

/** What a scope lacks. Figures over it are whole only if every list is empty. */
export interface Missing {
  /** PRs that closed in the period and are not stored, or not in their latest state. */
  pulls: { pr: string; reason: string }[];
  /** Repositories that could not be read. */
  repos: { repo: string; reason: string }[];
  /** Parts of the period that were never gathered. */
  periods: { repo: string; period: Period }[];
  /** Why each file that an import left out could not be read, and which imports did not finish. */
  files: string[];
}

export interface GatherResult {
  /** The period's closed PRs: `fetched + unchanged + failed`. */
  listed: number;
  fetched: number;
  unchanged: number;
  failed: number;
  requests: number;
  repos: string[];
  period: Period;
  budget: Budget | null;
  missing: Missing;
  /** What to do about what is missing, where GitHub's refusal suggests something. */
  hints: string[];
  notices: Notice[];
}

export function nothingMissing(): Missing {
  return { pulls: [], repos: [], periods: [], files: [] };
}

export function isComplete(missing: Missing): boolean {
  return Object.values(missing).every((list) => list.length === 0);
}
