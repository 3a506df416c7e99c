import type { AgentAdapter } from './adapter.js';
import { fullsend } from './fullsend.js';

/** Every review bot that has an adapter of its own. */
export const ADAPTERS: readonly AgentAdapter[] = [fullsend];
