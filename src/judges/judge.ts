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
