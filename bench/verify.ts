// How often the intervals of `report --verify` are right, and how narrow, in simulated worlds.
//   npx tsx bench/verify.ts [RUNS] [SEED]
import { WORLDS } from '../test/mine/simulation.js';
import { JUDGES, simulate } from '../test/mine/verify-simulation.js';

const runs = Number(process.argv[2] ?? 1000);
const seed = Number(process.argv[3] ?? 2);
const SIZES = [
  [20, 20],
  [20, 100],
  [20, 500],
  [40, 50],
  [100, 500],
];
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const results = SIZES.flatMap(([checked, all]) =>
  Object.entries(WORLDS).flatMap(([worldName, world]) =>
    Object.entries(JUDGES).map(([judgeName, judge]) => ({
      size: `${checked} of ${all}`,
      worldName,
      judgeName,
      ...simulate({ world, judge, checked, all, runs, seed }),
    })),
  ),
);

function show(title, rows, rowOf, cells) {
  console.log(`\n${title}, ${runs} runs each`);
  const names = [...new Set(rows.map(rowOf))];
  const own = (name) => rows.filter((row) => rowOf(row) === name);
  console.table(Object.fromEntries(names.map((name) => [name, cells(own(name))])));
}

function lowestCoverage(rows) {
  const lowest = (rate, truth) => percent(Math.min(...rows.map((row) => row.covered[rate][truth])));
  return Object.fromEntries(
    ['gaps', 'serious', 'rare'].map((rate) => [
      rate,
      `${lowest(rate, 'longRun')}, ${lowest(rate, 'these')}`,
    ]),
  );
}

const LOWEST = 'The lowest share of intervals that hold the long-run rate, and that of these PRs';
show(LOWEST, results, ({ size }) => size, lowestCoverage);
show(LOWEST, results, ({ judgeName }) => judgeName, lowestCoverage);
show(
  "Width at 100 of 500 with today's errors, over that of the verified PRs alone",
  results.filter(({ size, judgeName }) => size === '100 of 500' && judgeName === "today's errors"),
  ({ worldName }) => worldName,
  ([{ width, bias }]) => ({
    "the report's interval": width.own.toFixed(2),
    'the textbook interval': width.textbook.toFixed(2),
    'bias of the value': percent(bias),
  }),
);
show(
  'Coverage at 100 of 500 when half the calls on PRs with over 5 comments fail',
  Object.entries(JUDGES).map(([judgeName, judge]) => ({
    judgeName,
    ...simulate({
      world: WORLDS.typical,
      judge,
      checked: 100,
      all: 500,
      runs,
      seed,
      fails: ({ comments }, random) => comments > 5 && random() < 0.5,
    }),
  })),
  ({ judgeName }) => judgeName,
  lowestCoverage,
);
