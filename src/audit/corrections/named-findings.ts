import type { ClassifiedPull } from '../../classify/classified-pull.js';
import type { AgentFinding } from '../../classify/finding.js';
import { fragmentOf, parseFragment } from '../../workspace/pull-ref.js';
import { comparableFindings } from '../evidence.js';

/** The agent finding with this id, or those that the comment at this URL states. */
export function findingsNamed(pull: ClassifiedPull, name: string): AgentFinding[] {
  const target = parseFragment(name.slice(name.lastIndexOf('#') + 1));
  const item = target && pull.items.find((each) => fragmentOf(each) === fragmentOf(target));
  const ids = [name, ...(item?.findings.map(({ id }) => id) ?? [])];
  return comparableFindings(pull).filter(
    ({ id, repeats }) => ids.includes(id) || repeats.some((repeat) => ids.includes(repeat)),
  );
}
