// The groups that PRs fall into by their size and by the kinds of file that they touch.

export const PULL_SIZES = ['tiny', 'small', 'medium', 'large'] as const;
export type SizeGroup = (typeof PULL_SIZES)[number];

/** The fewest changed lines of each size. */
export const FEWEST_LINES: Record<SizeGroup, number> = {
  tiny: 0,
  small: 10,
  medium: 100,
  large: 1000,
};

export const FILE_KINDS = ['dependencies', 'ci', 'tests', 'docs', 'configuration', 'code'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** A file is of the first kind that fits, and otherwise code. */
const KIND_PATTERNS: [FileKind, RegExp][] = [
  [
    'dependencies',
    /(?:\.lock|-lock\.(?:json|yaml)|(?:^|\/)(?:go\.(?:mod|sum)|requirements[\w-]*\.txt))$/,
  ],
  ['ci', /^\.(?:github\/(?:workflows|actions)\/|circleci\/|gitlab-ci\.yml$)|(?:^|\/)Jenkinsfile$/],
  [
    'tests',
    /(?:^|\/)(?:tests?|__tests__|testdata|e2e)\/|(?:^|\/)test_[^/]+$|[._-](?:test|spec)\.\w+$/,
  ],
  ['tests', /[a-z]Tests?\.(?:java|kt|cs|swift|php|scala)$/],
  ['code', /(?:^|\/)CMakeLists\.txt$/],
  ['docs', /\.(?:mdx?|rst|adoc|txt)$|(?:^|\/)(?:README|LICENSE|CHANGELOG|NOTICE)$/i],
  ['configuration', /\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|properties)$|(?:^|\/)\.[^./]+$/],
];

export function sizeGroupOf(lines: number | null | undefined): SizeGroup | undefined {
  if (lines === null || lines === undefined) return undefined;
  return PULL_SIZES.findLast((size) => lines >= FEWEST_LINES[size]);
}

export function fileKindOf(path: string): FileKind {
  return KIND_PATTERNS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'code';
}
