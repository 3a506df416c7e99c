import { digest } from '../util/digest.js';
import { sourceDigest } from '../util/source-digest.js';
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

/** The build fills this in, because the package ships without its source. */
declare const BUILT_CLASSIFIER_DIGEST: string | undefined;

let codeDigest = typeof BUILT_CLASSIFIER_DIGEST === 'string' ? BUILT_CLASSIFIER_DIGEST : undefined;

/** A digest of the classifier's code, so that nobody has to remember to raise a version. */
export function classifierVersion(): string {
  codeDigest ??= sourceDigest();
  return codeDigest;
}

/** Changes with the classifier's code and its configuration. */
export function classifierStamp(settings: ClassifySettings): string {
  const agents = settings.customAgents.map(({ id, logins, marker, givesVerdicts }) => [
    id,
    asSet(logins),
    marker,
    givesVerdicts,
  ]);
  const logins = [settings.ignoreLogins, settings.humanLogins].map((list) => asSet(list));
  return digest([
    classifierVersion(),
    agents,
    logins,
    (settings.adapters ?? []).map(describe),
  ]).slice(0, 16);
}

/** A stamp or a fingerprint of one PR, made to change with the machines that wrote on it. */
export function withMachines(stamp: string, machines: Iterable<string>): string {
  return [stamp, ...[...machines].sort()].join(' ');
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
