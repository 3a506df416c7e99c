import {
  type AgentResult,
  AUDIT_SCHEMA,
  type Audit,
  type Gap,
  type HumanFinding,
  type JudgeAnswers,
  type MatchedFinding,
} from '../model/audit.js';
import type { AgentRun, ClassifiedPull } from '../model/classified-pull.js';
import { type AgentFinding, isByOneOf } from '../model/finding.js';
import type { RetroEvidence } from '../model/judgement.js';
import { unique } from '../util/collections.js';
import { retroDigest } from './answers/basis.js';
import { combine } from './answers/combine.js';
import { creditOf } from './answers/credit.js';
import type { PullCorrections } from './corrections/correction.js';
import { botRulings } from './corrections/named-findings.js';
import { comparableFindings } from './evidence.js';
import { notesOf } from './notes.js';
import { auditAgentFindings } from './rules/agent-findings.js';
import { withStatusBefore } from './rules/before-corrections.js';
import { isReview, type ReviewHistory } from './rules/history.js';
import { humanFinding, nonFinding, placeFinding, rounded } from './rules/human-findings.js';
import {
  bestState,
  inconclusiveReason,
  type Participation,
  participationOf,
} from './rules/inconclusive.js';
import { pointsOf, type ReviewPoint } from './rules/points.js';
import { retroAgreement, retroEvidenceOf, retrosOf } from './rules/retro.js';
import { languageMismatches, letsMerge, severityMismatches } from './rules/verdicts.js';

/** A PR with all that its audit depends on, apart from the judges' answers. */
export interface AuditJob {
  pull: ClassifiedPull;
  corrections: PullCorrections;
  inputs: Audit['inputs'];
}

/**
 * The audit that follows from answers to every comment. The same arguments give the same bytes.
 * With `agents` it is the view in which only those bots count.
 */
export function buildAudit(job: AuditJob, kept: JudgeAnswers[], agents: string[] = []): Audit {
  const { pull } = job;
  const isChosen = isByOneOf(agents);
  const runs = pull.runs.filter(isChosen);
  const findings = comparableFindings(pull).filter(isChosen);
  const { comparison, deciders, parts } = combine(pull, kept);
  const points = pointsOf(pull, comparison, job.corrections);
  const people = participationOf(pull, points.findings.length);
  const by_agent = agentResults(
    pull,
    agents.length > 0 ? agents : tracesOf(pull),
    runs,
    findings,
    people,
  );
  const reason = inconclusiveReason(bestState([...runs, ...findings.map(asRun)]), people);

  const marks = botRulings(pull, job.corrections);
  const unapplied = new Map([...points.unapplied, ...marks.unapplied]);
  const audited = auditAgentFindings(pull, findings, points, comparison, marks.rulings);
  const team = { pull, findings, audited, histories: historiesOf(pull, by_agent) };
  const judgeOf = ({ labels }: ReviewPoint): string => deciders.get(labels.id) as string;
  const noted = withStatusBefore(team, comparison, points);
  const placed = new Map(
    noted.findings.map((point) => [
      point.labels.id,
      reason
        ? humanFinding(pull, point, judgeOf(point))
        : placeFinding(team, point, judgeOf(point)),
    ]),
  );
  const human = [...placed.values()];
  const [matched, gaps] = [human.filter(isMatched), human.filter(isGap)];
  const taken = new Set(
    [...matched, ...gaps].flatMap(({ matches }) => matches).map(({ id }) => id),
  );
  const retro = retrosOf(pull).findLast(isChosen);
  const retroEvidence = retroEvidenceOf(pull, points.findings);
  const reader = retroEvidence
    ? retroReader(
        pull,
        parts.map(({ source }) => source),
        retroEvidence,
      )
    : undefined;
  const reading = retro && reader?.retro;
  const credit = creditOf(kept, parts, reader);
  const verdict_mismatches = languageMismatches(runs);

  return {
    schema: AUDIT_SCHEMA,
    ...headerOf(pull),
    judge: credit.judge,
    judges: credit.judges,
    inputs: agents.length > 0 ? { ...job.inputs, agents: agents.toSorted().join(',') } : job.inputs,
    by_agent,
    matched,
    gaps,
    novel_findings: [...audited.values()].filter(({ id }) => !taken.has(id)),
    unreviewed_findings: reason ? human : [],
    non_findings: noted.others.map((point) => nonFinding(pull, point, judgeOf(point))),
    retro_agreement: reading ? retroAgreement(reading, placed, retro.agent) : 'no_retro',
    retro: reading
      ? { url: retro.url, confidence: rounded(reading.confidence), reason: reading.reason }
      : null,
    verdict_language_mismatch: verdict_mismatches.length > 0,
    verdict_mismatches,
    severity_mismatches: severityMismatches(runs, findings),
    inconclusive: reason !== null,
    inconclusive_reason: reason,
    notes: unique([...credit.notes, ...notesOf(pull, runs, unapplied)]),
    unapplied_corrections: [...unapplied].map(([id, reason]) => ({ id, reason })),
    answers: credit.answers,
    other_answers: credit.other_answers,
  };
}

