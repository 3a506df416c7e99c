// From gather to report at two sizes, against the GitHub stand-in with no latency. Build first.
// 100,000 PRs need about 8 GB in the temporary folder.
// Usage: npx tsx bench/gather-scale.ts SHARED [SMALL LARGE]
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { inWorkspace, printFigure, succeeded, timeCommand } from './gather/measure.js';
import { withStandin } from './gather/standin.js';

// Ten times the PRs may take twelve times as long.
const SLACK = 1.2;
const MOST_MEGABYTES = 1000;

const [shared, ...given] = process.argv.slice(2);
const [smallSize = 10_000, largeSize = 100_000] = given.map(Number);
if (!shared || !(smallSize > 0 && largeSize > smallSize)) {
  throw new Error('Usage: npx tsx bench/gather-scale.ts SHARED [SMALL LARGE]');
}

const { pulls: pullsACopy } = await measure(shared, 1);
const small = await measure(shared, Math.ceil(smallSize / pullsACopy));
const large = await measure(shared, Math.round((small.copies * largeSize) / smallSize));
const [longer, larger] = [large.seconds / small.seconds, large.pulls / small.pulls];
const busier = large.cpuSeconds / small.cpuSeconds;
printFigure(
  'Time',
  `${longer.toFixed(1)} times as long (${busier.toFixed(1)} times the CPU) for ${larger.toFixed(1)} times the PRs`,
  `at most ${(larger * SLACK).toFixed(1)}`,
  longer <= larger * SLACK,
);
printFigure(
  'Peak memory, heap of 512 MB',
  `${large.megabytes.toFixed(0)} MB`,
  'under 1 GB',
  large.megabytes < MOST_MEGABYTES,
);

function measure(shared: string, copies: number) {
  return withStandin(shared, ['--repeat', String(copies)], ({ url }) =>
    inWorkspace(async (dir) => {
      const gather = succeeded(await timeCommand('gather', url, dir));
      const report = succeeded(await timeCommand('report', url, dir));
      const pulls: number = JSON.parse(gather.stdout).fetched;
      const { audited } = JSON.parse(report.stdout).funnel;
      if (audited !== pulls) throw new Error(`${pulls} PRs were gathered, but ${audited} audited.`);

      const stages = Object.entries({ gather, report }).map(
        ([name, run]) =>
          `${name} ${run.seconds.toFixed(1)} s (${run.cpuSeconds.toFixed(1)} s of CPU) and ${run.peakMegabytes.toFixed(0)} MB`,
      );
      const database = statSync(join(dir, 'data', 'reviewgap.db')).size / 1024 ** 2;
      console.log(`${pulls} PRs: ${stages.join(', ')}; database ${database.toFixed(0)} MB`);
      const megabytes = Math.max(gather.peakMegabytes, report.peakMegabytes);
      const cpuSeconds = gather.cpuSeconds + report.cpuSeconds;
      return { copies, pulls, seconds: gather.seconds + report.seconds, cpuSeconds, megabytes };
    }),
  );
}
