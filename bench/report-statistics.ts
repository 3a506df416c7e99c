// How often the report's intervals and trends are right, in simulated worlds with known rates.
//   npx tsx bench/report-statistics.ts [RUNS]
import {
  acceptanceCalls,
  coverage,
  falseWinners,
  longPullCalls,
  trendCalls,
  WORLDS,
} from '../test/mine/simulation.js';

const runs = Number(process.argv[2] ?? 2000);
const SIZES = [5, 15, 50, 200];
const PERIODS = [
  [15, 15],
  [50, 50],
  [200, 200],
  [200, 20],
];

function show(title, columns, measure) {
  console.log(`\n${title}, ${runs} runs each`);
  const cell = (shares) =>
    [shares]
      .flat()
      .map((share) => `${(100 * share).toFixed(1)}%`)
      .join(' ');
  const row = (world) =>
    Object.fromEntries(
      columns.map((sizes) => [`${[sizes].flat().join(' + ')} PRs`, cell(measure(world, sizes))]),
    );
  console.table(Object.fromEntries(Object.entries(WORLDS).map(([name, one]) => [name, row(one)])));
}

show(
  'Intervals that cover: all gaps, a common topic, a rare topic, a share',
  SIZES,
  (world, pulls) => Object.values(coverage(world, pulls, runs)),
);
show('Reports with any false trend', PERIODS, (world, sizes) => trendCalls(world, sizes, runs));
show('Reports that call a false change where PRs stay open for days', [100, 400], (world, pulls) =>
  longPullCalls(world, pulls, runs),
);
show('Reports that notice when gaps fall to a third', PERIODS, (world, sizes) =>
  trendCalls(world, sizes, runs, 1 / 3),
);
show('Reports with a false winner of two equal bots', SIZES, (world, pulls) =>
  falseWinners(world, pulls, runs),
);
for (const accepted of [0.5, 0.8]) {
  show(
    `Reports that call a change of acceptance, as it goes from 50% to ${100 * accepted}%`,
    SIZES.slice(1),
    (world, pulls) => acceptanceCalls(world, pulls, runs, accepted),
  );
}
