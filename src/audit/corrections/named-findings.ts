import type { ClassifiedPull } from '../../model/classified-pull.js';
import type { AgentFinding } from '../../model/finding.js';
import { fragmentOf, parseFragment } from '../../model/pull-ref.js';
import { comparableFindings } from '../evidence.js';

/**
 * The agent finding with this id, or those that the comment at this URL states. Only the part
 * after the last `#` counts, so a name outlasts the renaming of its repository.
 */
export function findingsNamed(pull: ClassifiedPull, name: string): AgentFinding[] {
  const endOf = (id: string): string => id.slice(id.lastIndexOf('#') + 1);
  const target = parseFragment(endOf(name));
  const item = target && pull.items.find((each) => fragmentOf(each) === fragmentOf(target));
  const wanted = [name, ...(item?.findings.map(({ id }) => id) ?? [])].map(endOf);
  return comparableFindings(pull).filter(({ id, repeats }) =>
    [id, ...repeats].some((each) => wanted.includes(endOf(each))),
  );
}
