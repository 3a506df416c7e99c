import type { CaseLine } from '../../judges/eval/cases.js';
import { pointId } from '../../model/finding.js';
import type { Evidence, HumanComment } from '../../model/judgement.js';
import type { Correction } from './correction.js';

/** A correction as cases for `eval`: one for each judgement that it settles. */
export function asCases(
  evidence: Evidence,
  comment: HumanComment,
  { is, serious, category, topic, point = 1 }: Correction,
): CaseLine[] {
  const { text, channel, path, line, diff_hunk } = comment;
  const before = comment.before.map((turn) => ({ speaker: turn.speaker, text: turn.text }));
  const common = <Task extends string>(task: Task) => ({
    id: `${evidence.pr}#${pointId(comment.id, point)}:${task}`,
    task,
    group: evidence.pr,
    ...{ channel, path, line, diff_hunk, before },
  });
  const candidates = evidence.agent_findings.map((finding) => ({
    text: finding.text,
    path: finding.path,
    line: finding.line,
    diff_hunk: finding.diff_hunk,
  }));

  const cases: CaseLine[] = [];
  if (is || topic || serious !== undefined) {
    cases.push({ ...common('finding'), text, expect: is && is !== 'no-finding', topic, serious });
  }
  if (is && is !== 'no-finding' && candidates.length > 0) {
    cases.push({ ...common('match'), human: text, candidates, expect: is === 'matched' });
  }
  if (category) cases.push({ ...common('category'), text, expect: category });
  return cases;
}
