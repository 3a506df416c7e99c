import type { LeftOutReason, ReplayPlan, UnavailableReason } from '../../pipeline/replay/plan.js';
import type { Replay } from '../../pipeline/replay/replay.js';
import type { listPlan, ReplaySummary } from '../../pipeline/replay/summary.js';
import type { CaseKind, ReplayCase } from '../../replay/cases.js';
import { type ArmName, type ArmScore, type ChangedCase, isFlood } from '../../replay/score.js';
import { type Decision, decide, FEWEST_PRS } from '../../replay/verdict.js';
import {
  markdownCode,
  markdownLink,
  markdownQuote,
  markdownText,
} from '../../report/markdown/escape.js';
import { groupBy, sum, unique } from '../../util/collections.js';
import { counted, excerpt } from '../../util/text.js';

const SET_ASIDE: Record<LeftOutReason | UnavailableReason, string> = {
  cited: 'left out, because the new rules cite the PR',
  'on-file-under-test': 'left out, because the comment is on a file under test',
  'commit-gone': 'unavailable, because the commit is gone or was not fetched',
  'commit-unknown': 'unavailable, because the commit that the person saw is not known',
  'base-unknown': "unavailable, because the checkout's history lacks the PR's base",
  'files-missing': "unavailable, because the checkout lacks the commit's files",
};

const REASONS: Record<Decision['reason'], string> = {
  'one-arm':
    'There is no control, so this shows what the reviewer raises, and not whether it is better: some misses come back by luck.',
  'raises-more': 'The gain is more than chance would give.',
  'raises-less': 'The loss is more than chance would give.',
  'loses-catches': 'It lost more past catches than chance would explain.',
  noise: 'It makes so many more comments that no gain can count.',
  'doubtful-noise': 'On some PRs it makes so many comments that no gain can count.',
  'few-prs': `A verdict takes at least ${FEWEST_PRS} PRs with a miss or a catch.`,
  'could-be-chance': 'The difference could be chance. More cases or more repeats may settle it.',
  alike: 'The two versions raise much the same.',
};

const KIND_NAMES: Record<CaseKind, [string, string]> = {
  miss: ['past miss', 'past misses'],
  unreviewed: ['finding that no bot looked for', 'findings that no bot looked for'],
  catch: ['past catch', 'past catches'],
  clean: ['approved PR with no finding', 'approved PRs with no finding'],
};

// GitHub takes 65,536 characters in a PR's description.
const [MOST_ROWS, QUOTE_LENGTH, MOST_LINKS] = [25, 300, 10];

/** Markdown for a PR's description. */
export function replayView(replay: Replay, summary: ReplaySummary): string {
  const decision = decide(replay.trials, summary.control !== null);
  const title = summary.control ? summary.verdict.replaceAll('-', ' ') : 'one reviewer, no control';
  const [gained, lost] = summary.control
    ? ['Gained', 'Lost']
    : ['Past misses raised', 'Past catches not raised'];
  return [
    `## Replay of past reviews: ${title}`,
    summary.cases.run > 0 ? answer(replay, summary) : 'No case could be run.',
    ...(summary.cases.run > 0
      ? [[REASONS[decision.reason], ...testResult(decision)].join(' ')]
      : []),
    ...failureNote(replay),
    ...changeTable(gained, summary.control ? 'With this change' : 'The reviewer', summary.gained),
    ...changeTable(lost, summary.control ? 'Without this change' : 'The reviewer', summary.lost),
    '### What was run',
    [setUp(replay), ...caseLines(replay, summary)].map((line) => `- ${line}`).join('\n'),
  ].join('\n\n');
}

export function listView({
  cases,
  runs,
  cached_runs,
  list,
}: ReturnType<typeof listPlan>): string[] {
  const rows = list.flatMap(({ kind, url, commit, text, status }) => [
    `${kind.padEnd(10)} ${(commit ?? '').slice(0, 7).padEnd(7)}  ${url}`,
    `  ${excerpt(text, 96)}`,
    ...(status === 'ready' ? [] : [`  This case is ${SET_ASIDE[status]}.`]),
  ]);
  const ready = cases.total - cases.unavailable - cases.left_out;
  return [
    ...rows,
    '',
    `${counted(cases.total, 'case')}: ${ready} ready, ${cases.unavailable} unavailable and ${cases.left_out} left out.`,
    `They take ${counted(runs, 'run')} of the reviewer${cached_runs > 0 ? `, with ${cached_runs} in the cache` : ''}. Nothing was run.`,
  ];
}

function answer({ trials }: Replay, { control, candidate, lost }: ReplaySummary): string {
  const catches = casesRun(trials).filter(({ kind }) => kind === 'catch').length;
  const misses = `${candidate.caught} of ${counted(candidate.of, ...KIND_NAMES.miss)}`;
  const ofCatches = `of ${counted(catches, ...KIND_NAMES.catch)}`;
  if (!control) {
    const kept = catches > 0 ? ` and ${candidate.kept} ${ofCatches}` : '';
    return `The reviewer raised ${misses}${kept}, and made ${perPull(candidate).toFixed(1)} comments a PR.`;
  }
  const lostCatches = lost.filter(({ kind }) => kind === 'catch').length;
  const losses =
    catches > 0
      ? `It lost ${lostCatches || 'none'} ${ofCatches}, and`
      : 'There was no past catch to lose. It';
  return `With this change the reviewer raised ${misses}, against ${control.caught} without. ${losses} made ${moreComments(perPull(candidate) - perPull(control))} a PR.`;
}

