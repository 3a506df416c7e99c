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
  /** The figure in words, such as "balanced accuracy 0.89 (0.86 to 0.92)". */
  result: string;
  /** What it was measured on, such as "418 model-labelled comments". */
  data: string;
}

type MeasuredValue = Record<'value' | 'low' | 'high', number>;

const TOPIC = 'the topic of a finding';
const NEVER_MEASURED = [
  'whether a comment repeats an earlier one',
  'whether two agents raised the same problem',
  "whether an agent's finding is serious",
  'severity',
  'diagnostic category',
  'the reading of a retro',
];

/**
 * The figures hold for the one version of the local judge that they are stamped with. A model's
 * accuracy depends on the model.
 */
export function judgeAccuracy(
  { name, version }: JudgeIdentity,
  topicsVersion = codeVersions().topics,
): JudgeAccuracy {
  const { localJudge, topics } = MEASURED.versions;
  const holds = ({ judgement }: Measurement): boolean =>
    name === DEFAULT_JUDGE &&
    version === localJudge &&
    (judgement !== TOPIC || topicsVersion === topics);
  const all = measurements();
  const outdated = all.filter((each) => !holds(each)).map(({ judgement }) => judgement);
  return { measured: all.filter(holds), unmeasured: [...outdated, ...NEVER_MEASURED] };
}

function measurements(): Measurement[] {
  const { finding, serious, split, outcome, outcome_reversed, bot_outcome, bot_outcome_reversed } =
    MEASURED.figures;
  const { match, real_match, topic, placed_topic, area } = MEASURED.figures;
  const unseen = 'from repositories that it never saw';
  return [
    {
      judgement: 'whether a comment is a finding',
      result: `balanced accuracy ${withInterval(finding)}`,
      data: `${finding.cases} model-labelled comments from ${MEASURED.repositories} repositories that it never saw`,
    },
    {
      judgement: "whether a person's finding is serious",
      result: `F1 ${withInterval(serious)}`,
      data: `${serious.cases} model-labelled findings ${unseen}`,
    },
    {
      judgement: 'whether a comment makes several points',
      result: `${split.found} of ${split.of} are split; so are ${split.false} of ${split.cases - split.of} others`,
      data: `${split.cases} model-labelled comments ${unseen}`,
    },
    {
      judgement: "the outcome of an agent's finding that a person answered",
      result: `${shareOf(bot_outcome)} right; ${bot_outcome_reversed.found} the wrong way round`,
      data: `${bot_outcome.cases} model-labelled threads, none of them fitted on`,
    },
    {
      judgement: "the outcome of a person's finding, read in the same way",
      result: `${shareOf(outcome)} right; ${outcome_reversed.found} the wrong way round`,
      data: `${outcome.cases} model-labelled threads ${unseen}`,
    },
    {
      judgement: 'whether an agent raised the same problem',
      result: `F1 ${withInterval(match)}`,
      data: `${match.cases} model-labelled cases from a benchmark, which are tidier than real comments and also shaped its rules`,
    },
    {
      judgement: 'whether an agent raised the same problem, on real PRs',
      result: `${real_match.found} of ${real_match.of} matches found; ${real_match.false} of ${real_match.cases - real_match.of} other findings wrongly matched`,
      data: `${real_match.cases} model-labelled findings, which also shaped its rules`,
    },
    {
      judgement: TOPIC,
      result: `${shareOf(placed_topic)} right, of those that it places in the starter's topics`,
      data: `${topic.cases} model-labelled findings ${unseen}`,
    },
    {
      judgement: 'area',
      result: `macro-F1 ${withInterval(area)}`,
      data: `${area.cases} labelled comments ${unseen}, most of them written by models`,
    },
  ];
}

function withInterval({ value, low, high }: MeasuredValue): string {
  return `${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

function shareOf({ found, of, low, high }: MeasuredValue & Record<'found' | 'of', number>): string {
  return `${found} of ${of} (${Math.round(100 * low)}% to ${Math.round(100 * high)}%)`;
}
