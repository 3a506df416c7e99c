import type { AgentResult, Audit, AuditedAgentFinding, VerdictMismatch } from '../model/audit.js';
import { SEVERITIES } from '../model/finding.js';
import { groupBy } from '../util/collections.js';
import { compareText } from '../util/text.js';
import { type BotDigest, type BotFindings, isActedOn, isCompared } from './digest.js';
import { quoted } from './quotes.js';

interface FindingWithOutcome {
  finding: AuditedAgentFinding;
  outcome: BotFindings['outcome'];
}

export function digestBots(audit: Audit): BotDigest[] {
  const findings = groupBy(agentFindings(audit), ({ finding }) => finding.agent);
  const catches = audit.matched.flatMap(({ matches }) => matches);
  return Object.entries(audit.by_agent)
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, result]) => {
      const state = stateOf(result);
      const own = findings.get(id) ?? [];
      return {
        id,
        state,
        compared: state === 'reviewed' && isCompared(result),
        findings: countAlike(own),
        best: bestOf(own, catches),
        verdicts_checked: result.verdicts_checked > 0,
        wording_mismatch: firstMismatch(audit.verdict_mismatches, id),
        severity_mismatch: firstMismatch(audit.severity_mismatches, id),
      };
    });
}

function stateOf({ state }: AgentResult): BotDigest['state'] {
  if (state === 'findings' || state === 'clean') return 'reviewed';
  return state === 'not-dispatched' ? 'absent' : 'failed';
}

/** Each once, though one may match several people's findings. */
function agentFindings({ novel_findings, matched, gaps }: Audit): Iterable<FindingWithOutcome> {
  const byId = new Map<string, FindingWithOutcome>();
  for (const finding of novel_findings) byId.set(finding.id, { finding, outcome: finding.outcome });
  for (const finding of [...matched, ...gaps].flatMap(({ matches }) => matches)) {
    byId.set(finding.id, { finding, outcome: 'matched' });
  }
  return byId.values();
}

function countAlike(findings: FindingWithOutcome[]): BotFindings[] {
  const alike = new Map<string, BotFindings>();
  for (const { finding, outcome } of findings) {
    const shared_with = finding.shared_with.toSorted(compareText);
    const key = [outcome, ...shared_with].join(' ');
    alike.set(key, { outcome, shared_with, count: (alike.get(key)?.count ?? 0) + 1 });
  }
  return [...alike.values()];
}

function bestOf(findings: FindingWithOutcome[], catches: AuditedAgentFinding[]): BotDigest['best'] {
  const [best] = findings
    .filter(
      ({ finding, outcome }) => isActedOn(outcome) || catches.some(({ id }) => id === finding.id),
    )
    .map(({ finding }) => finding)
    .filter(({ shared_with }) => shared_with.length === 0)
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return best ? { url: best.url, text: quoted(best.text) } : null;
}

function firstMismatch(mismatches: VerdictMismatch[], id: string): BotDigest['wording_mismatch'] {
  const first = mismatches.find(({ agent }) => agent === id);
  return first ? { url: first.url, verdict: first.verdict, quote: quoted(first.quote) } : null;
}
