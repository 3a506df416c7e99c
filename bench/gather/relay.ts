import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface TimedQuery {
  end: number;
  milliseconds: number;
  /** How many PRs it read in depth. */
  pulls: number;
}

/** Runs `work` with an address that passes GraphQL queries on to `target`, and times each. */
export async function withRelay<T>(
  target: string,
  work: (url: string, queries: TimedQuery[]) => Promise<T>,
): Promise<T> {
  const queries: TimedQuery[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const headers = { authorization: request.headers.authorization ?? '' };
    const start = performance.now();
    const answer = await fetch(`${target}/graphql`, { method: 'POST', headers, body });
    const answerText = await answer.text();
    const end = performance.now();
    const pulls = body.match(/\.\.\.(Light)?Pull /g)?.length ?? 0;
    queries.push({ end, milliseconds: end - start, pulls });
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(answerText);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, queries);
  } finally {
    server.close();
  }
}
