import type { JudgeIdentity } from '../model/judgement.js';
import { codeVersions } from '../util/code-versions.js';
import MEASURED from './local/measured.json' with { type: 'json' };
import { DEFAULT_JUDGE } from './registry.js';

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

const FINDING = 'whether a comment is a finding';
const MATCH = 'whether an agent raised the same problem';
const AREA = 'area';
const OTHERS = [
  'whether a reply in a thread is a finding',
  'whether a comment repeats an earlier one',
  'whether two agents raised the same problem',
  'severity',
  'diagnostic category',
  'the reading of a retro',
];

/** Only this version of the local judge has been measured. A model's accuracy depends on the model. */
export function judgeAccuracy({ name, version }: JudgeIdentity): JudgeAccuracy {
  if (name !== DEFAULT_JUDGE || version !== codeVersions().localJudge) {
    return { measured: [], unmeasured: [FINDING, MATCH, AREA, ...OTHERS] };
  }
  const { finding, match, real, area, unseen_finding, unseen_match } = MEASURED;
  const measured = [
    {
      judgement: FINDING,
      result: `balanced accuracy ${finding.balanced_accuracy.toFixed(2)}`,
      data: `${finding.cases} model-labelled comments, which also shaped its rules`,
    },
    {
      judgement: `${FINDING}, in the conversation`,
      result: `balanced accuracy ${unseen_finding.balanced_accuracy.toFixed(2)}`,
      data: `${unseen_finding.cases} invented comments, written after its rules`,
    },
    {
      judgement: MATCH,
      result: `F1 ${match.f1.toFixed(2)}`,
      data: `${match.cases} model-labelled cases from a benchmark, which are tidier than real comments and also shaped its rules`,
    },
    {
      judgement: `${MATCH}, on real PRs`,
      result: `${real.found} of ${real.matches} matches found; ${real.false} of ${real.others} other findings wrongly matched`,
      data: `${real.matches + real.others} model-labelled findings, which also shaped its rules`,
    },
    {
      judgement: `${MATCH}, in short comments on one line`,
      result: `F1 ${unseen_match.f1.toFixed(2)}`,
      data: `${unseen_match.cases} invented cases, written after its rules`,
    },
    {
      judgement: AREA,
      result: `macro-F1 ${area.macro_f1.toFixed(2)}`,
      data: `${area.cases} labelled comments from a benchmark, most of them written by models`,
    },
  ];
  return { measured, unmeasured: OTHERS };
}
