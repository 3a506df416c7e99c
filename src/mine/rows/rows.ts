import { sum } from '../../util/collections.js';
import { countFindings } from '../bots/bot-findings.js';
import { type AuditDigest, reviewersOf } from '../digest.js';
import { type FindingOnPull, linkTo, rankFindings, reportedFinding } from '../examples.js';
import type { Figures } from '../figures/figures.js';
import type { ListedBotFinding, ListedFinding, ListedStruckOut } from '../figures/rows.js';
import { receptionOf } from '../pulls/digest-bots.js';
import { findingsIn, type PullFindings, type PullTexts, wasGap } from '../pulls/pull-texts.js';
import { quoted } from '../pulls/quotes.js';
import { cap, countWhere } from '../tally.js';
import { evidenceOf } from './finding-evidence.js';
import { fitTexts, passageOf } from './passages.js';
import { listedPulls } from './pull-rows.js';

const MOST_ROWS = 2000;
/** The characters of all comments and code together. */
const TEXT_ROOM = 4_000_000;

type FindingsOf = (digest: AuditDigest) => PullFindings;

/** The rows behind the counts. `digests` are in order, the newest first. */
export function mineRows(
  digests: AuditDigest[],
  texts: PullTexts[],
  firstReviews: ReadonlyMap<string, string> = new Map(),
): Pick<Figures, 'findings' | 'rows'> {
  const textsByPull = new Map(texts.map((one) => [one.pr, one]));
  const findingsOf = lazyFindings(textsByPull);
  const found = digests.flatMap((digest) =>
    digest.findings.map((finding) => ({ digest, finding })),
  );
  const { findings, botFindings } = fitTexts(
    {
      findings: rankFindings(found)
        .slice(0, MOST_ROWS)
        .map((one) => listedFinding(one, findingsOf(one.digest))),
      botFindings: firstBotFindings(digests, findingsOf),
    },
    TEXT_ROOM,
  );
  const struckOut = digests.flatMap((digest) => struckOutOn(digest, textsByPull.get(digest.pr)));
  const allBots = digests.flatMap(({ bots }) => bots);
  return {
    findings: { total: found.length, items: findings },
    rows: {
      prs: { total: digests.length, items: listedPulls(digests, firstReviews, MOST_ROWS) },
      bot_findings: {
        total: sum(allBots.map((bot) => countFindings(bot.findings))),
        items: botFindings,
      },
      struck_out: cap(struckOut, MOST_ROWS),
      gaps_struck_out: sum(texts.map((one) => countWhere(one.struckOut, wasGap))),
      gaps_matched_by_hand: sum(texts.map((one) => one.gapsMatchedByHand)),
    },
  };
}

function lazyFindings(texts: Map<string, PullTexts>): FindingsOf {
  const read = new Map<string, PullFindings>();
  return ({ pr }) => {
    const own = texts.get(pr);
    if (own && !read.has(pr)) read.set(pr, findingsIn(own));
    return read.get(pr) ?? { people: [], bots: [] };
  };
}

function listedFinding(found: FindingOnPull, { people, bots }: PullFindings): ListedFinding {
  const { id, corrected, bot_first, before_first_review } = found.finding;
  const pasted = found.digest.bots.filter(
    (bot) => bot.pasted_catches.includes(id) || bot.under_person_login,
  );
  const whole = people.find((one) => one.id === id);
  return {
    id,
    ...reportedFinding(found),
    closed_at: found.digest.closed_at,
    corrected,
    bot_first,
    before_first_review,
    pasted_by: pasted.map((bot) => bot.id),
    ...(whole && { evidence: evidenceOf(whole, bots) }),
  };
}

function firstBotFindings(digests: AuditDigest[], findingsOf: FindingsOf): ListedBotFinding[] {
  const rows: ListedBotFinding[] = [];
  for (const digest of digests) {
    if (rows.length >= MOST_ROWS) break;
    if (digest.bots.some(({ findings }) => findings.length > 0)) {
      rows.push(...botFindingsOn(digest, findingsOf(digest)));
    }
  }
  return rows.slice(0, MOST_ROWS);
}

function botFindingsOn(digest: AuditDigest, { people, bots }: PullFindings): ListedBotFinding[] {
  const matched = new Set(people.flatMap(({ matches }) => matches));
  const byAgent = new Map(digest.findings.map(({ id, by_agent }) => [id, by_agent]));
  const isCaught = ({ id, agent }: PullFindings['bots'][number]) =>
    people.some((one) => one.matches.includes(id) && byAgent.get(one.id)?.[agent] === 'matched');
  return bots.map((finding) => ({
    ...onPull(digest, finding),
    path: finding.path,
    line: finding.line,
    bot: finding.agent,
    severity: finding.severity,
    serious: finding.serious,
    corrected: finding.corrected ?? false,
    outcome: matched.has(finding.id) ? 'matched' : finding.outcome,
    outcome_url: finding.outcome_url,
    reception: receptionOf(finding, isCaught(finding), digest),
    lines_changed: finding.lines_changed ?? null,
    under_person_login: finding.under_person_login ?? false,
    shared_with: finding.shared_with,
    reviewed_by: reviewersOf(digest).map(({ id }) => id),
    comment: passageOf(finding.text),
  }));
}

function struckOutOn(digest: AuditDigest, texts: PullTexts | undefined): ListedStruckOut[] {
  return (texts?.struckOut ?? []).flatMap(({ before_correction: was, ...comment }) =>
    was ? { ...onPull(digest, comment), was, reason: comment.reason } : [],
  );
}

function onPull(digest: AuditDigest, { id, url, text }: { id: string; url: string; text: string }) {
  return { id, ...linkTo(digest), url, closed_at: digest.closed_at, text: quoted(text) };
}
