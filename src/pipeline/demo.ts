import { copyFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeText } from '../files/write-text.js';
import type { Figures } from '../mine/figures/figures.js';
import type { TrackingIssue } from '../model/tracking-issue.js';
import { withStore } from '../store/store.js';
import { saveTracking } from '../store/tracking.js';
import { UsageError } from '../util/errors.js';
import { packagePath } from '../util/package-files.js';
import { readConfig } from '../workspace/config.js';
import type { Context } from '../workspace/context.js';
import { CONFIG_FILE, type Workspace } from '../workspace/workspace.js';
import { gather } from './gather.js';
import { mineReport } from './report/report.js';
import { linkTopic } from './taxonomy/edits.js';

interface DemoTracking {
  links: { topic: string; issue: string; fixedOn?: string }[];
  issues: TrackingIssue[];
}

const MARKER_TEXT = 'Every pull request in this reviewgap workspace is invented.\n';

/** Runs the real pipeline on the invented PRs, in a workspace that then takes no others. */
export async function runDemo(context: Context): Promise<Figures> {
  const { workspace } = context;
  refuseOwnData(workspace);
  // Only in a folder of its own: in one that was there, this would hide the user's files from git.
  if (!existsSync(workspace.root)) writeText(join(workspace.root, '.gitignore'), '*\n');
  writeText(workspace.paths.demoMarker, MARKER_TEXT);
  if (!existsSync(workspace.paths.config)) {
    copyFileSync(packagePath('data/demo', CONFIG_FILE), workspace.paths.config);
  }
  // The store keeps what a bot has deleted, so an earlier release's demo would linger in it.
  for (const end of ['', '-wal', '-shm']) rmSync(workspace.paths.database + end, { force: true });
  const config = readConfig(workspace.paths.config);
  const within = (isDemo: boolean): Context => ({
    ...context,
    offline: true,
    workspace: { ...workspace, config, isDemo },
  });

  const { repos, period } = await gather(within(false), { from: packagePath('data/demo/pulls') });
  await addTracking(within(true), repos);
  return (await mineReport(within(true), { repos, ...period, judge: 'local' })).figures;
}

function refuseOwnData({ root, paths, isDemo }: Workspace): void {
  const { config, database, audits, taxonomy, corrections } = paths;
  if (isDemo || ![config, database, audits, taxonomy, corrections].some(existsSync)) return;
  throw new UsageError(`${root} is a workspace of your own, and the demo's data is invented.`, {
    hint: 'Give --dir an empty folder, or leave it out.',
  });
}

async function addTracking(context: Context, repos: string[]): Promise<void> {
  const { paths, config } = context.workspace;
  const file = packagePath('data/demo/tracking.json');
  const { links, issues }: DemoTracking = JSON.parse(readFileSync(file, 'utf8'));
  for (const { topic, ...link } of links) await linkTopic(context, topic, link);
  await withStore(paths.database, async (store) => {
    for (const repo of repos) {
      const own = issues.filter((issue) => issue.repo === repo);
      await saveTracking(store, repo, {
        label: config.trackingLabel,
        searched: [repo],
        issues: own,
      });
    }
  });
}
