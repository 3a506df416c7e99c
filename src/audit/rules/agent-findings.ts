import type { AuditedAgentFinding } from '../../model/audit.js';
import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { AgentFinding, FindingEvent, FindingOutcome } from '../../model/finding.js';
import type { Comparison, OutcomeLabels } from '../../model/judgement.js';
import type { ResolutionReason } from '../../model/pull-record.js';
import { groupBy, unique } from '../../util/collections.js';
import type { BotRuling } from '../corrections/correction.js';
import { isByPerson, repliesToFindings } from '../evidence.js';
import type { Points } from './points.js';

const OUTCOMES: Record<FindingEvent['type'] | ResolutionReason, FindingOutcome> = {
  addressed: 'addressed',
  endorsed: 'endorsed',
  disputed: 'disputed',
  withdrawn: 'disputed',
  resolved: 'unknown',
  // The reasons that GitHub records for resolving a thread.
  ADDRESSED: 'addressed',
  INVALID: 'disputed',
  WONT_FIX: 'disputed',
};

/** Each agent finding with what became of it and who else raised it, by its id. */
export function auditAgentFindings(
  pull: ClassifiedPull,
  findings: AgentFinding[],
  points: Points,
  { shared, outcomes = [] }: Comparison,
  rulings: Map<string, BotRuling>,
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
  const labelled = new Map(outcomes.map((labels) => [labels.id, labels]));
  const replies = repliesToFindings(pull);
  const recordedOf = recordedByGitHub(pull);

  return new Map(
    findings.map((finding) => {
      const peers = (groupsOf.get(finding.id) ?? []).flatMap(({ group }) => group);
      const agents = unique(peers.flatMap((id) => agentOf.get(id) ?? []));
      const endorsements = (agreements.get(finding.id) ?? []).map(
        ({ item }): FindingEvent => ({ type: 'endorsed', by: item.author, url: item.url }),
      );
      const others = agents.filter((agent) => agent !== finding.agent).sort();
      const labels = labelled.get(finding.id);
      const events = labels
        ? judgedEvents(finding, labels, replies.get(finding.id) ?? [])
        : finding.events;
      const judged = audited(finding, [...endorsements, ...events], others);
      const own = corrected(judged, rulings.get(finding.id));
      return [finding.id, { ...own, ...recordedOf(finding, own.outcome) }];
    }),
  );
}

/** A finding that the bot raised again was not settled by whatever happened to its first thread. */
export function latestThreadOf({ items }: ClassifiedPull, finding: AgentFinding): Item | undefined {
  return items.findLast(
    ({ inline, source_id }) => inline && finding.thread_ids.includes(source_id),
  );
}

/** Gives what GitHub itself records of a finding's thread, and whose login it came under. */
function recordedByGitHub(pull: ClassifiedPull) {
  const items = new Map(pull.items.map((item) => [item.url, item]));
  const replied = new Set(
    pull.items.flatMap(({ inline, source_id }) =>
      inline && inline.thread_id !== source_id ? inline.thread_id : [],
    ),
  );
  return (finding: AgentFinding, outcome: FindingOutcome): Partial<AuditedAgentFinding> => {
    const thread = latestThreadOf(pull, finding);
    const reason = thread?.inline?.resolution_reason;
    // A reply's own words outrank a reason picked from a menu, but a fix may follow agreement.
    const decides = outcome === 'unknown' || (outcome === 'endorsed' && reason === 'ADDRESSED');
    return {
      ...(reason && decides && { outcome: OUTCOMES[reason], outcome_url: thread.url }),
      lines_changed: thread?.inline?.lines_changed ?? null,
      ...(finding.thread_ids.some((id) => replied.has(id)) && { has_reply: true }),
      ...(items.get(finding.url)?.under_person_login && { under_person_login: true }),
    };
  };
}

/**
 * A judge's outcome takes the place of the classifier's reading of people's replies. What the judge
 * was not asked about still counts: the bot's own marks, and remarks outside the thread.
 */
function judgedEvents(
  finding: AgentFinding,
  { outcome, reply }: OutcomeLabels,
  replies: Item[],
): FindingEvent[] {
  const judged = new Set(replies.filter(isByPerson).map(({ url }) => url));
  const others = finding.events.filter(({ url }) => !judged.has(url));
  if (outcome === 'unknown') return others;
  const shown = reply === null ? undefined : replies[reply];
  return [{ type: outcome, by: shown?.author ?? null, url: shown?.url ?? finding.url }, ...others];
}

function audited(
  finding: AgentFinding,
  events: FindingEvent[],
  shared_with: string[],
): AuditedAgentFinding {
  const { id, source_id, url, author, agent, text, path, line, commit } = finding;
  const event = decidingEvent(events);
  return {
    id,
    ...{ source_id, url, author, agent, text, path, line, commit },
    severity: finding.severity,
    area: finding.area,
    created_at: finding.created_at,
    serious: finding.serious,
    outcome: event ? OUTCOMES[event.type] : 'unknown',
    outcome_url: event?.url ?? null,
    withdrawn: event?.type === 'withdrawn',
    shared_with,
  };
}

/** A useful finding that was also fixed stays fixed. A reply is cited only if it agrees. */
function corrected(finding: AuditedAgentFinding, ruling?: BotRuling): AuditedAgentFinding {
  if (!ruling) return finding;
  const agreeing: FindingOutcome[] = ruling === 'useful' ? ['endorsed', 'addressed'] : ['disputed'];
  if (agreeing.includes(finding.outcome)) return { ...finding, corrected: true };
  const outcome = ruling === 'useful' ? 'endorsed' : 'disputed';
  return { ...finding, outcome, outcome_url: null, withdrawn: false, corrected: true };
}

/** The last word decides, but agreement does not undo a fix, and resolving says nothing. */
function decidingEvent(events: FindingEvent[]): FindingEvent | undefined {
  const telling = events.filter(({ type }) => type !== 'resolved');
  const last = telling.at(-1);
  const fix = last?.type === 'endorsed' && telling.findLast(({ type }) => type === 'addressed');
  return telling.find(({ type }) => type === 'withdrawn') ?? (fix || last);
}
