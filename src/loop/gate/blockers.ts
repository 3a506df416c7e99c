/** In order: the first state that has a blocker is the gate's. */
const CODES = {
  unknown: ['unreadable'],
  stale: ['head-moved', 'feedback-changed'],
  blocked: [
    'closed',
    'draft',
    'conflict',
    'unresolved-thread',
    'open-feedback',
    'changes-requested',
    'check-failed',
    'pending-review',
    'merge-blocked',
  ],
  waiting: ['head-not-reviewed', 'check-pending', 'approval-required', 'mergeability-pending'],
} as const;

export type BlockerCode = (typeof CODES)[keyof typeof CODES][number];
export type GateState = keyof typeof CODES | 'ready';

export interface Blocker {
  code: BlockerCode;
  message: string;
  url: string | null;
}

export const GATE_EXITS: Record<GateState, number> = {
  ready: 0,
  blocked: 1,
  stale: 3,
  waiting: 4,
  unknown: 5,
};

/** A list of this one blocker if `holds`, else an empty one. */
export function blockerIf(
  holds: boolean,
  code: BlockerCode,
  message: string,
  url: string | null,
): Blocker[] {
  return holds ? [{ code, message, url }] : [];
}

export function inOrder(blockers: Blocker[]): Blocker[] {
  return Object.values(CODES)
    .flat()
    .flatMap((wanted) => blockers.filter(({ code }) => code === wanted));
}

export function stateOf(blockers: Blocker[]): GateState {
  const states = Object.keys(CODES) as (keyof typeof CODES)[];
  const applies = (state: keyof typeof CODES): boolean =>
    CODES[state].some((wanted) => blockers.some(({ code }) => code === wanted));
  return states.find(applies) ?? 'ready';
}
