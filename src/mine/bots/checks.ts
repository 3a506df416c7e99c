import { RETRO_AGREEMENTS } from '../../model/audit.js';
import { share } from '../../util/statistics/intervals.js';
import type { AuditDigest, BotDigest } from '../digest.js';
import type { Retro, Verdicts } from '../figures/bots.js';
import { cap, countWhere, tally } from '../tally.js';

const MOST_LISTED = 20;

export function mineRetro(digests: AuditDigest[]): Retro {
  const counts = tally(
    RETRO_AGREEMENTS,
    digests.map(({ retro_agreement }) => retro_agreement),
  );
  const disagreements = digests
    .filter(({ retro_agreement }) => retro_agreement !== 'agrees' && retro_agreement !== 'no_retro')
    .map(({ pr, url, retro_url, retro_agreement }) => ({
      pr,
      url: retro_url ?? url,
      agreement: retro_agreement,
    }));
  return {
    counts,
    agrees: share(counts.agrees, digests.length - counts.no_retro),
    disagreements: cap(disagreements, MOST_LISTED),
  };
}

/** Both checks, counted by PR, of one bot or of all. */
export function mineVerdicts(digests: AuditDigest[], only?: string): Verdicts {
  const botsOf = ({ bots }: AuditDigest) => bots.filter(({ id }) => (only ?? id) === id);
  const checked = digests.filter((digest) => botsOf(digest).some(wasChecked));

  function check(kind: 'wording_mismatch' | 'severity_mismatch'): Verdicts['wording'] {
    const examples = checked.flatMap((digest) =>
      botsOf(digest).flatMap(({ id, [kind]: found }) =>
        found
          ? { pr: digest.pr, url: found.url, text: found.quote, bot: id, verdict: found.verdict }
          : [],
      ),
    );
    const mismatched = countWhere(checked, (digest) => botsOf(digest).some((bot) => bot[kind]));
    return { prs: share(mismatched, checked.length), examples: examples.slice(0, MOST_LISTED) };
  }

  return { wording: check('wording_mismatch'), severity: check('severity_mismatch') };
}

function wasChecked(bot: BotDigest): boolean {
  return bot.verdicts_checked || bot.wording_mismatch !== null || bot.severity_mismatch !== null;
}
