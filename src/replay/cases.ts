import type { Audit, InconclusiveReason } from '../model/audit.js';
import type { Finding } from '../model/finding.js';
import type { HumanComment } from '../model/judgement.js';
import type { PullRecord } from '../model/pull-record.js';
import { parseFragment } from '../model/pull-ref.js';
import { groupBy } from '../util/collections.js';
import { digest } from '../util/digest.js';
import { compareText } from '../util/text.js';

/**
 * `miss`: a person raised it, and the bots missed it. `unreviewed`: a person raised it where no bot
 * looked. `catch`: a bot raised it, and a person agreed. `clean`: an approved PR with no finding.
 */
export type CaseKind = 'miss' | 'unreviewed' | 'catch' | 'clean';

/** One thing to test: a finding that the reviewer should raise, or a PR where it should be quiet. */
export interface ReplayCase {
  /** The finding's id, or the PR's name. */
  id: string;
  kind: CaseKind;
  pr: string;
  finding: Finding | null;
}

/** A gap was missed, and an unreviewed finding is treated as one. */
export function isMiss({ kind }: Pick<ReplayCase, 'kind'>): boolean {
  return kind === 'miss' || kind === 'unreviewed';
}

/** Unless there is a limit, catches and clean PRs are each held to this, or to the number of misses. */
const USUAL_CHECKS = 30;
/** Under a limit, half of the cases are misses. */
const SHARES = { miss: 2, catch: 1, clean: 1 };

/** On such a PR, an approval came from a machine with a person's kind of account. */
const NO_PERSON_REVIEWED = new Set<InconclusiveReason | null>([
  'no-review-activity',
  'no-human-review',
  'author-as-reviewer',
]);
/** The HTML comments between which bots write into a PR's description. */
const BOT_MARKER =
  /<!--[^>]{0,80}(?:auto-generated (?:comment|description)|greptile_comment|cursor_summary|ellipsis_hidden)[^>]{0,80}>/gi;

/** Whatever the judge found unclear is no case. Whether a clean PR was approved is not known here. */
export function casesOf(audit: Audit): ReplayCase[] {
  const { pr, gaps, matched, unreviewed_findings, novel_findings } = audit;
  const as = (kind: CaseKind, findings: (Finding & { unclear?: boolean })[]): ReplayCase[] =>
    findings
      .filter(({ unclear }) => !unclear)
      .map((finding) => ({ id: finding.id, kind, pr, finding }));
  const accepted = novel_findings.filter(({ outcome }) =>
    ['endorsed', 'addressed'].includes(outcome),
  );
  const findings = [...gaps, ...matched, ...unreviewed_findings, ...accepted];
  if (findings.length === 0) {
    // A partial import may have left the findings out.
    const isClean = !audit.partial && !NO_PERSON_REVIEWED.has(audit.inconclusive_reason);
    return isClean ? [{ id: pr, kind: 'clean', pr, finding: null }] : [];
  }
  return [
    ...as(
      'miss',
      gaps.filter(({ kind }) => kind === 'missed'),
    ),
    ...as('unreviewed', [
      ...gaps.filter(({ kind }) => kind === 'not-seen'),
      ...unreviewed_findings,
    ]),
    ...as('catch', [...matched, ...accepted]),
  ];
}

/** Nobody has vouched for such code. A PR whose origin is not recorded counts as a fork's. */
export function isUnmergedFork({ merged, from_fork }: PullRecord): boolean {
  return !merged && from_fork !== false;
}

/**
 * A repeatable random choice, in the given order. It takes one case from each PR before a second
 * from any, since the test counts PRs. A larger limit contains a smaller one.
 */
