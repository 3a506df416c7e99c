import { GitHubError } from '../github/github-error.js';
import type { ListedPull, PullPage, PullSource } from '../github/pull-source.js';
import {
  addListedPeriod,
  addPending,
  dropPending,
  endImports,
  listedPeriods,
  loadEtag,
  type PendingPull,
  pendingPulls,
  saveEtag,
} from '../store/listings.js';
import { allPulls, closedPulls } from '../store/pulls.js';
import { findRepo, recognizeRepo, type StoredRepo } from '../store/repos.js';
import { transaction } from '../store/store.js';
import type { Store } from '../store/tables.js';
import { earliest } from '../util/timestamps.js';
import { type Period, toTimestamp } from '../workspace/period.js';
import { walkFloor } from './listed-periods.js';
import { planFetches, standingNeed, type WantedPull } from './plan.js';

export interface ListRequest {
  store: Store;
  source: PullSource;
  /** It ends no later than the present. */
  period: Period;
  now: Date;
  /** Read every PR again, changed or not. */
  refresh: boolean;
  /** Told how far a long walk has come. */
  walked(repo: string, pulls: number): void;
}

export interface ListedRepo {
  repo: StoredRepo;
  wanted: WantedPull[];
}

// An update can reach GitHub's lists a little after a later one has.
const LAG_MS = 5 * 60_000;
// More than one, so that a single PR out of order cannot end a walk early.
const OLD_PULLS_TO_STOP = 10;

/** Finds what must be fetched, and stores that list, so that an interrupted run leaves a record. */
export async function listRepo(request: ListRequest, name: string): Promise<ListedRepo> {
  const { store, source, now } = request;
  const unchanged = await usableEtag(request, name);
  const pages = source.pages(name, unchanged?.etag);
  const first = await pages.next();
  if (first.done && unchanged) return storeList(request, unchanged.repo, [], unchanged);
  if (first.done) throw new GitHubError('rejected', 'GitHub sent no list.');

  const repo = await recognizeRepo(store, name, first.value.repo);
  const floor = toTimestamp(new Date(Date.parse(await floorOf(request, repo)) - LAG_MS));
  const watermark = earliest(
    toTimestamp(now),
    ...first.value.pulls.slice(0, 1).map((pull) => pull.updated_at),
  );
  const walked = await walk(request, first.value, pages, floor);
  // A PR that is updated during a walk jumps ahead of it, to where a second walk meets it.
  const again =
    walked.length > first.value.pulls.length ? await walkAgain(request, name, watermark) : [];
  const pulls = new Map([...walked, ...again].map((pull) => [pull.number, pull]));
  return storeList(request, repo, [...pulls.values()], { watermark, etag: first.value.etag });
}

/** An unchanged ETag proves something only if all that came before it has been read. */
async function usableEtag(request: ListRequest, name: string) {
  const { store, period, refresh } = request;
  const repo = await findRepo(store, name);
  const mark = repo && (await loadEtag(store, repo));
  if (!repo || !mark || refresh || (await pullsToRefetch(request, repo)).length > 0)
    return undefined;
  return walkFloor(period, await listedPeriods(store, repo)) >= mark.watermark
    ? { repo, ...mark }
    : undefined;
}

/** The earliest update that the walk must reach. */
async function floorOf(request: ListRequest, repo: StoredRepo): Promise<string> {
  const { store, period, refresh } = request;
  const floor = refresh ? period.since : walkFloor(period, await listedPeriods(store, repo));
  return (await pullsToRefetch(request, repo)).reduce(
    (time, pull) => earliest(time, pull.updated_at),
    floor,
  );
}

/** The PRs to fetch whether or not they have been updated since the last walk. */
async function pullsToRefetch(
  { store, source, period }: ListRequest,
  repo: StoredRepo,
): Promise<{ updated_at: string }[]> {
  const stored = await closedPulls(store, repo, period);
  return [
    ...stored.filter((pull) => standingNeed(pull, source.name)),
    ...(await pendingPulls(store, repo, period)),
  ];
}

async function walk(
  request: ListRequest,
  first: PullPage,
  rest: AsyncGenerator<PullPage>,
  floor: string,
): Promise<ListedPull[]> {
  const pulls = [...first.pulls];
  while (pulls.slice(-OLD_PULLS_TO_STOP).some((pull) => pull.updated_at >= floor)) {
    const { value, done } = await rest.next();
    if (done) break;
    request.walked(first.repo.name, pulls.push(...value.pulls));
  }
  return pulls;
}

async function walkAgain(
  request: ListRequest,
  name: string,
  watermark: string,
): Promise<ListedPull[]> {
  const pulls: ListedPull[] = [];
  for await (const page of request.source.pages(name)) {
    pulls.push(...page.pulls);
    if (page.pulls.some((pull) => pull.updated_at <= watermark)) break;
  }
  return pulls;
}

function storeList(
  request: ListRequest,
  repo: StoredRepo,
  listed: ListedPull[],
  mark: { watermark: string; etag: string | undefined },
): Promise<ListedRepo> {
  const { period, refresh, source } = request;
  const { watermark, etag } = mark;
  return transaction(request.store, async (store) => {
    const pending = await pendingPulls(store, repo, period);
    const known = { stored: await allPulls(store, repo), pending };
    const wanted = planFetches(listed, known, { period, refresh, source: source.name });
    for (const { number } of pending) await dropPending(store, repo, number);
    await addPending(store, repo, wanted.flatMap(pendingEntry));
    await endImports(store, repo, toTimestamp(request.now));
    await addListedPeriod(store, repo, { ...period, watermark });
    if (etag) await saveEtag(store, repo, { etag, watermark });
    return { repo, wanted };
  });
}

/** A PR that is only unsettled is whole as stored, so failing to read it again loses nothing. */
function pendingEntry({ pull, need, closed_at, lastFailure }: WantedPull): PendingPull[] {
  const { number, updated_at } = pull;
  return need === 'stale' ? [{ number, closed_at, updated_at, reason: lastFailure }] : [];
}
