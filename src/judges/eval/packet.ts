import type { Comparison, Evidence, TopicChoice } from '../../model/judgement.js';
import { groupBy } from '../../util/collections.js';
import { unansweredProblems } from '../check-answers.js';
import { type ComparisonAnswer, comparisonAnswer } from '../model/answer-schemas.js';
import type { ModelQuestion } from '../model/connection.js';
import { COMPARISON_INSTRUCTIONS } from '../model/instructions.js';
import { type Packet, packetOf, readAnswers } from '../model/packet.js';
import { shortened } from '../model/questions.js';
import { answerProblems, asComparison } from '../model/read-answers.js';
import { promptOf } from '../model/reply-text.js';
import type { Case } from './cases.js';
import { evidenceOfCases } from './predict.js';

// All the cases of a file as one packet, with an audit's instructions and its shape of answers.
// It shows no case's id, group or label, since any of them could give the answer away.

const SEVERAL_PULLS =
  'This packet is a test. Each comment is from a pull request of its own, so judge each alone: ' +
  '"repeats" is null, and "shared" and "outcomes" are empty. A comment that has agent findings ' +
  'carries them in its own "agent_findings", and can match only those.';
const HOW_TO_ANSWER =
  'Do not open the file of cases, which holds the answers. Write one JSON object that fits ' +
  '"answer_schema" to a file, and pass it to "reviewgap eval CASES --answers FILE".';

export function casesPacket(cases: Case[], topics: TopicChoice[]): Packet {
  return packetOf(casesQuestion(pullsOf(cases, topics), topics), SEVERAL_PULLS, HOW_TO_ANSWER);
}

/** A comparison for each case, in their order. */
export function readCaseAnswers(
  cases: Case[],
  topics: TopicChoice[],
  value: unknown,
  file: string,
): { model: string | null; comparisons: Comparison[] } {
  const pulls = pullsOf(cases, topics);
  const { model, answer } = readAnswers(casesQuestion(pulls, topics), value, file);
  const answerTo = partsOf(answer);
  return { model, comparisons: pulls.map((pull) => asComparison(answerTo(pull), pull)) };
}

function pullsOf(cases: Case[], topics: TopicChoice[]): Evidence[] {
  return cases.map((each, index) => ({ ...evidenceOfCases([each], index), topics }));
}

function casesQuestion(pulls: Evidence[], topics: TopicChoice[]): ModelQuestion<ComparisonAnswer> {
  const comments = pulls
    .map(shortened)
    .flatMap(({ comments, agent_findings }) =>
      comments.map((comment) => ({ ...comment, ...(agent_findings[0] && { agent_findings }) })),
    );
  return {
    kind: 'comparison',
    instructions: COMPARISON_INSTRUCTIONS,
    input: JSON.parse(promptOf({ topics, agent_findings: [], comments })),
    schema: comparisonAnswer,
    problems(answer) {
      const unanswered = unansweredProblems({ comments }, answer.comments);
      const answerTo = partsOf(answer);
      if (unanswered.length > 0) return unanswered;
      return pulls.flatMap((pull) => answerProblems(answerTo(pull), pull));
    },
  };
}

function partsOf({ comments }: ComparisonAnswer): (pull: Evidence) => ComparisonAnswer {
  const byId = groupBy(comments, ({ id }) => id);
  return (pull) => ({
    comments: pull.comments.flatMap(({ id }) => byId.get(id) ?? []),
    shared: [],
  });
}
