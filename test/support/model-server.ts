import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { compareByTags, readRetroByTags } from './audit-cases.js';

/**
 * A model on loopback that speaks Anthropic's Messages API and OpenAI's chat completions, and
 * answers by tags. `model.edit = (answer, call) => answer` changes what it says, and a string is
 * sent as it is. `model.fault = (call) => ({ status, headers, message }) | 'drop'` fails a call, and
 * `model.finish = (call) => 'length'` gives another reason for the end of a chat completion.
 */
export async function startModel(options = {}) {
  const model = { calls: [], peakInFlight: 0, ...options };
  let inFlight = 0;
  const server = createServer(async (incoming, outgoing) => {
    model.peakInFlight = Math.max(model.peakInFlight, ++inFlight);
    const call = callOf(incoming, JSON.parse(await text(incoming)));
    model.calls.push(call);
    const fault = await model.fault?.(call);
    inFlight -= 1;
    if (fault === 'drop') return outgoing.destroy();
    const headers = { 'content-type': 'application/json', 'retry-after-ms': '1' };
    outgoing.writeHead(fault?.status ?? 200, { ...headers, ...fault?.headers });
    const error = { type: 'error', error: { type: 'api_error', message: fault?.message ?? 'No.' } };
    outgoing.end(JSON.stringify(fault ? error : replyTo(call, model)));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}/v1` });
}

function callOf({ url, headers }, body) {
  const textsOf = (content) =>
    typeof content === 'string' ? [content] : (content ?? []).map((part) => part.text);
  const said = (role) =>
    body.messages.filter((each) => each.role === role).flatMap(({ content }) => textsOf(content));
  const [prompt, advice] = said('user');
  const system = [...textsOf(body.system), ...said('system'), ...said('developer')].join();
  const schema =
    body.response_format?.json_schema?.schema ??
    body.output_config?.format?.schema ??
    body.tools?.[0].input_schema;
  return { path: url, headers, body, system, evidence: JSON.parse(prompt), advice, schema };
}

function replyTo(call, { edit = (answer) => answer, finish }) {
  const { evidence, body } = call;
  const answer = edit(evidence.retros ? readRetroByTags(evidence) : compareByTags(evidence), call);
  const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
  if (call.path.endsWith('/chat/completions')) {
    const choice = {
      index: 0,
      message: { role: 'assistant', content },
      finish_reason: finish?.(call) ?? 'stop',
    };
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    return { id: 'chat-1', created: 1, model: body.model, choices: [choice], usage };
  }
  const block = body.tools
    ? { type: 'tool_use', id: 'tool-1', name: body.tools[0].name, input: answer }
    : { type: 'text', text: content };
  return {
    id: 'message-1',
    type: 'message',
    role: 'assistant',
    model: body.model,
    content: [block],
    stop_reason: body.tools ? 'tool_use' : 'end_turn',
    usage: { input_tokens: 1, output_tokens: 1 },
  };
}