/** The first of the answers whose reading of the retro still serves. */
export function retroReader(
  pull: ClassifiedPull,
  kept: JudgeAnswers[],
  { findings }: RetroEvidence,
): JudgeAnswers | undefined {
  const digest = retroDigest(pull);
  return kept.find(({ retro, overruled }) => {
    if (overruled || retro?.evidence !== digest) return false;
    // A finding that was not listed can be in the retro only as the other gap that it claims.
    return !retro.claims_other_gap || findings.every(({ id }) => retro.findings.includes(id));
  });
}

function headerOf(pull: ClassifiedPull) {
  const { pr, url, title, head_sha, closed_at, merged, outcome_label, partial } = pull;
  const commentedOn = (): string[] =>
    unique([
      ...pull.items.flatMap(({ inline }) => inline?.path ?? []),
      ...pull.agent_findings.flatMap(({ path }) => path ?? []),
    ]).sort();
  const files = pull.files.length > 0 ? pull.files : commentedOn();
  return { pr, url, title, head_sha, closed_at, merged, outcome_label, partial, files };
}

/** A reply is no trace: the same accounts also answer reviewers as coding agents. */
function tracesOf({ items, runs, agent_findings }: ClassifiedPull): string[] {
  const reviewing = items.filter(({ kind }) => kind !== 'reply' && kind !== 'noise');
  return [...reviewing, ...runs, ...agent_findings].flatMap(({ agent }) => agent ?? []);
}

function agentResults(
  { items }: ClassifiedPull,
  agents: string[],
  runs: AgentRun[],
  findings: AgentFinding[],
  people: Participation,
): Audit['by_agent'] {
  const resultOf = (id: string): AgentResult => {
    const isOwn = ({ agent }: { agent: string }): boolean => agent === id;
    const state = bestState([...runs.filter(isOwn), ...findings.filter(isOwn).map(asRun)]);
    const written = items.filter(({ agent, kind }) => agent === id && kind !== 'reply');
    const isPasted = written.length > 0 && written.every((item) => item.under_person_login);
    return {
      state,
      inconclusive_reason: inconclusiveReason(state, people),
      verdicts_checked: runs.filter(isOwn).filter(letsMerge).length,
      ...(isPasted && { under_person_login: true }),
    };
  };
  return Object.fromEntries(
    unique(agents)
      .sort()
      .map((id) => [id, resultOf(id)]),
  );
}

/** A finding shows that its agent reviewed, even where the run itself has been lost. */
function asRun(): Pick<AgentRun, 'state'> {
  return { state: 'findings' };
}

function historiesOf(pull: ClassifiedPull, results: Audit['by_agent']): Map<string, ReviewHistory> {
  const historyOf = (id: string): ReviewHistory => {
    const own = pull.runs.filter(({ agent }) => agent === id);
    const unread = own.filter(({ state }) => state === 'unparsed');
    return { pull, runs: own.filter(isReview), unread };
  };
  const reviewers = Object.entries(results).filter(([, result]) => isReview(result));
  return new Map(reviewers.map(([id]) => [id, historyOf(id)]));
}

function isMatched(finding: HumanFinding): finding is MatchedFinding {
  return 'first' in finding;
}

function isGap(finding: HumanFinding): finding is Gap {
  return 'kind' in finding;
}
