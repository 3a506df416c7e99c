import { isCompared } from '../../mine/digest.js';
import type { ComparedPull } from '../../mine/remedy.js';
import type { Audit } from '../../model/audit.js';
import { parsePullRef } from '../../model/pull-ref.js';
import { parseRepoName, repoKey } from '../../model/repo-name.js';
import { type PlacedGap, placeGaps } from '../../taxonomy/place.js';
import { findTopic, namesOf, type Taxonomy, type Topic } from '../../taxonomy/taxonomy.js';
import { closestName } from '../../util/closest-name.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { isInPeriod, parsePeriod } from '../../workspace/period.js';
import { chosenAgents } from '../audit/agents.js';
import { currentAudits } from '../audit/current.js';
import type { Options } from '../options.js';
import { distinctRepos } from '../scope.js';

/** With none of these, every audit counts. `agents` counts only those bots, as a report does. */
export type GapFilter = Options<'since' | 'until' | 'repos' | 'agents'>;

export interface StoredGaps {
  audits: number;
  repos: string[];
  gaps: PlacedGap[];
  compared: ComparedPull[];
  /** The ids of the bots that have any of those gaps. */
  bots: string[];
}

/** The gaps of the current audits, each in its topic. */
export async function storedGaps(
  context: Context,
  taxonomy: Taxonomy,
  filter: GapFilter,
  onAudit?: (audit: Audit) => void,
): Promise<StoredGaps> {
  const isWanted = auditFilter(context, filter);
  const agents = chosenAgents(context, filter.agents);
  const repos = new Set<string>();
  const gaps: PlacedGap[] = [];
  const compared: ComparedPull[] = [];
  const bots = new Set<string>();
  let audits = 0;
  for await (const audit of currentAudits(context, filter)) {
    if (!isWanted(audit)) continue;
    audits += 1;
    onAudit?.(audit);
    if (isCompared(audit)) compared.push({ closed_at: audit.closed_at });
    repos.add(parsePullRef(audit.pr).repo);
    // An audit whose PR is not gathered here cannot be narrowed, and comes whole.
    const own = audit.gaps.filter(
      ({ by_agent }) => agents.length === 0 || agents.some((id) => id in by_agent),
    );
    for (const id of own.flatMap(({ by_agent }) => Object.keys(by_agent))) bots.add(id);
    gaps.push(...placeGaps(taxonomy, { pr: audit.pr, gaps: own }));
  }
  return { audits, repos: distinctRepos([...repos]), gaps, compared, bots: [...bots].sort() };
}

export function requireTopic(taxonomy: Taxonomy, name: string): Topic {
  const topic = findTopic(taxonomy, name);
  if (topic) return topic;
  const likely = closestName(name, taxonomy.topics.flatMap(namesOf));
  throw new UsageError(`The taxonomy has no topic "${name}".`, {
    hint: likely ? `Did you mean "${likely}"?` : '`reviewgap taxonomy list` shows the topics.',
  });
}

/** The value of a flag that counts something. */
export function parseCount(value: string | number, flag: string): number {
  if (/^[1-9]\d{0,8}$/.test(`${value}`.trim())) return Number(value);
  throw new UsageError(`${flag} "${value}" is not a whole number above 0.`);
}

function auditFilter({ now }: Context, filter: GapFilter): (audit: Audit) => boolean {
  const { since, until, repos: named = [] } = filter;
  const repos = new Set(named.map((name) => repoKey(parseRepoName(name))));
  const period =
    since === undefined && until === undefined
      ? undefined
      : parsePeriod({ since: since ?? '1970-01-01', until }, now);
  return ({ pr, closed_at }) =>
    (repos.size === 0 || repos.has(repoKey(parsePullRef(pr).repo))) &&
    (!period || isInPeriod(closed_at ?? '', period));
}
