import { ReviewgapError } from '../../util/errors.js';
import type { Environment } from '../../workspace/context.js';
import { wireSchemaOf } from '../model/answer-schemas.js';
import type { Connection } from '../model/connection.js';
import { packetOf } from '../model/packet.js';
import { jsonInReply, promptOf } from '../model/reply-text.js';
import type { JudgeCommand } from './locate.js';
import type { JudgePreset } from './preset.js';
import { inEmptyFolder, programFailure } from './run-in-empty-folder.js';

const HOW_TO_ANSWER = 'Print one JSON object that fits "answer_schema", and nothing else.';
/** How programs say that they lack a login. The 401 of `cli.js:401:7` is a line, and no status. */
const NO_LOGIN = [
  /not (?:logged|signed) in|\/login\b/i,
  /\b401\b(?![:.,]\d)(?<!\d[:.,]401)|unauthori[sz]ed|invalid api key/i,
  /auth(?:entication)?[ _](?:error|failed|information|method|required)/i,
];

/** A well-known coding agent's program, with its tools off, on the login that it already has. */
export function connectPreset(
  preset: JudgePreset,
  program: string,
  model: string | undefined,
  env: Environment,
): Connection {
  const label = model ? `${preset.title} (${model})` : preset.title;
  let firstResult: Promise<unknown> | undefined;
  function once<T>(work: () => Promise<T>): Promise<T> {
    firstResult ??= work();
    return firstResult as Promise<T>;
  }
  return {
    label,
    cacheKey: [preset.name, model, preset.modelVariables.map((name) => env[name])],
    overheadTokens: preset.overheadTokens,
    async send(question, { advice, countCall }) {
      countCall();
      const prompt = [promptOf(question.input), ...(advice ? [advice] : [])].join('\n\n');
      const reply = await inEmptyFolder(program, env, (run) =>
        preset.ask(run, {
          instructions: question.instructions,
          prompt: withoutMentions(prompt),
          schema: JSON.stringify(wireSchemaOf(question.strictSchema ?? question.schema)),
          modelArgs: model ? ['--model', model] : [],
          once,
        }),
      );
      if (!reply.failure && !reply.isError) return jsonInReply(reply.text, question, label);
      const said = (reply.isError && reply.text) || reply.stderr || reply.text;
      const lacksLogin = reply.lacksLogin || NO_LOGIN.some((words) => words.test(said));
      if (!lacksLogin) throw programFailure(label, reply, said);
      throw new ReviewgapError(`${preset.title} is not logged in, or its login was refused.`, {
        hint: preset.howToLogIn,
        code: 'judge-unusable',
      });
    },
  };
}

/** Any program: the packet on its standard input, and the answers on its standard output. */
export function connectCommand(
  command: JudgeCommand,
  model: string | undefined,
  env: Environment,
): Connection {
  const { label, program, args } = command;
  return {
    label,
    cacheKey: [program, args, model, command.fileStamps],
    async send(question, { advice, countCall }) {
      countCall();
      const packet = packetOf(question, HOW_TO_ANSWER, ...(advice ? [advice] : []));
      const input = withoutMentions(JSON.stringify(packet));
      const ending = await inEmptyFolder(program, env, (run) => run.start(args, `${input}\n`));
      if (ending.failure) throw programFailure(label, ending, ending.stderr || ending.stdout);
      const {
        packet: answered = packet.packet,
        model: _,
        ...answer
      } = jsonInReply(ending.stdout, question, label);
      if (answered === packet.packet) return answer;
      throw new ReviewgapError(`${label} answered another packet.`, { code: 'bad-answers' });
    },
  };
}

/**
 * Coding agents attach the file that `@path` names before any model or tool is involved, so a comment
 * could have one sent. To a reader of JSON the escape is the same character.
 */
function withoutMentions(json: string): string {
  return json.replaceAll('@', '\\u0040');
}
