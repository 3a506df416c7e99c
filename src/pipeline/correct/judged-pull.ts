import { combine } from '../../audit/answers/combine.js';
import { answersIn } from '../../audit/answers/kept.js';
import type { Correction } from '../../audit/corrections/correction.js';
import { type CommentRef, pointIdOf } from '../../audit/corrections/corrections-file.js';
import { placeCorrections } from '../../audit/corrections/place-corrections.js';
import { judgedPoints, type ReviewPoint } from '../../audit/rules/points.js';
import type { Audit } from '../../model/audit.js';
import type { ClassifiedPull } from '../../model/classified-pull.js';
import type { PullRef } from '../../model/pull-ref.js';
import { currentAudit } from '../audit/current.js';
import type { AuditStore } from '../audit/store.js';

/** A PR with its current audit, and its points as the judges labelled them. */
export interface JudgedPull {
  /** The name that its repository has now. */
  repo: string;
  pull: ClassifiedPull;
  audit: Audit;
  points: ReviewPoint[];
}

/** Undefined if the PR has not been gathered. */
export async function loadJudged(store: AuditStore, ref: PullRef): Promise<JudgedPull | undefined> {
  const state = await store.stateOf(ref);
  if (!state) return undefined;
  const file = store.open(state);
  const audit = await currentAudit(file);
  const { pull, inputs } = (await file.load()).job;
  const { comparison } = combine(pull, answersIn(audit, pull, inputs));
  return { repo: state.repo, pull, audit, points: judgedPoints(pull, comparison) };
}

/** The point that a correction is about now, if any. */
export function pointOf(
  { pull, points }: JudgedPull,
  ref: CommentRef,
  correction: Correction,
): ReviewPoint | undefined {
  const id = pointIdOf(ref);
  const now = placeCorrections(pull, points, new Map([[id, correction]])).placed.get(id);
  return points.find(({ labels }) => labels.id === now);
}
