import { join } from 'node:path';
import { packagePath } from './package-files.js';
import { sourceDigest } from './source-digest.js';
import { usedCodeDigest } from './used-code-digest.js';

interface CodeVersions {
  /** Changes whenever the local judge could answer otherwise: with its code or its weights. */
  localJudge: string;
  /** Changes whenever a finding could be placed in another of the starter's topics. */
  topics: string;
  /** Changes whenever the same answers could give another audit. */
  rules: string;
}

/** The build fills this in, because the package ships without its source. */
declare const BUILT_AUDIT_VERSIONS: CodeVersions | undefined;

const VERSION_LENGTH = 12;

let versions = typeof BUILT_AUDIT_VERSIONS === 'object' ? BUILT_AUDIT_VERSIONS : undefined;

/** Digests of the source, so that stored audits go stale with no version to remember. */
export function codeVersions(): CodeVersions {
  versions ??= versionsIn(packagePath());
  return versions;
}

/** The versions of the source in a copy of the package. */
export function versionsIn(root: string): CodeVersions {
  const versionOf = (files: string[], names: string[]): string =>
    usedCodeDigest(
      files.map((file) => join(root, file)),
      names,
    ).slice(0, VERSION_LENGTH);
  return {
    localJudge: versionOf(
      ['src/judges/local/compare.ts', 'src/judges/local/retro.ts', 'src/judges/local/weights.ts'],
      ['compare', 'readRetro', 'FITTED_WEIGHTS'],
    ),
    topics: versionOf(['src/taxonomy/place.ts', 'taxonomy/starter.yaml'], ['placeInTopic']),
    rules: sourceDigest(join(root, 'src/audit/build-audit.ts')).slice(0, VERSION_LENGTH),
  };
}
