import { unique } from '../../util/collections.js';
import type { CustomAgent } from '../../workspace/config.js';
import type { AgentAdapter } from '../agents/adapter.js';
import { GENERAL_ADAPTERS, generalAdapter } from '../agents/general.js';
import { ADAPTERS } from '../agents/registry.js';
import type { ClassifySettings } from '../settings.js';

export const BUILT_IN_AGENTS: readonly AgentAdapter[] = [...ADAPTERS, ...GENERAL_ADAPTERS];

const BY_ID = new Map(BUILT_IN_AGENTS.map((adapter) => [adapter.id, adapter]));

/** Every id that `--agent` may name. */
export function knownAgentIds({ customAgents }: Pick<ClassifySettings, 'customAgents'>): string[] {
  return unique([...BUILT_IN_AGENTS, ...customAgents].map(({ id }) => id));
}

/** The name to show for an agent. An in-house one goes by its id. */
export function agentName(id: string): string {
  return BY_ID.get(id)?.name ?? id;
}

/** A built-in id keeps its adapter, so that a self-hosted copy of a known bot is read in full. */
export function adapterFor({ id, givesVerdicts }: CustomAgent): AgentAdapter {
  const adapter = BY_ID.get(id) ?? generalAdapter({ id, name: id });
  return givesVerdicts === undefined ? adapter : { ...adapter, givesVerdicts };
}
