import { dirname } from 'node:path';
import { copilotReply } from '../../judges/program/copilot.js';
import { jsonIn } from '../../util/json-in.js';
import { ANSWER_SCHEMA, readAnswer, reviewPrompt } from './prompt.js';
import { type Preset, requireSuccess, runFailure } from './reviewer.js';

const OWN_INSTRUCTIONS = /^(?:AGENTS\.md|CLAUDE\.md|\.github\/copilot-instructions\.md)$/;
const ANSWER_START = /\{\s*"findings"\s*:/g;

/** GitHub Copilot's command line, with tools that only read, and no way to ask GitHub. */
export const copilot: Preset = {
  name: 'copilot',
  package: '@github/copilot',
  modelVariables: ['COPILOT_MODEL', 'COPILOT_PROVIDER_BASE_URL'],
  args: [
    ...['--output-format', 'json', '--stream', 'off', '--no-ask-user', '--no-auto-update'],
    ...['--available-tools', 'view', 'grep', 'rg', 'glob', '--disable-builtin-mcps'],
  ],
  async review(task, args) {
    // It takes no schema, and may put words or a code fence around its answer.
    const format = `End your answer with one JSON object that fits this schema: ${ANSWER_SCHEMA}`;
    const input = `${format}\n\n${reviewPrompt(task, OWN_INSTRUCTIONS)}`;
    const ending = await task.run([...args, '--add-dir', dirname(task.diffFile)], { input });
    requireSuccess(ending);
    const text = copilotReply(ending.stdout);
    const start = [...text.matchAll(ANSWER_START)].at(-1)?.index ?? text.length;
    const answer = jsonIn(text.slice(start, text.lastIndexOf('}') + 1));
    if (!answer) throw runFailure('gave no list of findings', text);
    return readAnswer(answer);
  },
};
