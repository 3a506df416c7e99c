import { packagePath } from './package-files.js';
import { sourceDigest } from './source-digest.js';

interface CodeVersions {
  /** Changes whenever the local judge could answer otherwise: with its code or its weights. */
  localJudge: string;
  /** Changes whenever the same answers could give another audit. */
  rules: string;
}

/** The build fills this in, because the package ships without its source. */
declare const BUILT_AUDIT_VERSIONS: CodeVersions | undefined;

let versions = typeof BUILT_AUDIT_VERSIONS === 'object' ? BUILT_AUDIT_VERSIONS : undefined;

/** Digests of the source, so that stored audits go stale with no version to remember. */
export function codeVersions(): CodeVersions {
  versions ??= {
    localJudge: versionOf('judges/local/local-judge.ts'),
    rules: versionOf('audit/build-audit.ts'),
  };
  return versions;
}

function versionOf(module: string): string {
  return sourceDigest(packagePath('src', module)).slice(0, 12);
}
