import { digest } from '../util/digest.js';
import { sourceDigest } from '../util/source-digest.js';
import type { AgentAdapter } from './agents/adapter.js';
import type { ClassifySettings } from './settings.js';

/** The build fills this in, because the package ships without its source. */
declare const BUILT_CLASSIFIER_DIGEST: string | undefined;

let codeDigest = typeof BUILT_CLASSIFIER_DIGEST === 'string' ? BUILT_CLASSIFIER_DIGEST : undefined;

/**
 * Changes whenever the same record could be classified otherwise. It is derived from the
 * classifier's code, so nobody has to remember to raise a version.
 */
export function classifierStamp(settings: ClassifySettings): string {
  codeDigest ??= sourceDigest();
  const agents = settings.customAgents.map(({ id, logins, marker, givesVerdicts }) => [
    id,
    asSet(logins),
    marker,
    givesVerdicts,
  ]);
  const logins = [settings.ignoreLogins, settings.humanLogins].map((list) => asSet(list));
  return digest([codeDigest, agents, logins, (settings.adapters ?? []).map(describe)]).slice(0, 16);
}

/** All that can be seen of a program's own adapter. JSON would drop its code and its patterns. */
function describe(adapter: AgentAdapter): unknown[] {
  const {
    id,
    logins,
    markers,
    givesVerdicts,
    overwritesRuns,
    cleanReaction,
    clutter = {},
    version,
    read,
  } = adapter;
  const patterns = Object.entries(clutter).map(String);
  const traits = [givesVerdicts, overwritesRuns, cleanReaction];
  return [id, logins, markers, traits, patterns, version, String(read)];
}

function asSet(logins: string[] = []): string[] {
  return [...new Set(logins.map((login) => login.toLowerCase()))].sort();
}
