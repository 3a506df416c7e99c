import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A model's turn: plain text, or a call of one of the tools that the program offered. */
export type Turn = { text: string } | { tool: string; input: unknown };

export interface ModelRequest {
  path: string;
  /** The whole request, as JSON text. */
  body: string;
  tools: string[];
}

type Event = Record<string, unknown> & { type: string };

const USAGE = { input_tokens: 10, output_tokens: 10, total_tokens: 20 };

/** A loopback model that speaks Anthropic's Messages, and OpenAI's Responses and Chat Completions. */
export async function startModelServer(answer: (request: ModelRequest) => Turn) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const [path = ''] = (incoming.url ?? '').split('?');
    const body = await text(incoming);
    if (incoming.method !== 'POST' || !/\/(?:messages|responses|completions)$/.test(path)) {
      return void response.writeHead(404).end('{}');
    }
    const offered: { name?: string; function?: { name: string } }[] = JSON.parse(body).tools ?? [];
    const request = {
      path,
      body,
      tools: offered.flatMap((tool) => tool.name ?? tool.function?.name ?? []),
    };
    requests.push(request);
    const turn = answer(request);
    if (path.endsWith('/completions') && JSON.parse(body).stream) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      return void response.end(
        `data: ${JSON.stringify(completion(turn, 'delta'))}\n\ndata: [DONE]\n\n`,
      );
    }
    if (path.endsWith('/completions')) {
      response.writeHead(200, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify(completion(turn, 'message')));
    }
    const events = path.endsWith('/messages') ? messageEvents(turn) : responseEvents(turn);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as { port: number };
  return { url: `http://127.0.0.1:${port}`, requests, close: () => server.close() };
}

function messageEvents(turn: Turn): Event[] {
  const [content_block, delta, stop_reason] =
    'text' in turn
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: turn.text }, 'end_turn']
      : [
          { type: 'tool_use', id: 'toolu_1', name: turn.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(turn.input) },
          'tool_use',
        ];
  const message = { id: 'msg_1', type: 'message', role: 'assistant', model: 'mock', content: [] };
  return [
    { type: 'message_start', message: { ...message, usage: USAGE } },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage: USAGE },
    { type: 'message_stop' },
  ];
}

function responseEvents(turn: Turn): Event[] {
  const item =
    'text' in turn
      ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: turn.text }] }
      : {
          type: 'function_call',
          call_id: 'call_1',
          name: turn.tool,
          arguments: JSON.stringify(turn.input),
        };
  return [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item: { id: 'item_1', ...item } },
    { type: 'response.completed', response: { id: 'resp_1', usage: USAGE } },
  ];
}

function completion(turn: Turn, key: 'message' | 'delta') {
  const call = 'tool' in turn && { name: turn.tool, arguments: JSON.stringify(turn.input) };
  const message = call
    ? { content: null, tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: call }] }
    : { content: 'text' in turn && turn.text };
  const finish_reason = call ? 'tool_calls' : 'stop';
  return {
    ...{ id: 'chat_1', object: 'chat.completion', created: 0, model: 'mock' },
    choices: [{ index: 0, [key]: { role: 'assistant', ...message }, finish_reason }],
    usage: { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 },
  };
}
