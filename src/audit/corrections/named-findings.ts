import type { ClassifiedPull } from '../../model/classified-pull.js';
import { type AgentFinding, withoutPull } from '../../model/finding.js';
import { fragmentOf, parseFragment } from '../../model/pull-ref.js';
import { shareOfWords } from '../common-words.js';
import { comparableFindings } from '../evidence.js';
import { type BotRuling, isBotRuling, type PullCorrections } from './correction.js';

/** Two judges, or two releases, may cut a comment at slightly different places. */
export const QUOTE_FOUND = 0.7;

/** The agent finding with this id, or those that the comment at this URL states. */
export function findingsNamed(pull: ClassifiedPull, name: string): AgentFinding[] {
  const findings = comparableFindings(pull);
  const withId = findings.find(({ id }) => id === name);
  if (withId) return [withId];
  const target = parseFragment(withoutPull(name));
  const item = target && pull.items.find((each) => fragmentOf(each) === fragmentOf(target));
  const wanted = [name, ...(item?.findings.map(({ id }) => id) ?? [])].map(withoutPull);
  return findings.filter(({ id, repeats }) =>
    [id, ...repeats].some((each) => wanted.includes(withoutPull(each))),
  );
}

/** The bots' findings that were marked useful or wrong, by id, and why any mark fits none. */
export function botRulings(
  pull: ClassifiedPull,
  corrections: PullCorrections,
): { rulings: Map<string, BotRuling>; unapplied: Map<string, string> } {
  const rulings = new Map<string, BotRuling>();
  const unapplied = new Map<string, string>();
  for (const [id, { is, quote }] of corrections) {
    if (!isBotRuling(is)) continue;
    const named = findingsNamed(pull, `${pull.pr}#${id}`);
    const [finding, another] = named.length > 0 ? named : findingsQuoted(pull, id, quote);
    if (!finding) unapplied.set(id, "it is no bot's finding here");
    else if (another)
      unapplied.set(id, 'that comment holds several findings, so give the id of one');
    // `correct` writes the finding's own id, so that entry is the latest word.
    else if (withoutPull(finding.id) === id || !rulings.has(finding.id))
      rulings.set(finding.id, is);
  }
  return { rulings, unapplied };
}

/** The id of a finding in a summary holds a digest of its words, so a small edit changes it. */
function findingsQuoted(pull: ClassifiedPull, id: string, quote?: string): AgentFinding[] {
  const [comment = ''] = id.split('.');
  if (!quote) return [];
  return findingsNamed(pull, comment).filter(
    ({ text }) => shareOfWords(quote, text) >= QUOTE_FOUND,
  );
}
