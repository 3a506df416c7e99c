import { agentName } from '../../classify/speakers/roster.js';
import { GAP_KINDS } from '../../model/audit.js';
import { SEVERITIES } from '../../model/finding.js';
import { groupBy, sum, unique } from '../../util/collections.js';
import { clusteredShare, meanCount, type Rate, share } from '../../util/statistics/intervals.js';
import { compareText } from '../../util/text.js';
import {
  type AuditDigest,
  type BotOnPull,
  type FindingDigest,
  isActedOn,
  isBotReviewed,
  isCompared,
  isSerious,
  missesOf,
  reviewersOf,
} from '../digest.js';
import type { BotFigures, RepoFigures } from '../figures/bots.js';
import { gapsPerPull } from '../gaps/gaps.js';
import type { MineInput } from '../input.js';
import { countWhere, tally } from '../tally.js';
import { countFindings, mineBotFindings } from './bot-findings.js';
import { mineRetro, mineVerdicts } from './checks.js';
import { bestCatches, mineCost, mineScorecard } from './scorecard.js';

/** Each bot, the one that reviewed most PRs first. A bot is scored only where it ran. */
export function mineBots(input: MineInput): BotFigures[] {
  const { digests } = input;
  const byRepo = groupBy(digests, ({ repo }) => repo);
  return pullsByBot(digests)
    .map(([id, botPulls]) => {
      const traces = botPulls.filter(({ bot }) => bot.state !== 'absent');
      const repos = unique(traces.map(({ digest }) => digest.repo));
      // A bot that was asked for and ran nowhere is measured against every PR: 0 of 40, not 0 of 0.
      const chances = sum(repos.map((repo) => byRepo.get(repo)?.length ?? 0)) || digests.length;
      const reviews = botPulls.filter(isReview);
      return {
        id,
        name: agentName(id),
        repos: repos.length,
        coverage: share(reviews.length, chances),
        failed: traces.length - reviews.length,
        ...againstPeople(botPulls.filter(({ bot }) => bot.compared)),
        findings: mineBotFindings(botPulls.map(({ bot }) => bot.findings)),
        verdicts: mineVerdicts(
          traces.map(({ digest }) => digest),
          id,
        ),
        retro: mineRetro(reviews.map(({ digest }) => digest)),
        if_dropped: ifDropped(reviews),
        scorecard: mineScorecard(reviews),
        ...mineCost(id, reviews, input),
      };
    })
    .sort((a, b) => b.coverage.count - a.coverage.count);
}

/** Each repository by each bot that ran or failed in it, the one with most gaps first. */
export function mineRepos(digests: AuditDigest[]): RepoFigures[] {
  return [...groupBy(digests, ({ repo }) => repo)]
    .map(([repo, own]) => ({
      repo,
      coverage: share(countWhere(own, isBotReviewed), own.length),
      gaps_per_pr: gapsPerPull(own.filter(isCompared)),
      serious_gaps_per_pr: gapsPerPull(own.filter(isCompared), isSerious),
      bots: pullsByBot(own)
        .filter(([, botPulls]) => botPulls.some(({ bot }) => bot.state !== 'absent'))
        .map(([id, botPulls]) => ({
          id,
          coverage: share(countWhere(botPulls, isReview), own.length),
          ...missesPerPull(botPulls),
        })),
    }))
    .sort(
      (a, b) =>
        b.gaps_per_pr.count - a.gaps_per_pr.count ||
        b.coverage.of - a.coverage.of ||
        compareText(a.repo, b.repo),
    );
}

export function catchesOf({ digest, bot }: BotOnPull): FindingDigest[] {
  return digest.findings.filter(({ by_agent }) => by_agent[bot.id] === 'matched');
}

/** The share of people's findings that a bot raised too. */
export function overlapOf(botPulls: BotOnPull[]): Rate {
  return clusteredShare(
    botPulls.map((botPull) => ({
      hits: catchesOf(botPull).length,
      size: botPull.digest.findings.length,
    })),
  );
}

export function pullsByBot(digests: AuditDigest[]): [string, BotOnPull[]][] {
  const botPulls = digests.flatMap((digest) => digest.bots.map((bot) => ({ digest, bot })));
  return [...groupBy(botPulls, ({ bot }) => bot.id)].sort(([a], [b]) => compareText(a, b));
}

function isReview({ bot }: BotOnPull): boolean {
  return bot.state === 'reviewed';
}

function againstPeople(botPulls: BotOnPull[]) {
  const misses = botPulls.flatMap(missesOf);
  const kindsOf = (counts: (gap: FindingDigest) => boolean) =>
    botPulls.flatMap((botPull) =>
      missesOf(botPull)
        .filter(counts)
        .map(({ by_agent }) => by_agent[botPull.bot.id]),
    );
  return {
    ...missesPerPull(botPulls),
    gaps_by_kind: tally(
      GAP_KINDS,
      kindsOf(() => true),
    ),
    serious_gaps_by_kind: tally(GAP_KINDS, kindsOf(isSerious)),
    gaps_by_severity: tally(
      SEVERITIES,
      misses.map(({ severity }) => severity),
    ),
    unclear: countWhere(misses, ({ unclear }) => unclear),
    overlap: overlapOf(botPulls),
  };
}

/** What a person posted from their own tool would still be there without the bot. */
function ifDropped(all: BotOnPull[]): BotFigures['if_dropped'] {
  const reviews = all.filter(({ bot }) => !bot.under_person_login);
  const catches = reviews
    .flatMap((review) =>
      catchesOf(review).filter(({ id }) => !review.bot.pasted_catches.includes(id)),
    )
    .filter(({ by_agent }) => countWhere(Object.values(by_agent), (as) => as === 'matched') === 1);
  const alone = reviews
    .flatMap(({ bot }) => bot.findings)
    .filter((one) => one.outcome !== 'matched' && one.shared_with.length === 0 && !one.pasted);
  return {
    prs_left_without_bot: countWhere(reviews, ({ digest }) => reviewersOf(digest).length === 1),
    catches: catches.length,
    acted_on: countFindings(alone, ({ outcome }) => isActedOn(outcome)),
    other: countFindings(alone, ({ outcome }) => !isActedOn(outcome)),
    examples: bestCatches(reviews.filter(({ bot }) => bot.best?.alone)),
  };
}

function missesPerPull(botPulls: BotOnPull[]) {
  const misses = botPulls.filter(({ bot }) => bot.compared).map(missesOf);
  return {
    gaps_per_pr: meanCount(misses.map(({ length }) => length)),
    serious_gaps_per_pr: meanCount(misses.map((gaps) => countWhere(gaps, isSerious))),
  };
}
