import type { Check } from '../../github/live/checks.js';
import { type Blocker, blockerIf } from './blockers.js';

/** The latest check of each name decides. A required one that never reported is still to come. */
export function checkBlockers(checks: Check[], required: string[], ignored: string[]): Blocker[] {
  const oldestFirst = checks.toSorted((a, b) => a.order - b.order);
  const latest = new Map(oldestFirst.map((check) => [`${check.kind} ${check.name}`, check]));
  const reported = [...latest.values()]
    .filter(({ name }) => !ignored.includes(name))
    .flatMap(({ name, outcome, state, url }) => {
      const code = outcome === 'failed' ? 'check-failed' : 'check-pending';
      return blockerIf(outcome !== 'passed', code, `${name}: ${state.replaceAll('_', ' ')}.`, url);
    });
  const known = new Set([...ignored, ...checks.map(({ name }) => name)]);
  const missing = required.flatMap((name) =>
    blockerIf(!known.has(name), 'check-pending', `${name}: required, and not yet reported.`, null),
  );
  return [...reported, ...missing];
}
