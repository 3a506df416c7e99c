import { ReviewgapError } from '../util/errors.js';
import { outputOf } from '../util/run-program.js';
import type { Environment } from '../workspace/context.js';
import { type Host, TOKEN_VARIABLES } from './host.js';

export interface Token {
  value: string;
  /** Where it came from, such as `GH_TOKEN`. Messages name this, never the value. */
  source: string;
}

const GH_TIMEOUT_MS = 10_000;

/** The host's token in the environment, else the login that `gh` has stored for it. */
export function findToken(host: Host, env: Environment): Token | undefined {
  const variable = host.tokenVariables.find((name) => env[name]?.trim());
  const source = variable ?? '`gh auth token`';
  const value = (variable ? env[variable] : storedLogin(host, env))?.trim();
  if (!value) return undefined;
  // `fetch` would refuse such a header with a message that quotes it.
  if (/[^!-~]/.test(value)) {
    throw new ReviewgapError(`The token from ${source} holds a space or an unusual character.`, {
      hint: 'Copy the token again, with nothing around it.',
      code: 'bad-token',
    });
  }
  return { value, source };
}

/** How to supply a token that this host will be given. */
export function tokenHint(host: Host): string {
  return host.tokenVariables.includes('GH_TOKEN')
    ? 'Set GH_TOKEN, or run `gh auth login`.'
    : `Pass --api-url ${host.apiUrl} to send it GH_TOKEN, or run \`gh auth login\` for it.`;
}

function storedLogin(host: Host, env: Environment): string | undefined {
  // Given these variables, `gh` would print them for any host at all.
  const rest = Object.entries(env).filter(([name]) => !TOKEN_VARIABLES.includes(name));
  return outputOf('gh', ['auth', 'token', '--hostname', host.name], {
    env: Object.fromEntries(rest),
    timeout: GH_TIMEOUT_MS,
  });
}
