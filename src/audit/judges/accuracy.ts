import type { JudgeIdentity } from '../judge.js';

/** How far a judge's labels can be trusted, as plain data for a report. */
export interface JudgeAccuracy {
  measured: Measurement[];
  /** The judgements that nobody has measured, each a noun phrase such as "severity". */
  unmeasured: string[];
}

export interface Measurement {
  /** A noun phrase, such as "whether a comment is a finding". */
  judgement: string;
  /** The figure in words, such as "balanced accuracy 0.93". */
  result: string;
  /** What it was measured on, such as "418 model-labelled comments". */
  data: string;
}

const JUDGEMENTS = [
  'whether a comment is a finding',
  'whether an agent raised the same problem',
  'area',
  'whether a comment repeats an earlier one',
  'whether two agents raised the same problem',
  'severity',
  'diagnostic category',
  'the reading of a retro',
];

export function judgeAccuracy(_identity: JudgeIdentity): JudgeAccuracy {
  return { measured: [], unmeasured: JUDGEMENTS };
}
