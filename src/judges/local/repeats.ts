import type { AgentStatement, HumanComment } from '../../model/judgement.js';
import { POINTS_BACK } from '../../text/english/cross-references.js';
import type { Features } from '../../util/logistic.js';
import { addsPoint } from './finding.js';
import { mutualChance } from './match.js';
import type { ParsedStatement } from './parsed-statement.js';
import { distanceOf, isApart } from './place.js';
import { similarityOf } from './similarity.js';

/** To fold two findings into one loses a gap, so it takes more than a match does. */
const SURE = 0.9;
/** With no common place to go by, the words must be at least this alike. */
const RESTATED = 0.6;
const SHARED = 0.6;
/** With more terms than this, "same here" goes on to say something of its own. */
const POINTER_TERMS = 3;

/** The earlier finding whose point a comment only repeats or carries on. */
export function repeatedFinding(
  point: ParsedStatement<HumanComment>,
  earlier: ParsedStatement<HumanComment>[],
  weights: Features,
): string | null {
  const comment = point.statement;
  const inThread = earlier.findLast(({ statement }) =>
    comment.before.some(({ id }) => id === statement.id),
  );
  if (inThread) return addsPoint(comment) ? null : inThread.statement.id;
  if (point.terms.length <= POINTER_TERMS && POINTS_BACK.test(point.words)) {
    return earlier.findLast(({ statement }) => statement.path !== null)?.statement.id ?? null;
  }
  const same = earlier.find(
    (other) => mayBeOne(point, other) && mutualChance(point, other, weights) >= SURE,
  );
  return same?.statement.id ?? null;
}

/** Pairs of findings by different agents that raise the same problem. */
export function sharedFindings(
  findings: ParsedStatement<AgentStatement>[],
  weights: Features,
): [string, string][] {
  return findings.flatMap((a, index) =>
    findings
      .slice(index + 1)
      .filter(
        (b) => a.statement.agent !== b.statement.agent && mutualChance(a, b, weights) >= SHARED,
      )
      .map((b): [string, string] => [a.statement.id, b.statement.id]),
  );
}

/** The same words at another place, or about other names, report another instance of a fault. */
function mayBeOne(a: ParsedStatement, b: ParsedStatement): boolean {
  const distance = distanceOf(a.statement, b.statement);
  if (isApart(distance)) return false;
  if (distance === 'unknown' && similarityOf(a, b).overall < RESTATED) return false;
  const [left, right] = [namesOf(a), namesOf(b)];
  const hasOwn = (names: string[], others: string[]): boolean =>
    names.some((name) => !others.includes(name));
  return !(hasOwn(left, right) && hasOwn(right, left));
}

function namesOf({ terms }: ParsedStatement): string[] {
  return terms.filter(({ role, key }) => role !== 'word' || /\d/.test(key)).map(({ key }) => key);
}
