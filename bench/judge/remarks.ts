import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { evidenceOf } from '../../src/audit/evidence.js';
import { evidenceOfCases } from '../../src/judges/eval/predict.js';
import type { ClassifiedPull } from '../../src/model/classified-pull.js';
import type { HumanComment, ThreadTurn } from '../../src/model/judgement.js';
import type { GradedFinding } from '../../src/text/english/serious.js';
import { severityOf } from '../../src/text/english/severity.js';
import { INVENTED, type Origin, rowsOf } from './rows.js';

export type Verdict = 'accepted' | 'rejected' | 'neither';

/** A reviewer's comment as a judge sees it, with whichever labels it has. */
export interface Remark extends Origin {
  comment: HumanComment;
  isInvented?: boolean;
  finding?: boolean;
  serious?: boolean;
  points?: number;
  topic?: string;
  /** How its thread ended. */
  outcome?: Verdict;
  /** What the first reply by someone else says, taken alone. */
  first?: Verdict;
}

export interface BotFinding extends Origin {
  finding: GradedFinding;
  serious: boolean;
}

/** Ids and labels only. The texts are in the corpus. */
const LABELS = fileURLToPath(new URL('labels', import.meta.url));
const NO_PLACE = { path: null, line: null, start_line: null, diff_hunk: null };

/** The labelled comments of `corpus/remarks/`, from the repositories that `keeps` takes. */
export function corpusRemarks(data: string, keeps: (origin: Origin) => boolean): Remark[] {
  const outcomes = new Map(rowsOf(LABELS, 'outcomes').map((row) => [row.id, row]));
  return rowsOf(join(data, 'corpus', 'remarks'), 'remarks')
    .filter((row) => (row.expect !== undefined || outcomes.has(row.id)) && keeps(row))
    .map((row) => {
      const { group, expect, serious, points, topic } = row;
      const { outcome, first } = outcomes.get(row.id) ?? {};
      const [comment] = evidenceOfCases([row]).comments;
      return {
        group,
        comment,
        finding: expect,
        serious,
        points,
        topic,
        outcome,
        first: first ?? outcome,
      };
    });
}

/** The comments and bots' findings of whole PRs that `labels/` has labels for. */
export function labelledInPulls(pulls: ClassifiedPull[]): {
  remarks: Remark[];
  bots: BotFinding[];
} {
  const byName = new Map(pulls.map((pull) => [pull.pr, { pull, evidence: evidenceOf(pull) }]));
  const remarks = rowsOf(LABELS, 'pull-comments').flatMap(({ pr, id, ...labels }) => {
    const comment = byName.get(pr)?.evidence.comments.find((each) => each.id === id);
    return comment ? { group: pr, comment, ...labels } : [];
  });
  const bots = rowsOf(LABELS, 'bot-findings').flatMap(({ pr, id, serious }) => {
    const finding = byName.get(pr)?.pull.agent_findings.find((each) => each.id === `${pr}#${id}`);
    return finding ? { group: pr, finding, serious } : [];
  });
  return { remarks, bots };
}

/** Short comments and replies of kinds that the corpus has few of. */
export function inventedRemarks(): Remark[] {
  const posted = (text: string, channel, after: ThreadTurn[] = []): HumanComment => ({
    ...{ id: 'invented', text, channel, review_state: null, before: [], after },
    ...NO_PLACE,
  });
  return [
    ...rowsOf(INVENTED, 'remarks').map(({ text, channel, expect }) => ({
      group: text,
      comment: posted(text, channel),
      finding: expect,
      isInvented: true,
    })),
    ...rowsOf(INVENTED, 'replies').map(({ text, outcome }) => ({
      group: text,
      comment: posted('', 'review_comment', [{ speaker: 'pr-author', text, id: null }]),
      first: outcome,
      isInvented: true,
    })),
  ];
}

export function statedFinding({ text, path }: HumanComment): GradedFinding {
  return { text, path, severity: severityOf(text) };
}
