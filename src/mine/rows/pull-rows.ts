import { FINDING_STATUSES } from '../../model/audit.js';
import { unique } from '../../util/collections.js';
import { traitTests } from '../coverage/not-reviewed.js';
import { type AuditDigest, type BotDigest, gapsOf, isCompared, isSerious } from '../digest.js';
import { linkTo } from '../examples.js';
import { TRAITS } from '../figures/coverage.js';
import type { ListedAudit } from '../figures/rows.js';
import { seriousFolders, seriousKinds } from '../gaps/autonomy.js';
import { sizeGroupOf } from '../pulls/pull-kinds.js';
import { tally } from '../tally.js';
import { reviewTimes } from '../trend/changes.js';

type ListedBot = ListedAudit['bots'][number];

/** A row for each of the first PRs, with all that any count of PRs goes by. */
export function listedPulls(
  digests: AuditDigest[],
  firstReviews: ReadonlyMap<string, string>,
  most: number,
): ListedAudit[] {
  const tests = traitTests(digests, firstReviews);
  return digests.slice(0, most).map((digest) => {
    const { closed_at, partial, inconclusive_reason, retro_agreement, outcome_label } = digest;
    const gaps = gapsOf(digest);
    return {
      ...linkTo(digest),
      ...{ closed_at, partial, inconclusive_reason, retro_agreement, outcome_label },
      findings: tally(
        FINDING_STATUSES,
        digest.findings.map(({ status }) => status),
      ),
      topics: unique(gaps.map(({ topic }) => topic)),
      serious_topics: unique(gaps.filter(isSerious).map(({ topic }) => topic)),
      folders: isCompared(digest) ? digest.folders : [],
      serious_folders: seriousFolders(digest),
      file_kinds: digest.file_kinds,
      serious_file_kinds: seriousKinds(digest),
      size: sizeGroupOf(digest.facts?.lines) ?? null,
      traits: TRAITS.filter((trait) => tests[trait](digest)),
      unknown_traits: TRAITS.filter((trait) => tests[trait](digest) === null),
      bots: digest.bots.flatMap((bot) => listedBot(digest, bot)),
    };
  });
}

function listedBot(digest: AuditDigest, bot: BotDigest): ListedBot[] {
  const { id, state, compared, under_person_login } = bot;
  if (state === 'absent') return [];
  const { first, last } = reviewTimes({ digest, bot });
  const days = state === 'reviewed' ? { first: first.slice(0, 10), last: last.slice(0, 10) } : null;
  return [{ id, state, compared, under_person_login, days, verdicts: verdictsOf(bot) }];
}

function verdictsOf(bot: BotDigest): ListedBot['verdicts'] {
  const mismatches = (['wording', 'severity'] as const).filter((kind) => bot[`${kind}_mismatch`]);
  return bot.verdicts_checked || mismatches.length > 0 ? ['checked', ...mismatches] : [];
}
