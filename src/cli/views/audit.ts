import type {
  AgentResult,
  Audit,
  AuditedAgentFinding,
  Gap,
  HumanFinding,
  InconclusiveReason,
  MatchedFinding,
  RetroAgreement,
  VerdictMismatch,
} from '../../model/audit.js';
import { type Finding, splitPointId } from '../../model/finding.js';
import { groupBy, sum } from '../../util/collections.js';
import { counted, excerpt } from '../../util/text.js';
import { judgeLabel } from './phrases.js';

const WIDTH = 200;
/** Of the lists that are not the point of an audit. The file has them whole. */
const MINOR_SHOWN = 10;

const REASONS: Record<InconclusiveReason, string> = {
  'agent-failed': 'every run of a review bot was skipped, failed or could not be read',
  'no-review-activity': 'neither a person nor a bot reviewed it',
  'agent-not-dispatched': 'people reviewed it, and no review bot ran',
  'no-human-review': 'a bot reviewed it, and no person did',
  'author-as-reviewer': "the only human words are the author's, or status reports",
  'silent-approval': 'a person took part and raised nothing to compare',
};

const STATES: Record<AgentResult['state'], string> = {
  findings: 'raised findings',
  clean: 'raised nothing',
  skipped: 'skipped it',
  failed: 'failed',
  unparsed: 'could not be read',
  'not-dispatched': 'did not review',
};

const RETROS: Record<RetroAgreement, string> = {
  agrees: 'The retro agrees with this audit.',
  retro_missed_gap: 'The retro leaves out a gap.',
  retro_overstated_gap: 'The retro claims a gap that this audit does not find.',
  no_retro: 'There is no retro.',
};

const FIRST: Record<MatchedFinding['first'], string> = {
  agent: 'the bot was first',
  human: 'the person was first',
  unknown: 'order unknown',
};

export function auditView(audit: Audit): string[] {
  const bots = Object.entries(audit.by_agent).map(([id, { state }]) => `${id} ${STATES[state]}`);
  const { retro } = audit;
  return [
    `${audit.pr}  ${excerpt(audit.title, 100)}`,
    headline(audit),
    `Bots: ${bots.join('; ') || 'none'}. Judge: ${judgeLabel(audit.judge)}.`,
    ...section('Gaps: people caught these, and the bots did not', audit.gaps, gapLines),
    ...section('Matched: a person and a bot raised these', audit.matched, matchLines),
    ...section('Raised by people, with no bot to compare', audit.unreviewed_findings, (finding) =>
      humanLines(finding, []),
    ),
    ...section('Raised only by a bot', audit.novel_findings, novelLines, MINOR_SHOWN),
    ...section(
      'Comments that are no finding',
      audit.non_findings,
      (each) => [excerpt(each.text, 100), why(each), each.url],
      MINOR_SHOWN,
    ),
    ...section('Blocking words, non-blocking verdict', audit.verdict_mismatches, mismatchLines),
    ...section('Severe findings, non-blocking verdict', audit.severity_mismatches, mismatchLines),
    '',
    verdictLine(audit),
    RETROS[audit.retro_agreement],
    ...(retro ? [`    ${why(retro)}`, `    ${excerpt(retro.url, WIDTH)}`] : []),
    ...section('Notes', audit.notes, (note) => [note]),
  ];
}

export function headline({ inconclusive_reason, gaps, matched }: Audit): string {
  if (inconclusive_reason) {
    return `Inconclusive (${inconclusive_reason}): ${REASONS[inconclusive_reason]}.`;
  }
  const total = counted(gaps.length + matched.length, 'human finding');
  if (gaps.length === 0) return `Full coverage: ${matched.length} of ${total} matched.`;
  const kinds = [...groupBy(gaps, (gap) => (gap.unclear ? 'unclear' : gap.kind))];
  const parts = kinds.map(([kind, own]) => `${own.length} ${kind}`).join(', ');
  return `${counted(gaps.length, 'gap')} (${parts}) and ${matched.length} matched, of ${total}.`;
}

function verdictLine({ by_agent, verdict_mismatches }: Audit): string {
  const checked = sum(Object.values(by_agent).map(({ verdicts_checked }) => verdicts_checked));
  if (checked === 0) return 'No bot gave a non-blocking verdict to check against its words.';
  return `Blocking words in ${verdict_mismatches.length} of ${counted(checked, 'run')} with a non-blocking verdict.`;
}

function section<T>(title: string, all: T[], linesOf: (each: T) => string[], most = all.length) {
  if (all.length === 0) return [];
  const entries = all.slice(0, most).flatMap((each) =>
    // One line each, so that a comment cannot pass for an entry.
    linesOf(each).map(
      (line, index) => `${index === 0 ? '  - ' : '    '}${excerpt(line, 4 * WIDTH)}`,
    ),
  );
  const rest = all.length > most ? [`  And ${all.length - most} more in the file.`] : [];
  return ['', `${title} (${all.length})`, ...entries, ...rest];
}

function gapLines(gap: Gap): string[] {
  const tags = [gap.kind, gap.diagnostic_category, ...(gap.topic ? [`topic ${gap.topic}`] : [])];
  return [...humanLines(gap, tags), ...gap.matches.flatMap(agentLines)];
}

function matchLines(match: MatchedFinding): string[] {
  return [...humanLines(match, [FIRST[match.first]]), ...match.matches.flatMap(agentLines)];
}

function humanLines(finding: HumanFinding, tags: string[]): string[] {
  const scores = Object.entries(finding.by_agent).map(([id, result]) => `${id}: ${result}`);
  const all = [...(finding.unclear ? ['unclear'] : []), ...tags, ...ratingOf(finding)];
  return [
    `${placeOf(finding)} [${all.join(', ')}]`,
    `"${excerpt(finding.text, WIDTH)}"`,
    why(finding),
    ...(scores.length > 1 ? [scores.join(', ')] : []),
    finding.url,
    // A URL cannot tell the points of one comment apart, and `correct` needs to.
    ...(finding.comment !== undefined || splitPointId(finding.id).point
      ? [`Id: ${finding.id}`]
      : []),
    ...finding.repeats.map((url) => `Said again: ${url}`),
  ];
}

function agentLines({ agent, text, url }: AuditedAgentFinding): string[] {
  return [`${agent}: "${excerpt(text, WIDTH)}"`, url];
}

function novelLines(finding: AuditedAgentFinding): string[] {
  const outcome = finding.withdrawn ? 'withdrawn' : `outcome ${finding.outcome}`;
  const also = finding.shared_with.map((agent) => `also by ${agent}`);
  const tags = [outcome, ...ratingOf(finding), ...also];
  return [`${placeOf(finding)} [${tags.join(', ')}]`, ...agentLines(finding)];
}

function mismatchLines({ agent, verdict, commit, quote, url }: VerdictMismatch): string[] {
  const on = commit ? ` on ${commit.slice(0, 7)}` : '';
  return [`${agent} gave "${verdict}"${on}: "${excerpt(quote, WIDTH)}"`, url];
}

function ratingOf({ severity, area }: Finding): string[] {
  return severity === 'unknown' ? [area] : [severity, area];
}

function placeOf({ path, line }: Finding): string {
  if (!path) return 'In the conversation';
  return line === null ? path : `${path}:${line}`;
}

function why({ reason, confidence }: { reason: string; confidence: number }): string {
  return `Why: ${excerpt(reason, 3 * WIDTH)} (confidence ${confidence.toFixed(2)})`;
}
