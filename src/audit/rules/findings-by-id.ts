import type { AgentFinding } from '../../model/finding.js';
import { unique } from '../../util/collections.js';
import { onceForEach } from '../../util/remember.js';

const positionsIn = onceForEach(
  (findings: AgentFinding[]) => new Map(findings.map(({ id }, position) => [id, position])),
);

/** Those of a PR's findings that a match names, in the PR's order, without a search through all. */
export function findingsWithIds(findings: AgentFinding[], ids: string[]): AgentFinding[] {
  return unique(ids)
    .flatMap((id) => positionsIn(findings).get(id) ?? [])
    .sort((a, b) => a - b)
    .flatMap((position) => findings[position] ?? []);
}
