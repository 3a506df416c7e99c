import type { z } from 'zod';

/** Anything that is put to a language model in one call. */
export interface ModelQuestion<Answer> {
  /** One word, such as `comparison`. It begins the id of the question's packet. */
  kind: string;
  /** Our own words only. */
  instructions: string;
  /** Everything that others wrote. It is sent as JSON, so no comment can end it. */
  input: object;
  /** An object. APIs demand that no key is optional, so use `nullable`, or give `strictSchema`. */
  schema: z.ZodType<Answer>;
  /** What an API is told to produce, where `schema` accepts more than that. */
  strictSchema?: z.ZodType;
  /** What is wrong with an answer of the right shape, in whole sentences. */
  problems?(answer: Answer): string[];
  /** Roughly how long the answer will be, for the estimate. */
  answerTokens?: number;
}

export type ModelQuestions =
  AsyncIterable<ModelQuestion<unknown>> | Iterable<ModelQuestion<unknown>>;

/** The chosen model, whether an API or a program. One run's questions share its cap and cache. */
export interface Model {
  /** Such as "claude-sonnet-5 at api.anthropic.com", or "Claude Code". */
  label: string;
  /** Throws a `ReviewgapError` if it gets no usable answer. */
  ask<Answer>(question: ModelQuestion<Answer>): Promise<Answer>;
  /** What the questions will cost beyond the cache, or undefined if nothing. */
  describeCost(questions: ModelQuestions): Promise<string | undefined>;
}

export interface CallLimits {
  maxCalls: number;
  concurrency: number;
}

/** How to reach one model. */
export interface Connection {
  label: string;
  /** Whatever, apart from the question, can change an answer. */
  cacheKey: unknown;
  /** What the way of calling adds to the input of each call, in tokens. */
  overheadTokens?: number;
  /**
   * Gives the model's JSON, unchecked. An error's code says what follows: `bad-answers` gets a second
   * try, `answer-cut` a smaller question, and `judge-unusable` ends the command.
   */
  send(question: ModelQuestion<unknown>, attempt: CallAttempt): Promise<unknown>;
  /** Whether every later call would fail in the same way. */
  isLasting?(error: unknown): boolean;
}

export interface CallAttempt {
  /** On a second try, what was wrong with the first. */
  advice: string | undefined;
  /** To be called before each request or process. It throws once the cap is reached. */
  countCall(): void;
}
