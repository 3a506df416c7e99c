import { slugOf } from '../../model/pull-record.js';
import { unique } from '../../util/collections.js';
import type { CustomAgent } from '../../workspace/config.js';
import type { AgentAdapter } from '../agents/adapter.js';
import { BUILT_IN_AGENTS, generalAdapter } from '../agents/registry.js';
import type { ClassifySettings } from '../settings.js';

/** The adapters in use, by what identifies them. */
export interface Roster {
  byId: Map<string, AgentAdapter>;
  bySlug: Map<string, AgentAdapter>;
  markers: { marker: string; adapter: AgentAdapter }[];
}

type OwnAdapters = Pick<ClassifySettings, 'adapters'>;

const BUILT_IN = rosterWith([]);

export function rosterOf({ adapters }: OwnAdapters): Roster {
  return adapters?.length ? rosterWith(adapters) : BUILT_IN;
}

/** A program's own adapters have the first claim on an id, a login and a marker. */
function rosterWith(own: readonly AgentAdapter[]): Roster {
  const isKept = ({ id }: AgentAdapter): boolean => !own.some((adapter) => adapter.id === id);
  const all = [...own, ...BUILT_IN_AGENTS.filter(isKept)];
  const logins = all.flatMap((adapter) =>
    adapter.logins.map((login) => [slugOf(login), adapter] as const),
  );
  return {
    byId: new Map(all.map((adapter) => [adapter.id, adapter])),
    bySlug: new Map(logins.toReversed()),
    markers: all.flatMap((adapter) =>
      (adapter.markers ?? []).map((marker) => ({ marker, adapter })),
    ),
  };
}

/** Every id that `--agent` may name. */
export function knownAgentIds(
  settings: Pick<ClassifySettings, 'customAgents' | 'adapters'>,
): string[] {
  return unique([...rosterOf(settings).byId.keys(), ...settings.customAgents.map(({ id }) => id)]);
}

/** The name to show for an agent. An in-house one goes by its id. */
export function agentName(id: string): string {
  return BUILT_IN.byId.get(id)?.name ?? id;
}

/** A known id keeps its adapter, so that a self-hosted copy of a known bot is read in full. */
export function adapterFor({ id, givesVerdicts }: CustomAgent, { byId }: Roster): AgentAdapter {
  const adapter = byId.get(id) ?? generalAdapter({ id, name: id });
  if (givesVerdicts === undefined) return adapter;
  return { ...adapter, givesVerdicts, read: (post) => adapter.read(post) };
}
