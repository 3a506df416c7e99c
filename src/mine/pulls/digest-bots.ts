import {
  type AgentResult,
  type Audit,
  type AuditedAgentFinding,
  agentFindingsIn,
  type VerdictMismatch,
} from '../../model/audit.js';
import { groupBy } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import {
  type BotDigest,
  type BotFindings,
  compareCatches,
  isActedOn,
  isCompared,
} from '../digest.js';
import { quoted } from './quotes.js';

interface FindingWithOutcome {
  finding: AuditedAgentFinding;
  outcome: BotFindings['outcome'];
  reception: BotFindings['reception'];
}

export function digestBots(audit: Audit): BotDigest[] {
  const findings = groupBy(agentFindings(audit), ({ finding }) => finding.agent);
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
        best: bestOf(own),
        under_person_login: result.under_person_login ?? false,
        pasted_catches: pastedCatches(audit, id),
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
function agentFindings(audit: Audit): FindingWithOutcome[] {
  const novel = new Set(audit.novel_findings.map(({ id }) => id));
  const paired = [...audit.matched, ...audit.gaps].flatMap(({ matches }) => matches);
  for (const { id } of paired) novel.delete(id);
  const caught = caughtIds(audit);
  return agentFindingsIn(audit).map((finding) => ({
    finding,
    outcome: novel.has(finding.id) ? finding.outcome : 'matched',
    reception: receptionOf(finding, caught.has(finding.id), audit),
  }));
}

/** The bots' findings that a person raised too. One that only echoes the person is not among them. */
function caughtIds({ matched }: Pick<Audit, 'matched'>): Set<string> {
  return new Set(
    matched.flatMap(({ matches, by_agent }) =>
      matches.filter(({ agent }) => by_agent[agent] === 'matched').map(({ id }) => id),
    ),
  );
}

/** What people said outranks what happened to the lines. */
export function receptionOf(
  finding: Pick<AuditedAgentFinding, 'outcome' | 'lines_changed' | 'has_reply'>,
  isCaught: boolean,
  { merged, partial }: Pick<Audit, 'merged' | 'partial'>,
): BotFindings['reception'] {
  const { outcome, lines_changed, has_reply } = finding;
  if (outcome === 'disputed') return 'rejected';
  if (isCaught || isActedOn(outcome)) return 'accepted';
  if (lines_changed) return 'changed';
  // A reply that could not be read is not silence, and a partial import may have lost one.
  const isUnanswered = !has_reply && !partial;
  // Nobody mends a PR that they abandon, however right the finding.
  return lines_changed === false && isUnanswered && merged ? 'ignored' : 'unknown';
}

function countAlike(findings: FindingWithOutcome[]): BotFindings[] {
  const kinds = findings.map(({ finding, outcome, reception }) => ({
    outcome,
    reception,
    severity: finding.severity,
    lines_changed: finding.lines_changed ?? null,
    pasted: finding.under_person_login ? { author: finding.author, url: finding.url } : null,
    shared_with: finding.shared_with.toSorted(compareText),
  }));
  return [...groupBy(kinds, (kind) => JSON.stringify(kind)).values()].flatMap((alike) =>
    alike.slice(0, 1).map((kind) => ({ ...kind, count: alike.length })),
  );
}

function bestOf(findings: FindingWithOutcome[]): BotDigest['best'] {
  const [best] = findings
    .filter(({ reception }) => reception === 'accepted')
    .map(({ finding: { url, text, serious, severity, shared_with, under_person_login } }) => ({
      ...{ url, text, serious, severity },
      alone: shared_with.length === 0 && !under_person_login,
    }))
    .sort(compareCatches);
  return best ? { ...best, text: quoted(best.text) } : null;
}

function pastedCatches({ matched }: Audit, id: string): string[] {
  return matched
    .filter(({ matches }) => {
      const own = matches.filter(({ agent }) => agent === id);
      return own.length > 0 && own.every((finding) => finding.under_person_login);
    })
    .map((finding) => finding.id);
}

function firstMismatch(mismatches: VerdictMismatch[], id: string): BotDigest['wording_mismatch'] {
  const first = mismatches.find(({ agent }) => agent === id);
  return first ? { url: first.url, verdict: first.verdict, quote: quoted(first.quote) } : null;
}
