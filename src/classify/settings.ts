import type { Config } from '../workspace/config.js';
import type { AgentAdapter } from './agents/adapter.js';

/** The part of the configuration that says who is who. */
export interface ClassifySettings
  extends Pick<Config, 'customAgents' | 'ignoreLogins'>,
    Partial<Pick<Config, 'humanLogins'>> {
  /** A program's own adapters. One with a built-in id takes that adapter's place. */
  adapters?: readonly AgentAdapter[];
  /** The ordinary accounts that are machines, in lower case. By default the PR alone decides. */
  machines?: ReadonlySet<string>;
}
