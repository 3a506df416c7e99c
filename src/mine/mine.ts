import { compareText } from '../util/text.js';
import { mineBotFindings } from './bots/bot-findings.js';
import { mineBots, mineRepos } from './bots/bots.js';
import { mineRetro, mineVerdicts } from './bots/checks.js';
import { mineHeadToHead } from './bots/head-to-head.js';
import { mineCoverage, mineFunnel } from './coverage/coverage.js';
import { mineWarnings } from './coverage/warnings.js';
import { type AuditDigest, isCompared } from './digest.js';
import { type Figures, REPORT_SCHEMA } from './figures/figures.js';
import { mineAutonomy } from './gaps/autonomy.js';
import { mineConcentration } from './gaps/concentration.js';
import { mineGaps } from './gaps/gaps.js';
import { mineCategories, mineTopics } from './gaps/topics.js';
import type { MineInput } from './input.js';
import { mineJudges } from './judges.js';
import { mineRows } from './rows/rows.js';
import { countWhere } from './tally.js';
import { mineTrend } from './trend/trend.js';
import { mineVerified } from './verified.js';

/** Audits in, figures out. The same input, in any order, gives the same figures. */
export function mine(unordered: MineInput): Figures {
  const input = withHistory(inOrder(unordered));
  const { scope, digests, taxonomy, tracking } = input;
  const compared = digests.filter(isCompared);
  const found = digests.flatMap((digest) =>
    digest.findings.map((finding) => ({ digest, finding })),
  );
  const judges = mineJudges(digests);
  const alike = withHistory(judgedAlike(input));
  return rounded({
    schema: REPORT_SCHEMA,
    written_at: input.writtenAt,
    scope: {
      repos: scope.repos.toSorted(compareText),
      period: { since: scope.period.since, until: scope.period.until },
      agents: (scope.agents ?? []).toSorted(compareText),
      other_agents: (scope.otherAgents ?? []).toSorted(compareText),
      other_repos: scope.otherRepos ?? 0,
      sample_percent: input.samplePercent,
    },
    warnings: mineWarnings(input, judges),
    ...(input.verification && { verified: mineVerified(input.verification, taxonomy) }),
    funnel: mineFunnel(input),
    coverage: mineCoverage(input),
    gaps: mineGaps(compared),
    bot_findings: mineBotFindings(digests.map(({ bots }) => bots.flatMap((bot) => bot.findings))),
    retro: mineRetro(digests),
    verdicts: mineVerdicts(digests),
    ...mineTopics(compared, taxonomy, tracking),
    ...mineCategories(compared),
    trend: mineTrend(alike, alike.digests.filter(isCompared)),
    bots: mineBots(input),
    head_to_head: mineHeadToHead(digests),
    repos: mineRepos(digests),
    autonomy: mineAutonomy(input),
    concentration: mineConcentration(digests),
    ...mineRows(digests, input.texts ?? [], input.history?.firstReviews),
    judges,
    corrected: countWhere(found, ({ finding }) => finding.corrected),
    taxonomy: {
      revision: taxonomy.revision,
      digest: taxonomy.digest,
      topics: taxonomy.topics.length,
    },
    tracking: tracking && {
      label: tracking.label,
      searched: tracking.searched.toSorted(compareText),
      unlabelled: tracking.unlabelled?.toSorted(compareText) ?? [],
    },
  });
}

function inOrder(input: MineInput): MineInput {
  const { digests, baseline } = input;
  return {
    ...input,
    digests: newestFirst(digests),
    baseline: baseline && { ...baseline, digests: newestFirst(baseline.digests) },
  };
}

function withHistory(input: MineInput): MineInput {
  const { digests, baseline, history } = input;
  if (!history) return input;
  const reverts = new Map(history.reverts.map(({ pr, by }) => [pr, by]));
  const joined = (all: AuditDigest[]) =>
    all.map((one) => ({
      ...one,
      facts: history.facts.get(one.pr),
      reverted_by: reverts.get(one.pr),
    }));
  return {
    ...input,
    digests: joined(digests),
    baseline: baseline && { ...baseline, digests: joined(baseline.digests) },
  };
}

/** The input for comparing periods. With `--verify`, a better judge saw only one of them. */
function judgedAlike(input: MineInput): MineInput {
  const { digests, baseline, verification } = input;
  const local = new Map(verification?.localDigests?.map((digest) => [digest.pr, digest]));
  const locally = (all: AuditDigest[]) => all.map((digest) => local.get(digest.pr) ?? digest);
  return {
    ...input,
    digests: locally(digests),
    baseline: baseline && { ...baseline, digests: locally(baseline.digests) },
  };
}

function newestFirst(digests: AuditDigest[]): AuditDigest[] {
  return digests.toSorted(
    (a, b) => compareText(b.closed_at ?? '', a.closed_at ?? '') || compareText(a.pr, b.pr),
  );
}

/** The last digits of a quantile mean nothing, and differ from one machine to the next. */
function rounded(figures: Figures): Figures {
  const round = (_key: string, value: unknown) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return JSON.parse(JSON.stringify(figures, round));
}