function moreComments(extra: number): string {
  const amount = Math.abs(extra).toFixed(1);
  if (amount === '0.0') return 'about as many comments';
  return `${amount} ${extra > 0 ? 'more' : 'fewer'} comments`;
}

function perPull({ findings_per_pr }: ArmScore): number {
  return findings_per_pr ?? 0;
}

function testResult({ prs: { tested, ahead, behind }, p }: Decision): string[] {
  if (tested === 0) return [];
  const chance = p < 0.001 ? '&lt; 0.001' : `= ${p.toPrecision(2)}`;
  return [
    `Of ${counted(tested, 'PR')} with a miss or a catch, it raised more on ${ahead} and less on ${behind} (paired test, p ${chance}).`,
  ];
}

function failureNote({ failed }: Replay): string[] {
  if (failed.length === 0) return [];
  return [
    `**${counted(failed.length, 'case')} failed**, so this result is incomplete: ${pullLinks(failed)}. The same command runs what is missing.`,
  ];
}

function changeTable(title: string, speaker: string, cases: ChangedCase[]): string[] {
  if (cases.length === 0) return [];
  const rows = cases.slice(0, MOST_ROWS).map(({ pr, url, path, line, text, finding }) => {
    const now = finding ? quote(finding.message, finding.file, finding.start_line) : 'Not raised.';
    return `| ${markdownLink(pr, url)} | ${quote(text, path, line)} | ${now} |`;
  });
  const rest = cases.length - rows.length;
  return [
    `### ${title} (${cases.length})`,
    [`| PR | The comment at the time | ${speaker} |`, '|---|---|---|', ...rows].join('\n'),
    ...(rest > 0 ? [`${rest} more are in the output of \`--json\`.`] : []),
  ];
}

function quote(text: string, path: string | null, line: number | null): string {
  const place =
    path === null ? '' : ` (${markdownCode(excerpt(line ? `${path}:${line}` : path, 120))})`;
  return `${markdownQuote(excerpt(text, QUOTE_LENGTH))}${place}`;
}

function setUp({ plan: { reviewer, arms, against, repeats }, judge }: Replay): string {
  const files = arms.candidate.map(({ path }) => markdownCode(path)).join(', ');
  const versions = arms.control
    ? `, with ${files} as changed and as at ${markdownCode(against)}`
    : '';
  const times = repeats === 1 ? 'once' : `${repeats} times`;
  const majority =
    repeats === 1 ? '' : ' A finding counts as raised if more than half of those runs raised it.';
  const model = judge.model ? ` (${markdownText(judge.model)})` : '';
  return `${markdownCode(reviewer?.name ?? '')} reviewed each commit ${times}${versions}.${majority} The ${markdownCode(judge.name)} judge${model} matched its findings with the past ones, and can be wrong.`;
}

function caseLines({ plan, trials }: Replay, summary: ReplaySummary): string[] {
  const { cases, control, candidate } = summary;
  const byKind = groupBy(casesRun(trials), ({ kind }) => kind);
  const kinds = [...byKind].map(([kind, own]) => counted(own.length, ...KIND_NAMES[kind]));
  const setAside = groupBy([...plan.leftOut, ...plan.unavailable], ([, reason]) => reason);
  const floods = trials.flatMap((trial) => {
    const past = trial.cases.filter(({ finding }) => finding).length;
    return [...trial.control, ...trial.candidate].filter((run) =>
      isFlood(run.findings, run.addedLines, past),
    );
  });
  const lines = [
    `${cases.run} of ${counted(cases.total, 'case')} ran${kinds.length > 0 ? `: ${kinds.join(', ')}` : ''}.`,
    control &&
      byKind.has('catch') &&
      `Of the past catches, it raised ${candidate.kept} with the change and ${control.kept} without.`,
    control && plan.repeats > 1 && everyRunLine(trials),
    ...[...setAside].map(
      ([reason, own]) =>
        `${counted(own.length, 'case is', 'cases are')} ${SET_ASIDE[reason]}: ${pullLinks(own.map(([each]) => each))}.`,
    ),
    floods.length > 0 &&
      `${counted(floods.length, 'run')} flooded the PR with comments, and so raised nothing that counts.`,
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** The test counts every run, so it can show a difference that the counts by majority hide. */
function everyRunLine(trials: Replay['trials']): string {
  const times = (arm: ArmName): number =>
    sum(trials.flatMap((trial) => trial[arm]).map(({ raised }) => raised.size));
  return `Counting every run, it raised a miss or a catch ${counted(times('candidate'), 'time')} with the change and ${times('control')} without.`;
}

function casesRun(trials: Replay['trials']): ReplayCase[] {
  return trials.flatMap(({ cases }) => cases);
}

function pullLinks(cases: ReplayPlan['cases']): string {
  const links = unique(cases.map(({ pr, pull }) => markdownLink(pr, pull.url)));
  const rest = links.length - MOST_LINKS;
  return `${links.slice(0, MOST_LINKS).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}
