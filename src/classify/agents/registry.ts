import type { AgentAdapter, AppSuite } from './adapter.js';
import { augment } from './augment.js';
import { baz } from './baz.js';
import { bugbot } from './bugbot.js';
import { claude } from './claude.js';
import { coderabbit } from './coderabbit/index.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cubic } from './cubic.js';
import { devin } from './devin.js';
import { ellipsis } from './ellipsis.js';
import { fullsend, fullsendSuite } from './fullsend/index.js';
import { gemini } from './gemini.js';
import { GENERAL_ADAPTERS } from './general.js';
import { graphite } from './graphite.js';
import { greptile } from './greptile/index.js';
import { kilo } from './kilo.js';
import { qodo } from './qodo/index.js';
import { seer } from './seer.js';
import { sourcery } from './sourcery.js';

export { AI_ASSISTED, generalAdapter } from './general.js';

/** Every review bot that has an adapter of its own. */
export const ADAPTERS: readonly AgentAdapter[] = [
  augment,
  baz,
  bugbot,
  claude,
  coderabbit,
  codex,
  copilot,
  cubic,
  devin,
  ellipsis,
  fullsend,
  gemini,
  graphite,
  greptile,
  kilo,
  qodo,
  seer,
  sourcery,
];

export const BUILT_IN_AGENTS: readonly AgentAdapter[] = [...ADAPTERS, ...GENERAL_ADAPTERS];

export const APP_SUITES: readonly AppSuite[] = [fullsendSuite];