export function sampleCases<T extends ReplayCase>(
  cases: T[],
  limit: number | undefined,
  seed: string,
): T[] {
  const kinds = groupBy(cases, (each) =>
    isMiss(each) ? 'miss' : (each.kind as 'catch' | 'clean'),
  );
  const most = limit ?? Math.max(USUAL_CHECKS, kinds.get('miss')?.length ?? 0);
  const queue = [...kinds].flatMap(([kind, own]) =>
    shuffledByPull(own, seed)
      .slice(0, most)
      .map((each, place) => ({
        each,
        share: SHARES[kind],
        turn: (place + 1) / SHARES[kind],
        kind,
      })),
  );
  queue.sort((a, b) => a.turn - b.turn || b.share - a.share || compareText(a.kind, b.kind));
  const chosen = new Set(queue.slice(0, limit).map(({ each }) => each));
  return cases.filter((each) => chosen.has(each));
}

/** The commit that the writer was looking at, or null if that cannot be told. */
export function seenCommit(pull: PullRecord, finding: Finding): string | null {
  const named = pull.commits.find(({ sha }) => finding.commit && sha.startsWith(finding.commit));
  const commit = named?.sha ?? finding.commit;
  // An inline comment keeps its commit, but a review can come to name one that was made after it.
  const isLater = finding.path === null && (named?.committed_at ?? '') > finding.created_at;
  return commit && !isLater ? commit : commitAt(pull, finding.created_at);
}

/** The commit that a person last approved, or undefined if none did. */
export function approvedCommit(pull: PullRecord): string | undefined {
  const approval = pull.reviews.findLast(
    ({ state, author }) =>
      state === 'APPROVED' && !author.is_bot && author.login !== pull.author.login,
  );
  return approval && (approval.commit ?? pull.head_sha);
}

/** The description without a bot's part, which tells of the PR's last commit and may list findings. */
export function authorsDescription({ body }: Pick<PullRecord, 'body'>): string {
  const [first, ...later] = body.matchAll(BOT_MARKER);
  if (!first) return body;
  const last = later.at(-1);
  return (
    body.slice(0, first.index) + (last ? body.slice(last.index + last[0].length) : '')
  ).trim();
}

/** A finding as a judge is shown it. Its thread is left out, since that may quote the old bot. */
export function asComment(pull: PullRecord, finding: Finding, id: string): HumanComment {
  const channel = parseFragment(finding.url.split('#')[1] ?? '')?.channel ?? 'review_comment';
  const inline = pull.review_comments.find(
    (comment) => channel === 'review_comment' && comment.id === finding.source_id,
  );
  const { text, path, line } = finding;
  const place = {
    path,
    line,
    start_line: inline?.start_line ?? null,
    diff_hunk: inline?.diff_hunk || null,
  };
  return { id, text, ...place, channel, review_state: null, before: [], after: [] };
}

/** The latest commit that is known to have existed at that time. */
function commitAt(pull: PullRecord, time: string): string | null {
  const sightings = [
    ...pull.commits.map(({ sha, committed_at }) => ({ sha, at: committed_at })),
    ...(pull.force_pushes ?? []).map(({ sha, pushed_at }) => ({ sha, at: pushed_at })),
    ...[...pull.reviews, ...pull.review_comments].map((post) => ({
      sha: post.commit,
      at: post.created_at,
    })),
  ].flatMap(({ sha, at }) => (sha && at ? [{ sha, at }] : []));
  const madeLater = new Set(
    pull.commits.filter(({ committed_at }) => (committed_at ?? '') > time).map(({ sha }) => sha),
  );
  const earlier = sightings
    .filter(({ sha, at }) => at <= time && !madeLater.has(sha))
    .sort((a, b) => compareText(a.at, b.at));
  // A late reply in an old thread names an old commit, so each counts from when it was first seen.
  return [...new Set(earlier.map(({ sha }) => sha))].at(-1) ?? null;
}

function shuffledByPull<T extends ReplayCase>(cases: T[], seed: string): T[] {
  const lotOf = (name: string): string => digest([seed, name.toLowerCase()]);
  return [...groupBy(cases, ({ pr }) => pr)]
    .flatMap(([pr, own]) =>
      own
        .map((each) => ({ each, lot: lotOf(each.id) }))
        .sort((a, b) => compareText(a.lot, b.lot))
        .map(({ each }, round) => ({ each, round, lot: lotOf(pr) })),
    )
    .sort((a, b) => a.round - b.round || compareText(a.lot, b.lot))
    .map(({ each }) => each);
}
