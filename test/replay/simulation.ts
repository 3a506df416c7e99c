// Invented replays whose truth is known, for checking the verdict.
import { isFlood } from '../../src/replay/score.js';
import { decide } from '../../src/replay/verdict.js';
import { seeded } from '../mine/invented.js';

/** A reviewer: `lift` raises its chance of each miss, and `strays` gives its other findings on a diff. */
export const USUAL = { lift: 0, strays: (random) => Math.floor(random() ** 3 * 10) };
export const HELPED = { ...USUAL, lift: 0.5 };
/** It comments on every line, and is right about everything. */
export const FLOODING = { lift: 1, strays: (_, lines, raised) => Math.max(0, lines - raised) };

/** The share of each verdict over many replays of `candidate` against `control`. */
export function verdictShares({
  candidate,
  control = USUAL,
  prs,
  repeats = 1,
  longestDiff = 300,
  rounds,
}) {
  const random = seeded(prs * 100 + repeats);
  const counts = { better: 0, worse: 0, 'no-change': 0, 'too-few-to-tell': 0 };
  for (let round = 0; round < rounds; round += 1) {
    const trials = Array.from({ length: Math.ceil(prs * 1.25) }, (_, at) => {
      const pull = inventPull(random, at, at < prs, longestDiff);
      const runs = (arm) => Array.from({ length: repeats }, () => inventRun(random, pull, arm));
      return { ...pull, control: runs(control), candidate: runs(candidate) };
    });
    counts[decide(trials, true).verdict] += 1;
  }
  return Object.fromEntries(
    Object.entries(counts).map(([verdict, count]) => [verdict, count / rounds]),
  );
}

/** Most PRs have one case and a few have many. A miss comes back by luck one time in five. */
function inventPull(random, number, hasCases, longestDiff) {
  const cases = Array.from(
    { length: hasCases ? 1 + Math.floor(random() ** 4 * 8) : 0 },
    (_, at) => {
      const kind = random() < 0.35 ? 'catch' : 'miss';
      const luck = random() ** 4;
      return { id: `${number}.${at}`, kind, chance: kind === 'catch' ? 1 - luck : luck };
    },
  );
  return { pr: `#${number}`, cases, lines: cases.length + Math.ceil(longestDiff ** random()) };
}

/** Half of the time a run's cases all share one draw, as when it reads a file or skips it. */
function inventRun(random, { cases, lines }, { lift, strays }) {
  const shared = random() < 0.5 ? random() : undefined;
  const found = cases.filter(
    ({ kind, chance }) =>
      (shared ?? random()) < chance + (kind === 'miss' || lift === 1 ? lift : 0),
  );
  const findings = found.length + strays(random, lines, found.length);
  const raised = new Map(isFlood(findings, lines) ? [] : found.map(({ id }) => [id, {}]));
  return { findings, addedLines: lines, raised };
}
