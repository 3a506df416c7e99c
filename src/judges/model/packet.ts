import { z } from 'zod';
import { parseJson } from '../../files/parse-json.js';
import { MEGABYTE, readText } from '../../files/read-text.js';
import { validate } from '../../files/validate.js';
import { codeBlocksOf } from '../../text/markdown/blocks.js';
import { digest } from '../../util/digest.js';
import { ReviewgapError } from '../../util/errors.js';
import { refuseAnswers } from '../check-answers.js';
import type { ModelQuestion } from './connection.js';
import { WHAT_TO_LEAVE_OUT } from './instructions.js';

/** A question as one JSON document, for a coding agent or any other program to answer. */
export interface Packet {
  /** Names the question and its evidence. The answers repeat it. */
  packet: string;
  instructions: string;
  evidence: object;
  answer_schema: Record<string, unknown>;
}

const LARGEST_ANSWERS = 16 * MEGABYTE;

const envelope = z.looseObject({
  packet: z.string().describe('The "packet" of the packet that this answers, copied exactly.'),
  model: z.string().trim().min(1).max(100).nullish().describe('The model that answered.'),
});

/** `more` are paragraphs to add to the instructions, such as where to put the answer. */
export function packetOf(question: ModelQuestion<unknown>, ...more: string[]): Packet {
  const [outer, inner] = [envelope, question.schema].map((schema) =>
    z.toJSONSchema(schema, { target: 'draft-7' }),
  );
  const brevity = question.kind === 'comparison' ? [WHAT_TO_LEAVE_OUT] : [];
  return {
    packet: packetId(question),
    instructions: [question.instructions, ...brevity, ...more].join('\n\n'),
    evidence: question.input,
    answer_schema: {
      ...inner,
      properties: { ...outer?.properties, ...inner?.properties },
      required: ['packet', ...(inner?.required ?? [])],
    },
  };
}

export function packetId({ kind, input }: Pick<ModelQuestion<unknown>, 'kind' | 'input'>): string {
  return `${kind}-${digest(input).slice(0, 16)}`;
}

export function readAnswersFile(path: string): unknown {
  const text = readText(path, LARGEST_ANSWERS);
  // An answer that was copied from a chat comes in a code fence.
  const [block] = codeBlocksOf(text.trimStart());
  return parseJson(block?.firstLine === 0 ? block.code : text, path);
}

/** Parts a file of answers into the packet that it names, its model and the answer itself. */
export function openAnswers(value: unknown, file: string) {
  const { packet, model = null, ...answer } = validate(envelope, withLowerCaseKeys(value), file);
  return { packet, model, answer };
}

/** The answer in a file, if it is to this very question and fits it. */
export function readAnswers<Answer>(
  question: ModelQuestion<Answer>,
  value: unknown,
  file: string,
): { model: string | null; answer: Answer } {
  const opened = openAnswers(value, file);
  if (opened.packet !== packetId(question)) refuseStale(file);
  const answer = validate(question.schema, opened.answer, file);
  refuseAnswers(question.problems?.(answer) ?? [], file);
  return { model: opened.model, answer };
}

export function refuseStale(file: string): never {
  throw new ReviewgapError(
    `${file} answers another packet: it is for something else, or the evidence or the topics have changed.`,
    { hint: 'Print the packet again with --packet, and answer that.', code: 'stale-packet' },
  );
}

function withLowerCaseKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key.toLowerCase(), each]));
}
