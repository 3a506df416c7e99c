import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../util/errors.js';
import { type Config, defaultConfig, readConfig } from './config.js';

export const CONFIG_FILE = 'reviewgap.config.json';
const DEFAULT_FOLDER = '.reviewgap';

export interface Workspace {
  root: string;
  config: Config;
  paths: WorkspacePaths;
  /** It holds the demo's invented PRs. */
  isDemo: boolean;
}

interface WorkspacePaths {
  config: string;
  /** The database and caches: nothing here belongs in version control. */
  data: string;
  database: string;
  audits: string;
  reports: string;
  taxonomy: string;
  corrections: string;
  demoMarker: string;
}

/** `dir`, else the nearest folder with a configuration, else `.reviewgap/`. Creates nothing. */
export function openWorkspace(dir: string | undefined, cwd: string): Workspace {
  // An unset variable in a script must not turn the present folder into a workspace.
  if (dir?.trim() === '') {
    throw new UsageError('--dir is empty.', { hint: 'Give it a folder, or leave it out.' });
  }
  const root = dir === undefined ? findRoot(resolve(cwd)) : resolve(cwd, dir);
  if (existsSync(root) && !statSync(root).isDirectory()) {
    throw new UsageError(`The workspace ${root} is a file.`, { hint: 'Give --dir a folder.' });
  }
  const paths = pathsUnder(root);
  const config = existsSync(paths.config) ? readConfig(paths.config) : defaultConfig();
  return { root, config, paths, isDemo: existsSync(paths.demoMarker) };
}

/** Real PRs and invented ones must never meet in one figure. */
export function refuseInDemo({ root, isDemo }: Workspace): void {
  if (!isDemo) return;
  throw new UsageError(`${root} holds the demo's invented pull requests.`, {
    hint: 'Keep your own in another workspace: give --dir another folder.',
  });
}

function findRoot(cwd: string): string {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE))) return folder;
    if (existsSync(join(folder, DEFAULT_FOLDER, CONFIG_FILE))) return join(folder, DEFAULT_FOLDER);
    if (folder === dirname(folder)) return join(cwd, DEFAULT_FOLDER);
  }
}

function pathsUnder(root: string): WorkspacePaths {
  return {
    config: join(root, CONFIG_FILE),
    data: join(root, 'data'),
    database: join(root, 'data', 'reviewgap.db'),
    audits: join(root, 'audits'),
    reports: join(root, 'reports'),
    taxonomy: join(root, 'taxonomy', 'taxonomy.yaml'),
    corrections: join(root, 'corrections.yaml'),
    demoMarker: join(root, 'REVIEWGAP-DEMO.txt'),
  };
}
