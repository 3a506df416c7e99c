import type {
  Comparison,
  Evidence,
  JudgeIdentity,
  RetroEvidence,
  RetroReading,
} from '../model/judgement.js';

/** A judge labels; code counts. It never sees the retro until its comparison is done. */
export interface Judge {
  identity: JudgeIdentity;
  /** What every audit by this judge should say, such as that its model could not be loaded. */
  notes?: string[];
  compare(evidence: Evidence): Promise<Comparison>;
  readRetro(evidence: RetroEvidence): Promise<RetroReading>;
}

/** A judge that is ready to be asked. */
export interface ChosenJudge {
  judge: Judge;
  /** How many PRs to have under way at once. */
  window: number;
  /** For a judge that costs money: what this work will cost, or undefined if nothing. */
  describeCost?: (work: AsyncIterable<Work> | Iterable<Work>) => Promise<string | undefined>;
}

/** One PR, or one case, that a judge is about to be given. */
export interface Work {
  evidence: Evidence;
  hasRetro: boolean;
}
