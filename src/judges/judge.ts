import type {
  Comparison,
  Evidence,
  JudgeIdentity,
  RetroEvidence,
  RetroReading,
  TopicLabels,
} from '../model/judgement.js';
import type { Model } from './model/connection.js';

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
  /** The language model behind it, if there is one, for questions of any other kind. */
  model?: Model;
  /** For a judge that costs money: what this work will cost, or undefined if nothing. */
  describeCost?: (work: AsyncIterable<Work> | Iterable<Work>) => Promise<string | undefined>;
  /** Gives each of the evidence's comments one of its topics, and labels nothing else. */
  placeInTopics?: (evidence: Evidence) => Promise<TopicLabels[]>;
}

/** What a judge is about to be asked of one PR, or of one case. */
export interface Work {
  comparison?: Evidence | null;
  retro?: RetroEvidence | null;
  /** For `placeInTopics`. */
  uncategorised?: Evidence | null | undefined;
}
