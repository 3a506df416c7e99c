import { Octokit } from '@octokit/rest';
import { packageVersion } from '../util/package-files.js';
import { GitHubError } from './github-error.js';
import type { Caller } from './refusals.js';
import type { Transport } from './transport.js';

/** An Octokit whose every request goes through `transport`. */
export function createOctokit(transport: Transport, { host, token }: Caller): Octokit {
  const ignore = (): void => {};
  const octokit = new Octokit({
    baseUrl: host.apiUrl,
    auth: token?.value,
    userAgent: `reviewgap/${packageVersion()}`,
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    request: {
      async fetch(url: string, init: RequestInit): Promise<Response> {
        const isWrite = init.method !== 'GET';
        const sending = { isWrite, repeats: () => !isWrite };
        const { status, headers, text } = await transport.send(url, init, sending);
        // Paging reads the address of an answer, which one that is made here would lack.
        const response = new Response(text || null, { status, headers });
        return Object.defineProperty(response, 'url', { value: url });
      },
    },
  });
  // Octokit wraps whatever its `fetch` throws.
  octokit.hook.error('request', (error) => {
    throw error.cause instanceof GitHubError ? error.cause : error;
  });
  return octokit;
}
