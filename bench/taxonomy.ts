// How often the starter puts a comment in the right topic, and the fit of the model that does it.
// Usage: npx tsx bench/taxonomy.ts REMARKS.jsonl [cross-validate | fit | set-aside | speed]
import { writeFileSync } from 'node:fs';
import { bestFit } from '../src/taxonomy/best-fit.js';
import { starterTaxonomy } from '../src/taxonomy/read-taxonomy.js';
import { PROCESS_TOPIC } from '../src/taxonomy/taxonomy.js';
import { type TopicModel, topicModel } from '../src/taxonomy/topic-model.js';
import { foldOf, isSetAside, readTopicCases, type TopicCase } from './taxonomy/cases.js';
import { fitTopicWeights, readCase } from './taxonomy/fit.js';

const FOLDS = 5;
const SPEED_ROUNDS = 5;
const WEIGHTS_FILE = new URL('../src/taxonomy/topic-weights.json', import.meta.url);
const TASKS = { 'cross-validate': crossValidate, fit, 'set-aside': scoreSetAside, speed };

const [file, task = 'cross-validate'] = process.argv.slice(2);
if (!file || !Object.hasOwn(TASKS, task)) {
  console.error(
    `Usage: npx tsx bench/taxonomy.ts REMARKS.jsonl [${Object.keys(TASKS).join(' | ')}]`,
  );
  process.exit(2);
}
const taxonomy = starterTaxonomy();
const all = readTopicCases(file);
const inView = all.filter((one) => !isSetAside(one));
/** A model that covers no topic leaves each to its signals. */
const noModel = topicModel({ strength: {}, topics: {} });
TASKS[task]();

function crossValidate(): void {
  const cases = inView.map((one) => readCase(taxonomy.topics, one));
  const models = Array.from({ length: FOLDS }, (_, fold) => {
    const others = cases.filter((one) => foldOf(one, FOLDS) !== fold);
    return topicModel(fitTopicWeights(taxonomy.topics, others));
  });
  console.log(`${FOLDS}-fold cross-validation by repository`);
  printScores('The model', cases, (one) => models[foldOf(one, FOLDS)]);
  printScores('Signals alone', cases, () => noModel);
}

function fit(): void {
  const cases = inView.map((one) => readCase(taxonomy.topics, one));
  const weights = fitTopicWeights(taxonomy.topics, cases);
  writeFileSync(WEIGHTS_FILE, `${JSON.stringify(weights, null, 2)}\n`);
  console.log(`Fitted on ${cases.length} comments. Raise PLACEMENT_VERSION in read-taxonomy.ts.`);
}

function scoreSetAside(): void {
  console.log('The repositories that are set aside');
  printScores('The shipped model', all.filter(isSetAside), () => undefined);
  printScores('Signals alone', all.filter(isSetAside), () => noModel);
}

function speed(): void {
  const timeOf = (model?: TopicModel): number => {
    const start = performance.now();
    for (const one of inView) bestFit(taxonomy, one, model);
    return performance.now() - start;
  };
  const rounds = Array.from({ length: SPEED_ROUNDS }, () => [timeOf(), timeOf(noModel)]);
  const [fitted, plain] = [0, 1].map((at) => Math.min(...rounds.map((round) => round[at])));
  console.log(`With the model, placing takes ${(fitted / plain).toFixed(2)} times as long.`);
}

function printScores(
  name: string,
  cases: TopicCase[],
  modelFor: (one: TopicCase) => TopicModel | undefined,
): void {
  const results = cases.map((one) => ({
    expect: one.expect,
    topic: bestFit(taxonomy, one, modelFor(one))?.topic.id,
  }));
  const findings = results.filter(({ expect }) => expect !== PROCESS_TOPIC);
  const steps = results.filter(({ expect }) => expect === PROCESS_TOPIC);
  const placed = findings.filter(({ topic }) => topic !== undefined);
  const isRight = ({ expect, topic }) => topic === expect;
  console.log(`${name}
  findings that get a topic: ${share(placed.length, findings.length)}
  of those, in the right one: ${share(placed.filter(isRight).length, placed.length)}
  steps such as a rebase that go to ${PROCESS_TOPIC}: ${share(steps.filter(isRight).length, steps.length)}`);
}

function share(count: number, of: number): string {
  return `${count} of ${of} (${of === 0 ? 'no data' : (count / of).toFixed(3)})`;
}
