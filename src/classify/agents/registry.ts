import type { AgentAdapter } from './adapter.js';
import { augment } from './augment.js';
import { baz } from './baz.js';
import { bugbot } from './bugbot.js';
import { claude } from './claude/index.js';
import { coderabbit } from './coderabbit/index.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cubic } from './cubic.js';
import { devin } from './devin.js';
import { ellipsis } from './ellipsis.js';
import { fullsend } from './fullsend/index.js';
import { gemini } from './gemini.js';
import { graphite } from './graphite.js';
import { greptile } from './greptile/index.js';
import { qodo } from './qodo/index.js';
import { seer } from './seer.js';
import { sourcery } from './sourcery.js';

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
  qodo,
  seer,
  sourcery,
];
