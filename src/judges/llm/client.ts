import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  APICallError,
  generateText,
  jsonSchema,
  type LanguageModel,
  NoObjectGeneratedError,
  NoOutputGeneratedError,
  Output,
  RetryError,
} from 'ai';
import { messageOf, ReviewgapError } from '../../util/errors.js';
import { counted, excerpt } from '../../util/text.js';
import { describeModel, type LlmSettings } from './settings.js';

export interface Request {
  instructions: string;
  messages: string[];
  schema: Record<string, unknown>;
}

const RETRIES = 3;
const LONGEST_ANSWER = 16_000;
const TIMEOUT_MS = 10 * 60_000;
/** After this many failed calls in a row, the fault is not in one PR. */
const FAILURES_TO_STOP = 5;
const KEY_HINT = "Check the key in REVIEWGAP_LLM_API_KEY, or else the vendor's own.";
/** Statuses that every later call would get too. */
const LASTING: Record<number, string> = {
  401: KEY_HINT,
  402: "Check the account's balance.",
  403: KEY_HINT,
  404: 'Check the name of the model and the base URL.',
};

/** A function that gives the model's JSON, or undefined if what came was not JSON. */
export function connectModel(settings: LlmSettings): (request: Request) => Promise<unknown> {
  // The SDK would print its warnings among the results.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  const model = modelOf(settings, cappedFetch(settings.maxCalls));
  // Only Anthropic demands a limit; a small model elsewhere may refuse one this high.
  const maxOutputTokens = settings.provider === 'anthropic' ? LONGEST_ANSWER : undefined;
  let stopped: ReviewgapError | undefined;
  let failures = 0;

  return async (request) => {
    if (stopped) throw stopped;
    try {
      const value = await generate(model, request, maxOutputTokens);
      failures = 0;
      return value;
    } catch (error) {
      const cause = RetryError.isInstance(error) ? error.lastError : error;
      if (cause instanceof ReviewgapError) throw cause;
      const lasting = LASTING[statusOf(cause)];
      const failure = describeFailure(cause, settings, lasting);
      if (lasting || ++failures >= FAILURES_TO_STOP) stopped = failure;
      throw failure;
    }
  };
}

async function generate(
  model: LanguageModel,
  request: Request,
  maxOutputTokens?: number,
): Promise<unknown> {
  try {
    const result = await generateText({
      model,
      system: request.instructions,
      messages: request.messages.map((content) => ({ role: 'user', content })),
      output: Output.object({ name: 'answers', schema: jsonSchema(request.schema) }),
      maxOutputTokens,
      maxRetries: RETRIES,
      abortSignal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return result.output;
  } catch (error) {
    if (NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error))
      return;
    throw error;
  }
}

function modelOf(settings: LlmSettings, fetch: typeof globalThis.fetch): LanguageModel {
  const options = { baseURL: settings.baseUrl, apiKey: settings.apiKey, fetch };
  if (settings.provider === 'anthropic') return createAnthropic(options)(settings.model);
  // Unlike the Responses API, chat completions are not stored by default.
  if (settings.provider === 'openai') return createOpenAI(options).chat(settings.model);
  const compatible = { ...options, name: 'compatible', supportsStructuredOutputs: true };
  return createOpenAICompatible(compatible)(settings.model);
}

/** Counts retries too. It follows no redirect, which would take the key and comments elsewhere. */
function cappedFetch(maxCalls: number): typeof fetch {
  let calls = 0;
  return async (url, init) => {
    if (++calls <= maxCalls) return fetch(url, { ...init, redirect: 'manual' });
    throw new ReviewgapError(`The llm judge reached its cap of ${counted(maxCalls, 'call')}.`, {
      hint: 'Run it again to go on, or raise --max-calls or "llm.maxCalls".',
      code: 'call-cap',
    });
  };
}

function statusOf(error: unknown): number {
  return (APICallError.isInstance(error) && error.statusCode) || 0;
}

function describeFailure(cause: unknown, settings: LlmSettings, hint?: string): ReviewgapError {
  const status = statusOf(cause);
  // Some servers repeat the key in their refusal.
  const said = settings.apiKey
    ? messageOf(cause).replaceAll(settings.apiKey, '***')
    : messageOf(cause);
  const what = `The call to ${describeModel(settings)} failed${status ? ` with HTTP ${status}` : ''}`;
  return new ReviewgapError(`${what}: ${excerpt(said, 300).replace(/\.$/, '')}.`, {
    hint: hint ?? 'Run it again; what was answered is kept.',
    code: 'judge-failed',
  });
}
