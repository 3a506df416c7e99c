import { auditPulls } from '../../src/pipeline/audit/audit.js';
import { openPulls } from '../../src/pipeline/stored-pulls.js';
import { createContext } from '../../src/workspace/context.js';
import { inWorkspace, succeeded, timeCommand } from '../gather/measure.js';
import { LATENCY, withStandin } from '../gather/standin.js';

/** Gathers the corpus from the GitHub stand-in, then audits it with no stored audit. */
export function measureSpeed(shared: string): Promise<void> {
  return withStandin(shared, LATENCY, (standin) =>
    inWorkspace(async (dir) => {
      const gathering = succeeded(await timeCommand('gather', standin.url, dir)).seconds;
      const start = performance.now();
      const audited = await auditAll(dir);
      const auditing = (performance.now() - start) / 1000;
      const figure = `${audited} PRs in ${auditing.toFixed(1)} s; gathering took ${gathering.toFixed(1)} s`;
      console.log(`Auditing the corpus: ${figure}`);
    }),
  );
}

async function auditAll(dir: string): Promise<number> {
  const context = createContext({ dir, offline: true });
  const pulls = await openPulls(context);
  let audited = 0;
  for await (const result of auditPulls(context, pulls, await pulls.list())) {
    if (result.status !== 'fresh')
      throw new Error(`A PR was ${result.status}, not audited afresh.`);
    audited++;
  }
  await pulls.close();
  return audited;
}
