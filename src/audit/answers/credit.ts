import { judgeKind, standsFor } from '../../judges/registry.js';
import type { Audit, JudgeAnswers, JudgeShare } from '../../model/audit.js';
import type { JudgeIdentity } from '../../model/judgement.js';
import { groupBy, sum, unique } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import type { Contribution } from './combine.js';

/** How much of an audit is whose, and the answers that it keeps. */
export type Credit = Pick<Audit, 'judge' | 'judges' | 'answers' | 'other_answers' | 'notes'>;

/** `parts` are the best first. `reader` is the entry whose reading of the retro is used. */
export function creditOf(
  kept: JudgeAnswers[],
  parts: Contribution[],
  reader: JudgeAnswers | undefined,
): Credit {
  const leading = parts.find(({ comments }) => comments.length > 0) ?? parts[0];
  if (!leading) throw new Error('An audit needs the answers of a judge.');
  const used = unique([leading, ...parts]).filter(
    (part) =>
      part === leading ||
      part.source === reader ||
      part.comments.length + part.lateFindings.size + part.outcomes > 0,
  );
  const isWorthKeeping = (answers: JudgeAnswers): boolean =>
    !judgeKind(answers.judge).isFree || used.some(({ source }) => source === answers);
  const { judge, ...answers } = leading.source;
  const judges = sharesOf(used, reader);
  return {
    judge,
    judges,
    answers,
    other_answers: kept.filter((each) => each !== leading.source && isWorthKeeping(each)),
    notes: [
      ...used.flatMap(({ source }) => source.notes),
      ...shareNotes(judges),
      ...unusedNotes(parts),
      ...overruledNotes(kept),
    ],
  };
}

/** Whether all of a current audit is by the wanted judge or a better one. */
export function isJudgedBy({ judges }: Audit, wanted: JudgeIdentity): boolean {
  return judges.every((share) => standsFor(share, wanted));
}

function sharesOf(used: Contribution[], reader: JudgeAnswers | undefined): JudgeShare[] {
  return [...groupBy(used, ({ source }) => JSON.stringify(source.judge)).values()].map((own) => ({
    ...(own[0] as Contribution).source.judge,
    comments: sum(own.map(({ comments }) => comments.length)),
    late_findings: new Set(own.flatMap(({ lateFindings }) => [...lateFindings])).size,
    outcomes: sum(own.map(({ outcomes }) => outcomes)),
    retro: own.some(({ source }) => source === reader),
  }));
}

function shareNotes([leading, ...others]: JudgeShare[]): string[] {
  const total = sum([leading, ...others].map((share) => share?.comments ?? 0));
  return others
    .filter(({ name }) => name !== leading?.name)
    .flatMap(({ name, comments, late_findings, retro }) => [
      comments > 0 &&
        `The ${name} judge labelled ${comments} of ${counted(total, 'comment')}, which the ${leading?.name} judge has not seen as they are now.`,
      late_findings > 0 &&
        `The ${name} judge compared ${counted(late_findings, 'finding')} by bots that the ${leading?.name} judge has not seen.`,
      retro && `The retro was read by the ${name} judge.`,
    ])
    .filter((note) => note !== false);
}

function overruledNotes(kept: JudgeAnswers[]): string[] {
  return kept
    .filter(({ overruled }) => overruled)
    .map(
      ({ judge }) => `--force set the ${judge.name} judge's answers aside, until it is next used.`,
    );
}

/** Names a better judge whose answer to a comment has given way because the comment changed. */
function unusedNotes(parts: Contribution[]): string[] {
  const rankOf = ({ source }: Contribution): number => judgeKind(source.judge).rank;
  const ranksInUse = new Map(
    parts.flatMap((part) => part.comments.map((id) => [id, rankOf(part)])),
  );
  return [...groupBy(parts, ({ source }) => source.judge.name)].flatMap(([name, own]) => {
    const lapsed = own.flatMap((part) =>
      part.source.comparison.comments.filter(
        ({ id }) => (ranksInUse.get(id) ?? Infinity) < rankOf(part),
      ),
    );
    const count = unique(lapsed.map(({ id }) => id)).length;
    if (count === 0) return [];
    return `The ${name} judge's answers to ${counted(count, 'changed comment')} are kept, and are not in use.`;
  });
}
