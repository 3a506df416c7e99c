import { areaOf } from '../../../classify/prose/area.js';
import { severityOf } from '../../../classify/prose/severity.js';
import { statesFinding } from '../../../classify/prose/states-finding.js';
import type { Reporter } from '../../../util/reporter.js';
import type { Environment } from '../../../workspace/context.js';
import type { CommentLabels, Evidence, HumanComment, Judge } from '../../judge.js';

export interface LocalJudgeOptions {
  offline: boolean;
  env: Environment;
  reporter: Reporter;
}

/** The default judge. It needs no key, and no comment leaves the machine. */
export async function createLocalJudge(_options: LocalJudgeOptions): Promise<Judge> {
  return {
    identity: { name: 'local', model: null, version: '0' },
    compare: async (evidence) => ({
      comments: evidence.comments.map((comment) => label(comment, evidence)),
      shared: [],
    }),
    readRetro: async ({ retros, findings }) => {
      const claims = retros
        .flatMap((retro) => retro.split(/\.\s|\n/))
        .filter((sentence) => /\bmissed\b/i.test(sentence));
      const named = findings.filter(({ text }) =>
        claims.some((claim) => overlap(claim, text) > 0.2),
      );
      return {
        named_gaps: named.map(({ id }) => id),
        claims_other_gap: claims.length > 0 && named.length === 0,
        confidence: 0.6,
        reason: claims.length > 0 ? 'The retro speaks of a miss.' : 'The retro names no miss.',
      };
    },
  };
}

function label(comment: HumanComment, evidence: Evidence): CommentLabels {
  const isFinding = statesFinding({ ...comment, isReply: comment.before.length > 0 });
  const ids = evidence.agent_findings
    .filter(({ text }) => overlap(text, comment.text) > 0.4)
    .map(({ id }) => id);
  return {
    id: comment.id,
    finding: {
      answer: isFinding ? 'yes' : 'no',
      confidence: 0.8,
      reason: isFinding ? 'It asks for a change.' : 'It asks for no change.',
    },
    repeats: null,
    match: {
      answer: ids.length > 0 ? 'yes' : 'no',
      confidence: 0.8,
      reason: ids.length > 0 ? 'An agent used the same words.' : 'No agent used the same words.',
      ids,
    },
    severity: severityOf(comment.text),
    area: areaOf(comment.text, comment.path),
    diagnostic_category: /\btests?\b/i.test(comment.text)
      ? 'missing-test-coverage'
      : 'missing-skill-guidance',
  };
}

function overlap(a: string, b: string): number {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\w{4,}/g));
  const [left, right] = [wordsOf(a), wordsOf(b)];
  return (
    [...left].filter((word) => right.has(word)).length / Math.sqrt(left.size * right.size || 1)
  );
}
