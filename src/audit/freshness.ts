import type { Audit } from '../model/audit.js';
import type { Evidence, JudgeIdentity } from '../model/judgement.js';
import { codeVersions } from '../util/code-versions.js';
import { digest } from '../util/digest.js';
import { compareText } from '../util/text.js';
import type { PullCorrections } from './corrections/correction.js';

/** The judge that `audit --answers` records. */
export const CODING_AGENT = 'agent';

export interface InputParts {
  key: { head_sha: string; fingerprint: string };
  classifier: string;
  agents: string[];
  corrections: PullCorrections;
}

/** Rule 9: all that an audit depends on, apart from its judge. */
export function inputsOf({ key, classifier, agents, corrections }: InputParts): Audit['inputs'] {
  const sorted = [...corrections].sort(([a], [b]) => compareText(a, b));
  return {
    pull: shortDigest([key.head_sha, key.fingerprint]),
    classifier,
    rules: codeVersions().rules,
    agents: agents.toSorted().join(',') || '*',
    corrections: sorted.length > 0 ? shortDigest(sorted) : 'none',
  };
}

export function hasInputs(audit: Audit, inputs: Audit['inputs']): boolean {
  return Object.entries(inputs).every(([name, value]) => audit.inputs[name] === value);
}

/** Whether the stored judge's answers stand: it is the wanted judge, or a better one. */
export function standsFor(stored: JudgeIdentity, wanted: JudgeIdentity): boolean {
  if (stored.name !== wanted.name) return rankOf(stored) > rankOf(wanted);
  return stored.version === wanted.version && stored.model === wanted.model;
}

/** Names the evidence that answers are about. It outlasts the renaming of a repository. */
export function evidenceDigest(evidence: Evidence): string {
  return shortDigest(JSON.stringify(evidence).replaceAll(`"${evidence.pr}`, '"'));
}

export function shortDigest(value: unknown): string {
  return digest(value).slice(0, 16);
}

/** A coding agent can read the repository. A judge of the caller's own ranks with `llm`. */
function rankOf({ name }: JudgeIdentity): number {
  if (name === CODING_AGENT) return 2;
  return name === 'local' ? 0 : 1;
}
