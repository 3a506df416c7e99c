import type { AgentStatement, HumanComment } from '../../model/judgement.js';
import { POINTS_BACK } from '../../text/english/cross-references.js';
import { groupBy } from '../../util/collections.js';
import type { Features } from '../../util/logistic.js';
import { addsPoint } from './finding.js';
import { mutualChance } from './match.js';
import { neighboursIn } from './neighbours.js';
import { type ParsedStatement, parseStatement } from './parsed-statement.js';
import { distanceOf, isApart } from './place.js';
import { similarityOf } from './similarity.js';

/** To fold two findings into one loses a gap, so it takes more than a match does. */
const SURE = 0.9;
/** With no common place to go by, the words must be at least this alike. */
const RESTATED = 0.6;
const SHARED = 0.6;
/** With more terms than this, "same here" goes on to say something of its own. */
const POINTER_TERMS = 3;

/** Finds the one of the `earlier` findings, a list that may grow, that a comment only repeats or carries on. */
export function repeatFinder(
  earlier: ParsedStatement<HumanComment>[],
  weights: Features,
): (point: ParsedStatement<HumanComment>) => string | null {
  const near = neighboursIn(earlier);
  const positions = new Map<string | null, number>();
  let [known, lastInline]: [number, string | null] = [0, null];
  return (point) => {
    for (const { statement } of earlier.slice(known)) {
      positions.set(statement.id, known++);
      if (statement.path !== null) lastInline = statement.id;
    }
    const comment = point.statement;
    const inThread =
      earlier[Math.max(-1, ...comment.before.map(({ id }) => positions.get(id) ?? -1))];
    if (inThread) return addsPoint(comment) ? null : inThread.statement.id;
    if (point.terms.length <= POINTER_TERMS && POINTS_BACK.test(point.words)) return lastInline;
    const same = near(point).find(
      (other) => mayBeOne(point, other) && mutualChance(point, other, weights) >= SURE,
    );
    return same?.statement.id ?? null;
  };
}

/** Pairs of findings by different agents that raise the same problem. */
export function sharedFindings(
  statements: AgentStatement[],
  weights: Features,
): [string, string][] {
  if (new Set(statements.map(({ agent }) => agent)).size < 2) return [];
  const findings = statements.map(parseStatement);
  const positions = new Map(findings.map((finding, position) => [finding, position]));
  const positionOf = (finding: ParsedStatement<AgentStatement>): number =>
    positions.get(finding) ?? 0;
  const searches = [...groupBy(findings, ({ statement }) => statement.agent)].map(
    ([agent, own]) => ({ agent, near: neighboursIn(own) }),
  );
  return findings.flatMap((a) =>
    searches
      .flatMap(({ agent, near }) => (agent === a.statement.agent ? [] : near(a)))
      .filter((b) => positionOf(b) > positionOf(a) && mutualChance(a, b, weights) >= SHARED)
      .map((b): [string, string] => [a.statement.id, b.statement.id]),
  );
}

/** The same words at another place, or about other names, report another instance of a fault. */
function mayBeOne(a: ParsedStatement, b: ParsedStatement): boolean {
  const distance = distanceOf(a.statement, b.statement);
  if (isApart(distance)) return false;
  if (distance === 'unknown' && similarityOf(a, b).cosine < RESTATED) return false;
  const [left, right] = [namesOf(a), namesOf(b)];
  const hasOwn = (names: string[], others: string[]): boolean =>
    names.some((name) => !others.includes(name));
  return !(hasOwn(left, right) && hasOwn(right, left));
}

function namesOf({ terms }: ParsedStatement): string[] {
  return terms.filter(({ role, key }) => role !== 'word' || /\d/.test(key)).map(({ key }) => key);
}
