import type { Audit } from '../../model/audit.js';
import type { PullRecord } from '../../model/pull-record.js';
import { parsePullRef } from '../../model/pull-ref.js';
import { parseRepoName, repoKey } from '../../model/repo-name.js';
import {
  approvedCommit,
  casesOf,
  isMiss,
  isUnmergedFork,
  type ReplayCase,
  sampleCases,
  seenCommit,
} from '../../replay/cases.js';
import { type Checkout, presentCommits } from '../../replay/checkout.js';
import { topicOfGap } from '../../taxonomy/place.js';
import { unique } from '../../util/collections.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { remoteOfRepo } from '../../workspace/git-remote.js';
import { parsePeriod } from '../../workspace/period.js';
import { currentAudits } from '../audit/current.js';
import type { Options } from '../options.js';
import type { PullKey, StoredPulls } from '../stored-pulls.js';
import { requireTopic } from '../taxonomy/gaps.js';
import { loadTaxonomy } from '../taxonomy/pin.js';

export interface CaseOptions extends Options<'since' | 'until' | 'repos' | 'agents'> {
  topic?: string[] | undefined;
  limit?: number | undefined;
  seed?: string | undefined;
  /** Also take unmerged PRs from forks. */
  forks?: boolean | undefined;
  /** Also take what people found where no bot looked. */
  unreviewed?: boolean | undefined;
}

export interface LocatedCase extends ReplayCase {
  pull: PullRecord;
  /** Null if it cannot be told. */
  commit: string | null;
}

/** The cases of a replay, from the current audits of the checkout's repository. */
export async function findCases(
  context: Context,
  stored: StoredPulls,
  checkout: Checkout,
  options: CaseOptions,
): Promise<LocatedCase[]> {
  const isOnTopic = topicFilter(context, options.topic);
  const keys = await pullsInScope(context, stored, checkout, options);
  const byPull: LocatedCase[][] = [];
  for await (const audit of currentAudits(context, options)) {
    const pull = keys.has(audit.pr.toLowerCase()) && (await stored.record(parsePullRef(audit.pr)));
    if (pull) byPull.push(locatedCases(audit, pull));
  }
  const found = byPull.flat();
  const allowed = options.forks ? found : withoutUnmergedForks(context, found);
  const kinds = options.unreviewed ? allowed : withoutUnreviewed(context, allowed);
  const wanted = kinds.filter((each) => !isMiss(each) || isOnTopic(each));
  if (wanted.length === 0 || (options.topic && !wanted.some(isMiss))) {
    throw noCases(options.topic ? 'no past miss on that topic' : 'no case', byPull.length);
  }
  const sample = sampleCases(wanted, options.limit, options.seed ?? '1');
  if (sample.length < wanted.length) {
    context.reporter.info(
      `Drew ${sample.length} of ${wanted.length} cases. --limit sets how many.`,
    );
  }
  return sample;
}

function locatedCases(audit: Audit, pull: PullRecord): LocatedCase[] {
  return casesOf(audit).flatMap((each) => {
    const commit = each.finding ? seenCommit(pull, each.finding) : approvedCommit(pull);
    return commit === undefined ? [] : [{ ...each, pull, commit }];
  });
}

function withoutUnmergedForks({ reporter }: Context, cases: LocatedCase[]): LocatedCase[] {
  const forks = new Set(cases.filter(({ pull }) => isUnmergedFork(pull)).map(({ pr }) => pr));
  if (forks.size > 0) {
    const skipped = counted(forks.size, 'unmerged PR');
    reporter.info(`Skipped ${skipped} from a fork, or of unknown origin. --forks takes them.`);
  }
  return cases.filter(({ pr }) => !forks.has(pr));
}

/** A team that has had no bot has no misses, but can still try one on what its people found. */
function withoutUnreviewed({ reporter }: Context, cases: LocatedCase[]): LocatedCase[] {
  const others = cases.filter(({ kind }) => kind !== 'unreviewed');
  if (others.length === cases.length) return cases;
  const findings = `${counted(cases.length - others.length, 'finding')} that no bot looked for`;
  if (others.every(({ kind }) => kind === 'clean')) {
    reporter.info(`No bot has a miss or a catch here, so the misses are the ${findings}.`);
    return cases;
  }
  reporter.info(`Skipped ${findings}. --unreviewed takes them.`);
  return others;
}

function topicFilter(context: Context, names: string[] | undefined): (each: ReplayCase) => boolean {
  if (!names) return () => true;
  const taxonomy = loadTaxonomy(context);
  const ids = names.map((name) => requireTopic(taxonomy, name).id);
  return ({ finding }) =>
    finding !== null &&
    ids.includes(topicOfGap(taxonomy, { code: null, topic: null, ...finding }).topic ?? '');
}

/** Their names, in lower case. */
async function pullsInScope(
  { now }: Context,
  stored: StoredPulls,
  checkout: Checkout,
  { since, until, repos: named }: CaseOptions,
): Promise<Set<string>> {
  const period = parsePeriod({ since: since ?? '1970-01-01', until }, now);
  const all = await stored.list();
  const repos = named?.map(parseRepoName) ?? (await reposOfCheckout(checkout, all));
  const keys = await stored.list({ repos, period });
  return new Set(keys.map(({ repo, number }) => `${repoKey(repo)}#${number}`));
}

/** The stored repositories that its remotes name, else those whose commits it holds. */
async function reposOfCheckout(checkout: Checkout, keys: PullKey[]): Promise<string[]> {
  const all = unique(keys.map(({ repo }) => repo));
  if (all.length <= 1) return all;
  const named = all.filter((repo) => remoteOfRepo(checkout.remotes, repo));
  if (named.length > 0) return named;
  const present = await presentCommits(
    checkout,
    keys.map(({ head_sha }) => head_sha),
  );
  const held = unique(keys.filter(({ head_sha }) => present.has(head_sha)).map(({ repo }) => repo));
  if (held.length > 0) return held;
  throw new UsageError(`${checkout.root} is a clone of none of the workspace's repositories.`, {
    hint: 'Name a clone with --checkout, or its repository with --repo.',
  });
}

function noCases(lack: string, pulls: number): ReviewgapError {
  return new ReviewgapError(`There is ${lack} to replay in ${counted(pulls, 'audited PR')}.`, {
    hint: 'Run `reviewgap report` over a longer period, or widen --since, --until and --repo.',
    code: 'no-cases',
  });
}
