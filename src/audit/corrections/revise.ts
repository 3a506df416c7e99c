import type { Audit } from '../../model/audit.js';
import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { AgentFinding } from '../../model/finding.js';
import { fragmentOf, type ItemRef } from '../../model/pull-ref.js';
import { unique } from '../../util/collections.js';
import { UsageError } from '../../util/errors.js';
import { excerpt } from '../../util/text.js';
import { comparableFindings, isByPerson, reviewerComments } from '../evidence.js';
import type { Correction } from './correction.js';
import { findingsNamed } from './named-findings.js';

const CHOICES_SHOWN = 20;

/** The comment that a correction is about. Only a reviewer's words can be a human finding. */
export function correctableItem(pull: ClassifiedPull, ref: ItemRef): Item {
  const item = pull.items.find((each) => fragmentOf(each) === fragmentOf(ref));
  if (!item) {
    throw new UsageError(`${pull.pr} has no comment ${fragmentOf(ref)}.`, {
      hint: 'Check the URL. If the comment is new, run "reviewgap audit" on the pull request first.',
    });
  }
  if (reviewerComments(pull).includes(item)) return item;
  const hint = "Give the URL of a reviewer's comment.";
  if (!isByPerson(item)) throw new UsageError("That comment is a bot's.", { hint });
  const why = item.by_pr_author ? "is by the pull request's author" : 'has no text';
  throw new UsageError(`That comment ${why}, so it cannot be a finding.`, { hint });
}

/** The earlier correction with a change applied. A new ruling drops what went with the old one. */
export function revise(earlier: Correction, change: Correction): Correction {
  const kept = change.is && change.is !== (earlier.is ?? 'gap') ? {} : earlier;
  return {
    is: change.is ?? kept.is,
    matches: change.matches ?? kept.matches,
    category: change.category ?? kept.category,
    topic: change.topic ?? kept.topic,
    note: change.note ?? kept.note,
  };
}

/** The ids of the findings that were named, or with no name the only one that can be meant. */
export function resolveMatches(
  pull: ClassifiedPull,
  item: Item,
  names: string[],
  audit: Audit | undefined,
): string[] {
  const all = comparableFindings(pull);
  if (all.length === 0) throw new UsageError(`No review bot raised anything on ${pull.pr}.`);
  if (names.length > 0) {
    return unique(names.map((name) => onlyOne(findingsNamed(pull, name.trim()), all, name)));
  }
  const labels = audit?.answers?.comparison.comments.find(({ id }) => id === fragmentOf(item));
  const match = labels?.match.answer === 'no' ? undefined : labels?.match;
  const likely = all.filter(({ id }) => match?.ids.includes(id));
  if (match?.answer === 'yes' && likely.length > 0) return likely.map(({ id }) => id);
  return [onlyOne(likely.length > 0 ? likely : all, all)];
}

function onlyOne(found: AgentFinding[], all: AgentFinding[], name?: string): string {
  const [first, second] = found;
  if (first && !second) return first.id;
  const problem = first
    ? 'holds several findings'
    : 'is not a finding by a bot on this pull request';
  const choices = first ? found : all;
  const lines = choices
    .slice(0, CHOICES_SHOWN)
    .map(({ id, agent, text }) => `  ${id}  ${agent}: ${excerpt(text, 70)}`);
  const more = choices.length > CHOICES_SHOWN ? ['  "reviewgap show" has the rest.'] : [];
  throw new UsageError(name ? `"${name}" ${problem}.` : 'Say which finding it matches.', {
    hint: ['Give --matched one of these:', ...lines, ...more].join('\n'),
  });
}
