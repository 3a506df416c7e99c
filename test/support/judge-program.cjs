// A stand-in for a judge's program. It answers a packet, or speaks as the preset that it is named
// for, and adds a line about each call to the file JUDGE_LOG. A comment's tag `{leak}` is its problem,
// and also its topic where one of that name is offered. The tag `{crash}` makes it fail.
const { appendFileSync, readdirSync, readFileSync } = require('node:fs');
const { basename } = require('node:path');

const name = basename(process.argv[1]);
const args = process.argv.slice(2);
const input = readFileSync(0, 'utf8');
if (name === 'codex' && args[0] !== 'exec') {
  console.log(JSON.stringify(args[0] === 'mcp' ? [{ name: 'own' }] : { models: [{ slug: 'm' }] }));
  process.exit(0);
}
const sent = JSON.parse(name === 'copilot' ? input.split('\n').at(-1) : input);
const evidence = sent.evidence ?? sent;
const call = { args, input, evidence, env: process.env, folder: readdirSync('.') };
appendFileSync(process.env.JUDGE_LOG, `${JSON.stringify(call)}\n`);

if (process.env.JUDGE_LOGGED_OUT) {
  console.log(JSON.stringify({ is_error: true, result: 'Not logged in · Please run /login' }));
  process.exit(1);
}
if (input.includes('{crash}') && !process.env.JUDGE_MENDED) {
  console.error('Out of memory at cli.js:401:7');
  process.exit(3);
}

const sure = { reason: 'By its tag.', confidence: 0.9 };
function labelsOf({ id, text }) {
  const tag = /\{([\w-]+)\}/.exec(text)?.[1];
  if (!tag) return { id, finding: { ...sure, answer: 'no' } };
  const ids = evidence.agent_findings
    .filter((one) => one.text.includes(`{${tag}}`))
    .map((one) => one.id);
  return {
    id,
    finding: { ...sure, answer: 'yes' },
    match: { ...sure, answer: ids.length > 0 ? 'yes' : 'no', ids },
    serious: tag === 'concurrency',
    topic: evidence.topics.some((topic) => topic.id === tag) ? tag : null,
    ...{ severity: 'unknown', area: 'correctness', diagnostic_category: 'missing-context' },
  };
}
const answer = {
  comments: evidence.comments.map(labelsOf),
  shared: [],
  outcomes: evidence.agent_findings
    .filter(({ replies }) => replies)
    .map(({ id }) => ({ id, ...sure, outcome: 'disputed', reply: 0 })),
};
const text = JSON.stringify(answer);
const printed = {
  claude: { is_error: false, result: '', structured_output: answer },
  codex: answer,
  copilot: { type: 'assistant.message', data: { content: `Here it is: ${text}` } },
  gemini: { response: text },
};
console.log(JSON.stringify(printed[name] ?? { packet: sent.packet, ...answer }));
