import type { Config } from '../workspace/config.js';

/** The part of the configuration that says who is who. */
export type ClassifySettings = Pick<Config, 'customAgents' | 'ignoreLogins'> &
  Partial<Pick<Config, 'humanLogins'>>;
