import { groupBy } from '../../util/collections.js';
import { share } from '../../util/statistics/intervals.js';
import { compareText } from '../../util/text.js';
import { type AuditDigest, isBotReviewed } from '../digest.js';
import { EXAMPLES, linkTo } from '../examples.js';
import { type NotReviewed, TRAITS, type Trait } from '../figures/coverage.js';
import { sizeGroupOf } from '../pulls/pull-kinds.js';
import { countWhere } from '../tally.js';

/** Null where the source does not tell. */
type TraitTest = (digest: AuditDigest) => boolean | null;

const COMMONER_BY = 1.5;

/**
 * What the PRs that no bot reviewed have in common. `firstReviews` has, for each repository, the
 * time of the earliest review by a bot that is stored.
 */
export function mineNotReviewed(
  digests: AuditDigest[],
  firstReviews: ReadonlyMap<string, string> = new Map(),
): NotReviewed {
  const tests = traitTests(digests, firstReviews);
  const reviewed = digests.filter(isBotReviewed);
  const passedOver = digests.filter((digest) => !isBotReviewed(digest));
  const shareWith = (trait: Trait, some: AuditDigest[]) => {
    const known = some.map(tests[trait]).filter((answer) => answer !== null);
    return share(countWhere(known, Boolean), known.length);
  };
  const traits = TRAITS.map((trait) => ({
    trait,
    prs: shareWith(trait, passedOver),
    among_reviewed: shareWith(trait, reviewed),
  }));
  // Being small explains nothing if nearly as many of the reviewed PRs are small.
  const telling = traits.filter(
    (one) => (one.prs.value ?? 0) > COMMONER_BY * (one.among_reviewed.value ?? 0),
  );
  const byReason = groupBy(
    passedOver,
    (digest) => telling.find(({ trait }) => tests[trait](digest))?.trait,
  );
  const branches = passedOver.filter(tests['other-base-branch']);
  return {
    prs: passedOver.length,
    traits: traits.map((one) => ({
      ...one,
      put_down_to_it: byReason.get(one.trait)?.length ?? 0,
      examples: passedOver.filter(tests[one.trait]).slice(0, EXAMPLES).map(linkTo),
    })),
    unexplained: byReason.get(undefined)?.length ?? 0,
    base_branches: branchesByUse(branches).slice(0, EXAMPLES),
  };
}

export function traitTests(
  digests: AuditDigest[],
  firstReviews: ReadonlyMap<string, string>,
): Record<Trait, TraitTest> {
  const byRepo = [...groupBy(digests, ({ repo }) => repo)];
  const mainBranches = new Map(byRepo.map(([repo, own]) => [repo, mainBranchOf(own)]));
  const hasBot = new Set(digests.filter(isBotReviewed).map(({ repo }) => repo));
  const isOfSize =
    (wanted: string): TraitTest =>
    ({ facts }) => {
      const size = sizeGroupOf(facts?.lines);
      return size === undefined ? null : size === wanted;
    };
  return {
    'bot-failed': ({ inconclusive_reason }) => inconclusive_reason === 'agent-failed',
    'repo-without-bot': ({ repo }) => !hasBot.has(repo) && !firstReviews.has(repo),
    'before-first-review': (digest) => {
      const first = firstReviews.get(digest.repo);
      if (isBotReviewed(digest)) return false;
      return first === undefined || digest.closed_at === null ? null : digest.closed_at < first;
    },
    'bot-author': ({ facts }) => facts?.by_bot ?? null,
    draft: ({ facts }) => facts?.draft ?? null,
    'other-base-branch': ({ repo, facts }) =>
      facts?.base_ref ? facts.base_ref !== mainBranches.get(repo) : null,
    'from-outside': ({ facts }) => facts?.from_outside ?? null,
    large: isOfSize('large'),
    tiny: isOfSize('tiny'),
  };
}

/** The default branch is not gathered, so it is taken to be the one where the bots review most. */
function mainBranchOf(digests: AuditDigest[]): string | undefined {
  return (branchesByUse(digests.filter(isBotReviewed))[0] ?? branchesByUse(digests)[0])?.name;
}

function branchesByUse(digests: AuditDigest[]): NotReviewed['base_branches'] {
  const names = digests.flatMap(({ facts }) => facts?.base_ref ?? []);
  return [...groupBy(names, (name) => name)]
    .map(([name, { length }]) => ({ name, prs: length }))
    .sort((a, b) => b.prs - a.prs || compareText(a.name, b.name));
}
