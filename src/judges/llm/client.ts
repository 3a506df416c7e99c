import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  APICallError,
  generateText,
  jsonSchema,
  type LanguageModel,
  NoObjectGeneratedError,
  Output,
  RetryError,
} from 'ai';
import { messageOf, ReviewgapError } from '../../util/errors.js';
import { proxyFetch } from '../../util/proxy-fetch.js';
import { excerpt } from '../../util/text.js';
import type { Environment } from '../../workspace/context.js';
import { wireSchemaOf } from '../model/answer-schemas.js';
import type { CallAttempt, Connection, ModelQuestion } from '../model/connection.js';
import { jsonInReply, promptOf } from '../model/reply-text.js';
import { describeModel, type LlmSettings } from './settings.js';

const RETRIES = 3;
const LONGEST_ANSWER = 16_000;
/** A model on a laptop can be this slow. */
const TIMEOUT_MS = 30 * 60_000;
/** These think by default, inside the limit on the answer. Older ones refuse to be given an effort. */
const THINKS_BY_DEFAULT = /claude-[a-z]+-(?:[5-9]|\d\d)(?!\d)/;
const KEY_HINT = "Check the key in REVIEWGAP_LLM_API_KEY, or else the vendor's own.";
/** Statuses that every later call would get too. */
const LASTING: Record<number, string> = {
  401: KEY_HINT,
  402: "Check the account's balance.",
  403: KEY_HINT,
  404: 'The model may have been retired: name another with --model. Or check the base URL.',
};
const BAD_REQUEST_HINT = 'The server refused the request. Does this model take a JSON Schema?';

/** A model's API. Comments leave the machine. */
export function connectApi(settings: LlmSettings, env: Environment): Connection {
  // The SDK would print its warnings among the results.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  // Node would give up after five silent minutes, and the paid call would be sent again.
  const patientFetch = proxyFetch(env, { headersTimeout: 0, bodyTimeout: 0 });
  const label = describeModel(settings);
  const lasting = new WeakSet<object>();

  async function send(question: ModelQuestion<unknown>, { advice, countCall }: CallAttempt) {
    const model = modelOf(settings, async (url, init) => {
      countCall();
      // A redirect would take the key and the comments elsewhere.
      return patientFetch(url, { ...init, redirect: 'manual' });
    });
    try {
      const reply = await generate(model, settings, question, advice);
      return jsonInReply(finishedText(reply, label), question, label);
    } catch (error) {
      const cause = RetryError.isInstance(error) ? error.lastError : error;
      if (cause instanceof ReviewgapError) throw cause;
      const failure = describeFailure(cause, settings);
      if (statusOf(cause) in LASTING) lasting.add(failure);
      throw failure;
    }
  }
  return {
    label,
    cacheKey: [settings.provider, settings.baseUrl, settings.model],
    send,
    isLasting: (error) => lasting.has(error as object),
  };
}

async function generate(
  model: LanguageModel,
  settings: LlmSettings,
  question: ModelQuestion<unknown>,
  advice: string | undefined,
): Promise<{ text?: string | undefined; finishReason?: string | undefined }> {
  const schema = jsonSchema(wireSchemaOf(question.strictSchema ?? question.schema));
  const messages = [promptOf(question.input), ...(advice ? [advice] : [])];
  try {
    return await generateText({
      model,
      system: question.instructions,
      messages: messages.map((content) => ({ role: 'user', content })),
      output: Output.object({ name: 'answers', schema }),
      // Only Anthropic demands a limit; a small model elsewhere may refuse one this high.
      maxOutputTokens: settings.provider === 'anthropic' ? LONGEST_ANSWER : undefined,
      providerOptions: THINKS_BY_DEFAULT.test(settings.model)
        ? { anthropic: { effort: 'medium' } }
        : undefined,
      maxRetries: RETRIES,
      abortSignal: AbortSignal.timeout(TIMEOUT_MS),
    });
  } catch (error) {
    if (NoObjectGeneratedError.isInstance(error)) return error;
    throw error;
  }
}

function finishedText(
  { text = '', finishReason }: Awaited<ReturnType<typeof generate>>,
  who: string,
) {
  if (finishReason === 'content-filter') {
    throw new ReviewgapError(`${who} refused to answer.`, {
      hint: 'Try another --model.',
      code: 'judge-failed',
    });
  }
  if (finishReason === 'length') {
    throw new ReviewgapError(`The answer of ${who} was cut off at its limit of tokens.`, {
      hint: 'Give the model a longer context or answer, or try another --model.',
      code: 'answer-cut',
    });
  }
  return text;
}

function modelOf(settings: LlmSettings, fetch: typeof globalThis.fetch): LanguageModel {
  const options = { baseURL: settings.baseUrl, apiKey: settings.apiKey, fetch };
  if (settings.provider === 'anthropic') return createAnthropic(options)(settings.model);
  // Unlike the Responses API, chat completions are not stored by default.
  if (settings.provider === 'openai') return createOpenAI(options).chat(settings.model);
  const compatible = { ...options, name: 'compatible', supportsStructuredOutputs: true };
  return createOpenAICompatible(compatible)(settings.model);
}

function statusOf(error: unknown): number {
  return (APICallError.isInstance(error) && error.statusCode) || 0;
}

function describeFailure(cause: unknown, settings: LlmSettings): ReviewgapError {
  const status = statusOf(cause);
  // Some servers repeat the key in their refusal.
  const said = settings.apiKey
    ? messageOf(cause).replaceAll(settings.apiKey, '***')
    : messageOf(cause);
  const what = `The call to ${describeModel(settings)} failed${status ? ` with HTTP ${status}` : ''}`;
  const passing = status === 400 ? BAD_REQUEST_HINT : 'Run it again; what was answered is kept.';
  return new ReviewgapError(`${what}: ${excerpt(said, 300).replace(/\.$/, '')}.`, {
    hint: LASTING[status] ?? passing,
    code: 'judge-failed',
  });
}
