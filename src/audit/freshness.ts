import type { Audit } from '../model/audit.js';
import { codeVersions } from '../util/code-versions.js';
import { digest } from '../util/digest.js';
import { compareText } from '../util/text.js';
import type { PullCorrections } from './corrections/correction.js';

export interface InputParts {
  key: { head_sha: string; fingerprint: string };
  classifier: string;
  corrections: PullCorrections;
}

/** All that an audit depends on, apart from its judges. A stored audit covers every bot. */
export function inputsOf({ key, classifier, corrections }: InputParts): Audit['inputs'] {
  return {
    pull: shortDigest([key.head_sha, key.fingerprint]),
    classifier,
    rules: codeVersions().rules,
    // It answers what other judges leave open, so every audit may rest on it.
    local_judge: codeVersions().localJudge,
    agents: '*',
    corrections: correctionsDigest(corrections),
  };
}

export function correctionsDigest(corrections: PullCorrections): string {
  const sorted = [...corrections].sort(([a], [b]) => compareText(a, b));
  return sorted.length > 0 ? shortDigest(sorted) : 'none';
}

export function hasInputs(audit: Audit, inputs: Audit['inputs']): boolean {
  return Object.entries(inputs).every(([name, value]) => audit.inputs[name] === value);
}

export function shortDigest(value: unknown): string {
  return digest(value).slice(0, 16);
}
