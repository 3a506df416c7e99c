import type { Octokit } from '@octokit/rest';
import { z } from 'zod';
import { GitHubError, isFault } from './github-error.js';
import { blamedFields, withoutFields } from './optional-fields.js';
import {
  type Caller,
  type GraphqlError,
  graphqlError,
  graphqlFailure,
  type HttpResponse,
  noToken,
} from './refusals.js';
import type { SendOptions, Transport } from './transport.js';

export type QueryVariables = Record<string, unknown>;

/** An answer that may hold only part of what was asked. Null there means unknown, never empty. */
export interface PartialAnswer {
  data: Record<string, unknown> | null;
  /** `field` is the top-level field or alias that an error spoils. */
  errors: { field: string | undefined; error: GitHubError }[];
}

export interface Graphql {
  /** The whole answer or an error, never part. Faults that pass are retried. */
  query(text: string, variables?: QueryVariables): Promise<unknown>;
  /** Sent once. After an `unavailable` error it may or may not have taken effect. */
  mutate(text: string, variables?: QueryVariables): Promise<unknown>;
  /** With `canShrink`, a 5xx is thrown at once: it may be a timeout, and each one costs points. */
  tryQuery(text: string, options: { canShrink: boolean }): Promise<PartialAnswer>;
  isThrottled: Transport['isThrottled'];
}

const PARTIAL_ANSWER_TRIES = 5;

const envelope = z
  .object({
    data: z.record(z.string(), z.unknown()).nullish(),
    errors: z.array(graphqlError).default([]),
  })
  .refine(({ data, errors }) => data || errors.length > 0);

export function createGraphql(octokit: Octokit, transport: Transport, caller: Caller): Graphql {
  const { host, token } = caller;
  const lackedFields = new Set<string>();

  async function post(
    text: string,
    variables: QueryVariables,
    repeats: SendOptions['repeats'],
    isWrite = false,
  ): Promise<PartialAnswer> {
    if (!token) throw noToken(host);
    const query = withoutFields(text, lackedFields);
    let body: z.output<typeof envelope> | undefined;
    let headers = new Headers();
    function errorsIn(answer: HttpResponse): GraphqlError[] {
      headers = answer.headers;
      body = answer.status < 300 ? readEnvelope(answer, caller) : undefined;
      return body?.errors ?? [];
    }
    // The body is parsed once, above: Octokit's own parser is several times slower.
    async function fetch(url: string, init: RequestInit): Promise<Response> {
      await transport.send(url, init, { repeats, isWrite, errorsIn });
      return new Response(null, { status: 204 });
    }
    try {
      await octokit.request({
        method: 'POST',
        url: host.graphqlUrl,
        data: { query, variables },
        request: { fetch },
      });
    } catch (error) {
      throw isFault(error, 'not-found') ? notAnApi(caller, 'rejected') : error;
    }
    const errors = (body?.errors ?? []).map((sent) => ({
      sent,
      field: sent.path?.[0]?.toString(),
      error: graphqlFailure(sent, headers, caller),
    }));
    const lasting = errors
      .filter(({ error }) => error.code !== 'too-heavy')
      .map(({ sent }) => sent);
    const blamed = blamedFields(query, lasting);
    for (const name of blamed) lackedFields.add(name);
    if (blamed.length > 0) return post(text, variables, repeats, isWrite);
    return {
      data: body?.data ?? null,
      errors: errors.map(({ field, error }) => ({ field, error })),
    };
  }

  return {
    isThrottled: transport.isThrottled,
    async query(text, variables = {}) {
      for (let tries = 1; ; tries++) {
        const { data, errors } = await post(text, variables, () => true);
        const [first] = errors;
        if (!first) return data;
        if (first.error.code !== 'too-heavy' || tries === PARTIAL_ANSWER_TRIES) throw first.error;
      }
    },
    async mutate(text, variables = {}) {
      const { data, errors } = await post(text, variables, () => false, true);
      if (errors[0]) throw errors[0].error;
      return data;
    },
    tryQuery: (text, { canShrink }) =>
      post(
        text,
        {},
        ({ status }, retries) => !canShrink || (status === undefined && retries === 0),
      ),
  };
}

function readEnvelope({ text }: HttpResponse, caller: Caller): z.output<typeof envelope> {
  try {
    return envelope.parse(JSON.parse(text));
  } catch {
    // A cut-off answer may come whole next time; a web page will not.
    throw notAnApi(caller, /^\s*</.test(text) ? 'rejected' : 'unavailable');
  }
}

function notAnApi({ host }: Caller, fault: 'rejected' | 'unavailable'): GitHubError {
  return new GitHubError(fault, `${host.graphqlUrl} did not answer as GitHub's API does.`, {
    hint: 'Check --api-url. That of an Enterprise Server ends in /api/v3.',
  });
}
