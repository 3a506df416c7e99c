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

/** A loopback model that speaks Anthropic's and Google's protocols, and both of OpenAI's. */
export async function startModelServer(
  answer: (request: ModelRequest) => Turn | { status: number },
) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const [path = ''] = (incoming.url ?? '').split('?');
    const body = await text(incoming);
    if (
      incoming.method !== 'POST' ||
      !/\/(?:messages|responses|completions|.*[gG]enerateContent)$/.test(path)
    ) {
      return void response.writeHead(404).end('{}');
    }
    const { tools = [], input = [] } = JSON.parse(body);
    // Codex may list tools among its messages.
    const request = { path, body, tools: toolNames([...tools, ...input.filter(isToolList)]) };
    requests.push(request);
    const turn = answer(request);
    const status = 'status' in turn ? turn.status : 200;
    const reply =
      'status' in turn ? { error: { code: status, message: 'No.' } } : replyTo(path, body, turn);
    const isStream = typeof reply === 'string';
    response.writeHead(status, {
      'content-type': isStream ? 'text/event-stream' : 'application/json',
    });
    response.end(isStream ? reply : JSON.stringify(reply));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as { port: number };
  return { url: `http://127.0.0.1:${port}`, requests, close: () => server.close() };
}

/** A stream of events as text, or else one JSON value. */
function replyTo(path: string, body: string, turn: Turn): string | object {
  if (path.endsWith(':generateContent')) return candidates(turn);
  if (path.endsWith(':streamGenerateContent'))
    return `data: ${JSON.stringify(candidates(turn))}\n\n`;
  if (path.endsWith('/completions')) {
    if (!JSON.parse(body).stream) return completion(turn, 'message');
    return `data: ${JSON.stringify(completion(turn, 'delta'))}\n\ndata: [DONE]\n\n`;
  }
  const events = path.endsWith('/messages') ? messageEvents(turn) : responseEvents(turn);
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

interface OfferedTool {
  type?: string;
  name?: string;
  function?: OfferedTool;
  tools?: OfferedTool[];
  functionDeclarations?: OfferedTool[];
}

function isToolList({ tools }: OfferedTool): boolean {
  return tools !== undefined;
}

/** A tool that the server would run, such as a web search, has a type and no name. */
function toolNames(tools: OfferedTool[]): string[] {
  return tools.flatMap((tool) => {
    const inner = tool.tools ?? tool.functionDeclarations;
    if (inner) return toolNames(inner);
    return tool.name ?? tool.function?.name ?? tool.type ?? Object.keys(tool);
  });
}

function candidates(turn: Turn) {
  const part = 'text' in turn ? turn : { functionCall: { name: turn.tool, args: turn.input } };
  return { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] };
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
