import { shareOfWords } from '../../audit/common-words.js';
import type { AuditedAgentFinding } from '../../model/audit.js';
import type { BotRemark, FindingEvidence } from '../figures/rows.js';
import type { PullFindings } from '../pulls/pull-texts.js';
import { passageOf } from './passages.js';

type PersonFinding = PullFindings['people'][number];

const MOST_REMARKS_OF_A_BOT = 3;
/** Enough of a comment to tell what it is about. */
const COMPARED_LENGTH = 1000;
/** A finding on another problem is quoted only so far. Many rows may quote the same one. */
const NEAREST_LENGTH = 600;
/** Beyond this many lines, words tell more than distance does. */
const NEARBY_LINES = 10;

/** What a reader needs in order to check the label of a person's finding. */
export function evidenceOf(finding: PersonFinding, bots: AuditedAgentFinding[]): FindingEvidence {
  const remarksOf = (bot: string) =>
    nearest(
      finding,
      bots.filter(({ agent }) => agent === bot),
    );
  return {
    comment: passageOf(finding.comment ?? finding.text),
    hunk: finding.hunk ? passageOf(finding.hunk) : null,
    bots: Object.keys(finding.by_agent).flatMap(remarksOf),
    reason: finding.reason,
    judge: finding.judge,
    before_correction: finding.before_correction ?? null,
  };
}

/** What one bot said about the same problem, or else the one finding of its that came nearest. */
function nearest(finding: PersonFinding, own: AuditedAgentFinding[]): BotRemark[] {
  const named = (ids: string[]) =>
    own.filter(({ id }) => ids.includes(id)).slice(0, MOST_REMARKS_OF_A_BOT);
  const same = named(finding.matches);
  if (same.length > 0) return same.map((one) => remark(one, 'same'));
  const possible = named(finding.possible_matches);
  if (possible.length > 0) return possible.map((one) => remark(one, 'possible'));

  const inFile = own.filter(({ path }) => path !== null && path === finding.path);
  const ranked = (inFile.length > 0 ? inFile : own)
    .map((one) => ({
      one,
      distance: inFile.length > 0 ? linesBetween(finding, one) : 0,
      words: shareOfWords(
        finding.text.slice(0, COMPARED_LENGTH),
        one.text.slice(0, COMPARED_LENGTH),
      ),
    }))
    .sort((a, b) => a.distance - b.distance || b.words - a.words);
  const relation = inFile.length > 0 ? 'same-file' : 'similar';
  return ranked.slice(0, 1).map(({ one }) => remark(one, relation, NEAREST_LENGTH));
}

function linesBetween({ line: a }: PersonFinding, { line: b }: AuditedAgentFinding): number {
  return a === null || b === null ? NEARBY_LINES : Math.min(Math.abs(a - b), NEARBY_LINES);
}

function remark(
  finding: AuditedAgentFinding,
  relation: BotRemark['relation'],
  longest?: number,
): BotRemark {
  const { id, agent, url, path, line, severity, text } = finding;
  return { id, bot: agent, relation, url, path, line, severity, comment: passageOf(text, longest) };
}
