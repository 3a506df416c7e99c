import { type Reporter, silentReporter } from '../util/reporter.js';
import { openWorkspace, type Workspace } from './workspace.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Everything outside a run that it may depend on. */
export interface Context {
  workspace: Workspace;
  cwd: string;
  env: Environment;
  now: Date;
  /** No network at all. */
  offline: boolean;
  /** `--api-url`, else `GITHUB_API_URL`. */
  apiUrl: string | undefined;
  reporter: Reporter;
}

export interface ContextOptions {
  /** The workspace. Default: the nearest folder with a configuration, else `.reviewgap/`. */
  dir?: string | undefined;
  /** Use no network at all. */
  offline?: boolean | undefined;
  /** GitHub's REST API. Default: `GITHUB_API_URL`, else that of github.com. */
  apiUrl?: string | undefined;
  /** Receives progress and warnings. Default: nothing is printed. */
  reporter?: Reporter | undefined;
}

export function createContext(options: ContextOptions): Context {
  const cwd = process.cwd();
  return {
    workspace: openWorkspace(options.dir, cwd),
    cwd,
    env: process.env,
    now: new Date(),
    offline: options.offline ?? false,
    apiUrl: options.apiUrl ?? (process.env.GITHUB_API_URL || undefined),
    reporter: options.reporter ?? silentReporter,
  };
}
