import { deflateRawSync, inflateRawSync } from 'node:zlib';
import {
  type Audit,
  type AuditedAgentFinding,
  agentFindingsIn,
  GAP_KINDS,
  type Gap,
  type HumanFinding,
  type NonFinding,
} from '../../model/audit.js';
import { detachedCopy } from './compact.js';

/**
 * What a PR's rows need beyond its digest. A run holds one for every PR and lists the rows of only
 * some, so the comments stay compressed until then.
 */
export interface PullTexts {
  pr: string;
  struckOut: NonFinding[];
  gapsMatchedByHand: number;
  compressed: string;
}

export interface PullFindings {
  people: (HumanFinding & { matches: string[]; possible_matches: string[] })[];
  bots: AuditedAgentFinding[];
}

export function textsOf(audit: Audit): PullTexts {
  const people: (HumanFinding & Partial<Pick<Gap, 'matches' | 'possible_matches'>>)[] = [
    ...audit.gaps,
    ...audit.matched,
    ...audit.unreviewed_findings,
  ];
  const findings: PullFindings = {
    people: people.map(({ matches = [], possible_matches = [], ...finding }) => ({
      ...finding,
      matches: matches.map(({ id }) => id),
      possible_matches,
    })),
    bots: agentFindingsIn(audit),
  };
  return {
    ...detachedCopy({
      pr: audit.pr,
      struckOut: audit.non_findings.filter(({ before_correction }) => before_correction),
      gapsMatchedByHand: audit.matched.filter(wasGap).length,
    }),
    compressed: deflateRawSync(JSON.stringify(findings), { level: 1 }).toString('latin1'),
  };
}

export function findingsIn({ compressed }: PullTexts): PullFindings {
  return JSON.parse(inflateRawSync(Buffer.from(compressed, 'latin1')).toString());
}

/** Whether the judge had it as a gap, before a person corrected it. */
export function wasGap({ before_correction }: HumanFinding | NonFinding): boolean {
  return GAP_KINDS.some((kind) => kind === before_correction);
}
