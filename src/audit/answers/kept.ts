import { isSameJudge, judgeKind, PERSON } from '../../judges/registry.js';
import {
  type Answers,
  type Audit,
  agentFindingsIn,
  type Basis,
  type JudgeAnswers,
} from '../../model/audit.js';
import type { ClassifiedPull } from '../../model/classified-pull.js';
import type { Finding } from '../../model/finding.js';
import type { JudgeIdentity } from '../../model/judgement.js';
import { groupBy } from '../../util/collections.js';
import { shareOfWords } from '../common-words.js';
import { comparableFindings } from '../evidence.js';
import { shortDigest } from '../freshness.js';
import { retrosOf } from '../rules/retro.js';
import { basisOf, findingDigest, retroDigest } from './basis.js';
import { quotedComments } from './first-release.js';

// The answers that an audit keeps: a list with an entry for each time that a judge was asked.
// Where two entries answer one question, the higher rank counts, and then the earlier in the list.

/** A new release may cut a bot's finding out of its comment a little differently. */
const SAME_FINDING = 0.75;

/** All the answers in an audit, ready for the PR as it is classified now. */
export function answersIn(
  audit: Audit,
  pull: ClassifiedPull,
  inputs: Audit['inputs'],
): JudgeAnswers[] {
  const { judge, answers, other_answers } = audit;
  if (!answers) return other_answers;
  const kept = answers.saw
    ? [{ judge, ...answers, saw: answers.saw }, ...other_answers]
    : upgraded(audit, answers, pull, audit.inputs.pull === inputs.pull);
  return audit.inputs.classifier === inputs.classifier ? kept : reworded(kept, audit, pull);
}

/** The list with a judge's own answers first, and back in use if `--force` had set them aside. */
export function preferring(kept: JudgeAnswers[], judge: JudgeIdentity): JudgeAnswers[] {
  const isOwn = (answers: JudgeAnswers): boolean => isSameJudge(answers.judge, judge);
  const own = kept.filter(isOwn).map(({ overruled: _, ...answers }) => answers);
  return [...own, ...kept.filter((answers) => !isOwn(answers))];
}

/**
 * For `--force`: better judges' answers are set aside until those judges are used again. No command
 * asks a person again, so a person's stay in use.
 */
export function overruling(kept: JudgeAnswers[], judge: JudgeIdentity): JudgeAnswers[] {
  const givesWay = (other: JudgeIdentity): boolean =>
    judgeKind(other).rank > judgeKind(judge).rank && !isSameJudge(other, PERSON);
  return kept.map((answers) =>
    givesWay(answers.judge) ? { ...answers, overruled: true } : answers,
  );
}

/** The list with new answers, less the same judge's older answers to the very same questions. */
export function withAnswers(kept: JudgeAnswers[], added: JudgeAnswers): JudgeAnswers[] {
  const answered = new Set(added.comparison.comments.map(({ id }) => id));
  const seen = new Set(Object.values(added.saw.findings));
  const older = kept.flatMap((answers): JudgeAnswers[] => {
    const { judge, saw, comparison } = answers;
    const isOwn = (['name', 'model', 'custom'] as const).every(
      (key) => judge[key] === added.judge[key],
    );
    if (!isOwn || !Object.values(saw.findings).every((digest) => seen.has(digest)))
      return [answers];
    const comments = comparison.comments.filter(
      ({ id }) => !answered.has(id) || saw.comments[id] !== added.saw.comments[id],
    );
    const isEmpty = comments.length === 0 && !answers.retro;
    return isEmpty ? [] : [{ ...answers, comparison: { ...comparison, comments } }];
  });
  return [added, ...older];
}

/** An entry that answers nothing yet, for a judge that reads only the retro. */
export function noAnswers(judge: JudgeIdentity): JudgeAnswers {
  const saw = { comments: {}, findings: {}, replies: {} };
  const comparison = { comments: [], shared: [] };
  return { judge, evidence: '', comparison, notes: [], retro: null, saw };
}

/** Answers as the first release stored them, with what they rest on worked out from the audit. */
function upgraded(
  audit: Audit,
  answers: Answers,
  pull: ClassifiedPull,
  isUnchanged: boolean,
): JudgeAnswers[] {
  const now = basisOf(pull);
  const quoted = quotedComments(audit);
  // A comment that only repeats another is not quoted, and is taken to be unchanged.
  const comments = isUnchanged ? { ...quoted, ...now.comments } : { ...now.comments, ...quoted };
  // The judge saw every bot's findings, though an audit narrowed by --agent lists only some.
  const listed = audit.inputs.agents?.split(',') ?? ['*'];
  const unlisted = comparableFindings(pull).filter(
    ({ agent }) => listed[0] !== '*' && !listed.includes(agent),
  );
  const findings = [...agentFindingsIn(audit), ...unlisted].map((one) => [
    one.id,
    findingDigest(one),
  ]);
  // It was not asked for outcomes. An upgrade must cost nothing, so only a new reply reopens those.
  const replies = isUnchanged ? now.replies : {};
  const saw: Basis = { comments, findings: Object.fromEntries(findings), replies };
  const own = { judge: audit.judge, ...answers, saw };
  if (!answers.retro) return [own];

  const texts = shortDigest(retrosOf(pull).map(({ text }) => text));
  const isRead = isUnchanged || answers.retro.evidence === texts;
  const retro = isRead ? { ...answers.retro, evidence: retroDigest(pull) } : answers.retro;
  if (retro.judge === audit.judge.name) return [{ ...own, retro }];
  const reader = noAnswers({ name: retro.judge, model: null, version: 'unknown' });
  return [
    { ...own, retro: null },
    { ...reader, retro },
  ];
}

/** After a change of classifier, a finding that is cut a little differently is still the one seen. */
function reworded(kept: JudgeAnswers[], audit: Audit, pull: ClassifiedPull): JudgeAnswers[] {
  const present = comparableFindings(pull);
  const unchanged = new Set(present.map(findingDigest));
  const byComment = groupBy(present, ({ source_id }) => source_id);
  const digests = new Map(
    agentFindingsIn(audit)
      .filter((then) => !unchanged.has(findingDigest(then)))
      .map((then) => {
        const now = mostAlike(then, byComment.get(then.source_id) ?? []);
        return [findingDigest(then), findingDigest(now ?? then)];
      }),
  );
  return kept.map((answers) => {
    const findings = Object.entries(answers.saw.findings).map(([id, then]) => [
      id,
      digests.get(then) ?? then,
    ]);
    return { ...answers, saw: { ...answers.saw, findings: Object.fromEntries(findings) } };
  });
}

function mostAlike({ text }: Finding, candidates: Finding[]): Finding | undefined {
  const [best] = candidates
    .map((finding) => ({
      finding,
      share: Math.max(shareOfWords(text, finding.text), shareOfWords(finding.text, text)),
    }))
    .sort((a, b) => b.share - a.share);
  return best && best.share >= SAME_FINDING ? best.finding : undefined;
}
