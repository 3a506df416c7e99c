import type { AuditedAgentFinding } from '../../model/audit.js';
import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { AgentFinding, FindingOutcome } from '../../model/finding.js';
import type { ResolutionReason } from '../../model/pull-record.js';

const OUTCOME_BY_REASON: Record<ResolutionReason, FindingOutcome> = {
  ADDRESSED: 'addressed',
  INVALID: 'disputed',
  WONT_FIX: 'disputed',
};

/** Adds what GitHub itself records of each finding's thread, and whose login it came under. */
export function withThreadSigns(
  pull: ClassifiedPull,
  audited: Map<string, AuditedAgentFinding>,
): Map<string, AuditedAgentFinding> {
  const items = new Map(pull.items.map((item) => [item.url, item]));
  const replied = new Set(
    pull.items.flatMap(({ inline, source_id }) =>
      inline && inline.thread_id !== source_id ? inline.thread_id : [],
    ),
  );
  return new Map(
    pull.agent_findings.flatMap((finding) => {
      const own = audited.get(finding.id);
      if (!own) return [];
      const thread = latestThreadOf(pull, finding);
      const signed: AuditedAgentFinding = {
        ...own,
        ...outcomeByReason(own, thread),
        lines_changed: thread?.inline?.lines_changed ?? null,
        ...(finding.thread_ids.some((id) => replied.has(id)) && { has_reply: true }),
        ...(items.get(finding.url)?.under_person_login && { under_person_login: true }),
      };
      return [[finding.id, signed]];
    }),
  );
}

/** A finding that the bot raised again was not settled by whatever happened to its first thread. */
export function latestThreadOf({ items }: ClassifiedPull, finding: AgentFinding): Item | undefined {
  return items.findLast(
    ({ inline, source_id }) => inline && finding.thread_ids.includes(source_id),
  );
}

/** A reply's own words outrank a reason picked from a menu, but a fix may follow agreement. */
function outcomeByReason({ outcome }: AuditedAgentFinding, thread: Item | undefined) {
  const reason = thread?.inline?.resolution_reason;
  if (!thread || !reason) return {};
  const decides = outcome === 'unknown' || (outcome === 'endorsed' && reason === 'ADDRESSED');
  return decides ? { outcome: OUTCOME_BY_REASON[reason], outcome_url: thread.url } : {};
}
