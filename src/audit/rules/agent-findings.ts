import type { AuditedAgentFinding } from '../../model/audit.js';
import {
  type AgentFinding,
  type FindingEvent,
  type FindingOutcome,
  isSevere,
} from '../../model/finding.js';
import type { Comparison } from '../../model/judgement.js';
import { groupBy, unique } from '../../util/collections.js';
import type { Points } from './points.js';

/** Each agent finding with what became of it and who else raised it, by its id. */
export function auditAgentFindings(
  findings: AgentFinding[],
  points: Points,
  shared: Comparison['shared'],
): Map<string, AuditedAgentFinding> {
  const agentOf = new Map(findings.map(({ id, agent }) => [id, agent]));
  const groups: string[][] = [
    ...shared,
    ...points.findings.flatMap(({ labels: { match } }) =>
      match.answer === 'yes' ? [match.ids] : [],
    ),
  ];
  const groupsOf = groupBy(
    groups.flatMap((group) => group.map((id) => ({ id, group }))),
    ({ id }) => id,
  );
  const agreements = groupBy(points.others, ({ endorses }) => endorses);

  return new Map(
    findings.map((finding) => {
      const peers = (groupsOf.get(finding.id) ?? []).flatMap(({ group }) => group);
      const agents = unique(peers.flatMap((id) => agentOf.get(id) ?? []));
      const endorsements = (agreements.get(finding.id) ?? []).map(
        ({ item }): FindingEvent => ({ type: 'endorsed', by: item.author, url: item.url }),
      );
      const others = agents.filter((agent) => agent !== finding.agent).sort();
      return [finding.id, audited(finding, [...endorsements, ...finding.events], others)];
    }),
  );
}

function audited(
  finding: AgentFinding,
  events: FindingEvent[],
  shared_with: string[],
): AuditedAgentFinding {
  const { id, source_id, url, author, agent, text, path, line, commit } = finding;
  const event = decidingEvent(events);
  return {
    ...{ id, source_id, url, author, agent, text, path, line, commit },
    severity: finding.severity,
    area: finding.area,
    created_at: finding.created_at,
    serious: isSevere(finding.severity),
    outcome: event ? OUTCOMES[event.type] : 'unknown',
    outcome_url: event?.url ?? null,
    withdrawn: event?.type === 'withdrawn',
    shared_with,
  };
}

const OUTCOMES: Record<FindingEvent['type'], FindingOutcome> = {
  addressed: 'addressed',
  endorsed: 'endorsed',
  disputed: 'disputed',
  withdrawn: 'disputed',
  resolved: 'unknown',
};

/** The last word decides, but agreement does not undo a fix, and resolving says nothing. */
function decidingEvent(events: FindingEvent[]): FindingEvent | undefined {
  const telling = events.filter(({ type }) => type !== 'resolved');
  const last = telling.at(-1);
  const fix = last?.type === 'endorsed' && telling.findLast(({ type }) => type === 'addressed');
  return telling.find(({ type }) => type === 'withdrawn') ?? (fix || last);
}
