import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

/** The simulated latency of the speed targets, for gathering and for auditing alike. */
export const LATENCY = ['--latency', '100', '--node-latency', '50'];

export interface Stats {
  restRequests: number;
  graphqlRequests: number;
  graphqlPoints: number;
  peakConcurrency: number;
  faults: Record<string, number>;
  unimplementedFields: string[];
}

export interface Standin {
  url: string;
  /** What it has served since this was last called. */
  takeStats(): Promise<Stats>;
  /** Runs its plain REST client against it. */
  baseline(): Promise<{ requests: number; seconds: number }>;
}

/** Runs `work` against the GitHub stand-in of `shared`, which serves all its PRs as `all/prs`. */
export async function withStandin<T>(
  shared: string,
  flags: string[],
  work: (standin: Standin) => Promise<T>,
): Promise<T> {
  const run = join(resolve(shared), 'github-standin', 'run');
  const server = spawn(run, ['--as', 'all/prs', ...flags], { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [url] = await Promise.race([
      once(createInterface(server.stdout), 'line'),
      once(server, 'exit').then(() => Promise.reject(new Error(`${run} did not start.`))),
    ]);
    return await work({
      url,
      async takeStats() {
        const stats = await (await fetch(`${url}/_stats`)).json();
        await fetch(`${url}/_reset`, { method: 'POST' });
        return stats as Stats;
      },
      baseline: async () => JSON.parse((await promisify(execFile)(run, ['baseline', url])).stdout),
    });
  } finally {
    server.kill();
  }
}
