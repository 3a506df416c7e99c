// Gathering against the GitHub stand-in: speed, re-runs, the pace of a long gather, and faults. Build first.
// Usage: npx tsx bench/gather.ts SHARED [speed] [pace] [faults [SEEDS]]
import { withPulls } from '../src/pipeline/stored-pulls.js';
import { sum } from '../src/util/collections.js';
import { digest } from '../src/util/digest.js';
import { createContext } from '../src/workspace/context.js';
import { inWorkspace, printFigure, succeeded, timeCommand } from './gather/measure.js';
import { withRelay } from './gather/relay.js';
import { LATENCY, type Stats, withStandin } from './gather/standin.js';

const MINUTE = 60_000;
/** Enough copies of the PRs for a gather of over three minutes. */
const COPIES = ['--repeat', '14'];
const FAULTS = {
  'default rates': 'all',
  'three times the rates': '502=0.09,secondary=0.06,drop=0.06,partial=0.15,timeout=25',
  'the same, timeout at 8 PRs': '502=0.09,secondary=0.06,drop=0.06,partial=0.15,timeout=8',
};

const [shared, ...parts] = process.argv.slice(2);
if (!shared)
  throw new Error('Usage: npx tsx bench/gather.ts SHARED [speed] [pace] [faults [SEEDS]]');
const seeds = Number(parts.at(-1)) || 10;
if (parts.length === 0 || parts.includes('speed')) await measureSpeed(shared);
if (parts.length === 0 || parts.includes('pace')) await measurePace(shared);
if (parts.length === 0 || parts.includes('faults')) await measureFaults(shared);

function measureSpeed(shared: string): Promise<void> {
  return withStandin(shared, LATENCY, (standin) =>
    inWorkspace(async (dir) => {
      const baseline = await standin.baseline();
      await standin.takeStats();
      const { seconds } = succeeded(await timeCommand('gather', standin.url, dir));
      const first = await standin.takeStats();
      succeeded(await timeCommand('gather', standin.url, dir));
      const again = requestsIn(await standin.takeStats());

      const [faster, fewer] = [baseline.seconds / seconds, baseline.requests / requestsIn(first)];
      const { graphqlPoints: points, peakConcurrency: peak } = first;
      // The stand-in's PRs have no reasons for resolving, so null is the right answer to that field.
      const unknown = first.unimplementedFields.filter(
        (name) => !name.endsWith('.resolutionReason'),
      );
      console.log(`Stored ${await describeStored(dir)}.`);
      printFigure(
        'First gather, time',
        `${seconds.toFixed(1)} s against ${baseline.seconds} s: ${faster.toFixed(1)} times faster`,
        '10',
        faster >= 10,
      );
      printFigure(
        'First gather, requests',
        `${requestsIn(first)} against ${baseline.requests}: ${fewer.toFixed(0)} times fewer`,
        '30',
        fewer >= 30,
      );
      printFigure('First gather, points', `${points}`, 'at most 150', points <= 150);
      printFigure('Queries in flight', `${peak}`, 'at most 2', peak <= 2);
      printFigure(
        'Unimplemented fields',
        unknown.join(', ') || 'none',
        'none',
        unknown.length === 0,
      );
      printFigure('Re-run, requests', `${again}`, 'at most 5', again <= 5);
    }),
  );
}

/** The first minute includes the burst, so the pace that can be kept up is that of the next two. */
function measurePace(shared: string): Promise<void> {
  return withStandin(shared, [...LATENCY, ...COPIES], (standin) =>
    withRelay(standin.url, async (url, queries) => {
      succeeded(await inWorkspace((dir) => timeCommand('gather', url, dir)));
      const fetches = queries.filter(({ pulls }) => pulls > 0);
      const start = (fetches[0]?.end ?? 0) - (fetches[0]?.milliseconds ?? 0);
      if ((fetches.at(-1)?.end ?? 0) < start + 3 * MINUTE)
        throw new Error('The gather was too short.');
      const endedIn = (from: number, to: number) =>
        queries.filter(({ end }) => end > from && end <= to);
      const pullsASecond = (from: number, to: number): string =>
        (
          (1000 * sum(endedIn(start + from, start + to).map(({ pulls }) => pulls))) /
          (to - from)
        ).toFixed(1);
      const busiest = Math.max(
        ...queries.map(({ end }) =>
          sum(endedIn(end - MINUTE, end).map((query) => query.milliseconds)),
        ),
      );
      console.log(`Burst, the first 20 s: ${pullsASecond(0, 20_000)} PRs a second.`);
      console.log(
        `Kept up, the second and third minutes: ${pullsASecond(MINUTE, 3 * MINUTE)} PRs a second.`,
      );
      printFigure(
        'Query time, busiest minute',
        `${(busiest / 1000).toFixed(1)} s`,
        'at most 60',
        busiest <= MINUTE,
      );
    }),
  );
}

/** Without latency: the faults depend on the seed, not on time. */
async function measureFaults(shared: string): Promise<void> {
  const clean = await gatherOnce(shared, []);
  if (clean.code !== 0) throw new Error('The gather without faults failed.');
  for (const [name, faults] of Object.entries(FAULTS)) {
    const runs = [];
    for (let seed = 1; seed <= seeds; seed++) {
      runs.push(await gatherOnce(shared, ['--faults', faults, '--seed', String(seed)]));
    }
    const same = runs.filter(({ code, stored }) => code === 0 && stored === clean.stored).length;
    const met = sum(runs.flatMap(({ stats }) => Object.values(stats.faults)));
    const most = Math.max(...runs.map(({ stats }) => requestsIn(stats)));
    const figure = `${same} of ${seeds} seeds finish with the same data; ${met} faults, at most ${most} requests a run`;
    printFigure(name, figure, `${seeds} of ${seeds}`, same === seeds);
  }
}

function gatherOnce(shared: string, flags: string[]) {
  return withStandin(shared, flags, (standin) =>
    inWorkspace(async (dir) => {
      const { code } = await timeCommand('gather', standin.url, dir);
      return { code, stored: digest(await storedPulls(dir)), stats: await standin.takeStats() };
    }),
  );
}

/**
 * As a report reads them. The rows themselves depend on the order of arrival: a PR that was
 * classified before an account was known for a machine is classified again when it is read.
 */
function storedPulls(dir: string) {
  return withPulls(createContext({ dir, offline: true }), async (pulls) => {
    const stored = [];
    for (const key of await pulls.list()) {
      stored.push({ record: await pulls.record(key), classified: await pulls.classified(key) });
    }
    return stored;
  });
}

async function describeStored(dir: string): Promise<string> {
  const records = (await storedPulls(dir)).flatMap(({ record }) => record ?? []);
  const counts = (['reviews', 'review_comments', 'issue_comments'] as const).map(
    (list) => `${sum(records.map((record) => record[list].length))} ${list}`,
  );
  return `${records.length} PRs with ${counts.join(', ')}`;
}

function requestsIn(stats: Stats): number {
  return stats.restRequests + stats.graphqlRequests;
}
