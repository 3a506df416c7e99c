import { printable } from '../../util/text.js';
import type { Environment } from '../../workspace/context.js';
import { LONGEST_ANSWER } from '../comment.js';

const SECRET_NAMES = /TOKEN|SECRET|PASSWORD|API_?KEY|ACCESS_KEY|PRIVATE_KEY/i;
const TOKEN_SHAPES = /\b(?:gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,})/g;
const SHORTEST_SECRET = 12;
const HIDDEN = '[hidden]';

/** An agent's message, fit for a comment and a commit. It may have echoed its environment. */
export function publishable(message: string, env: Environment): string {
  let text = printable(message).replace(TOKEN_SHAPES, HIDDEN);
  for (const [name, value = ''] of Object.entries(env)) {
    if (SECRET_NAMES.test(name) && value.length >= SHORTEST_SECRET)
      text = text.replaceAll(value, HIDDEN);
  }
  return text.trim().slice(0, LONGEST_ANSWER);
}
