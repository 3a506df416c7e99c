import { realpath, rm } from 'node:fs/promises';
import { delimiter, isAbsolute, join, sep } from 'node:path';
import type { Git } from '../util/git.js';
import { withoutGitHubToken } from '../util/run-supervised.js';
import type { Environment } from '../workspace/context.js';

// What a run is kept from: the answers, the user's logins, and anything that old code could start.

const AGENT_FOLDERS = ['.claude', '.codex', '.gemini', '.cursor', '.opencode'];

/**
 * What is checked out, as patterns of a sparse checkout, where the last that fits decides. A coding
 * agent runs the hooks and servers that a project's settings name, so those stay off the disk.
 */
export const CHECKED_OUT = [
  '/*',
  // These only as folders: as links, they could bring in settings from any other path.
  ...['!/.github', '/.github/', '!.vscode', '.vscode/'],
  ...[...AGENT_FOLDERS, '.github/hooks', '.github/copilot'].flatMap((folder) => [
    `!**/${folder}`,
    `!**/${folder}/**`,
  ]),
  ...['!.mcp.json', '!opencode.json', '!opencode.jsonc', '!**/.vscode/mcp.json'],
  ...['!/.github/mcp.json', '!/.github/lsp.json'],
  // Plain instructions are kept.
  ...['**/.claude/*.md', '**/.claude/rules/**', '**/.cursor/*.md', '**/.cursor/rules/**'],
  ...['/.gemini/styleguide.md', '/.gemini/config.yaml'],
];

/** They lead back to the checkout or to GitHub, or change what git does. */
const REVEALING_VARIABLES =
  /^(?:GIT_|GH_|GITHUB_|ACTIONS_|SSH_A|npm_package_|npm_config_local_prefix$|INIT_CWD$|OLDPWD$)/;

/** An environment in which git and gh know no user, and so no login, filter or hook. */
export function isolatedEnvironment(env: Environment, folder: string): Environment {
  // The token goes first, while its copies can still be known by its value.
  const kept = Object.entries(withoutGitHubToken(env))
    .filter(([name]) => !REVEALING_VARIABLES.test(name))
    .map(([name, value = '']) => [name, /^PATH$/i.test(name) ? absoluteOnly(value) : value]);
  return {
    ...Object.fromEntries(kept),
    GIT_CONFIG_GLOBAL: join(folder, 'gitconfig'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GH_CONFIG_DIR: join(folder, 'gh'),
  };
}

/**
 * A link such as `CLAUDE.md -> ~/.ssh/id_rsa` would put one of the user's files in the prompt.
 * One that leads nowhere goes too, since its target could appear later. It gives their paths.
 */
export async function removeOutwardLinks(
  git: Git,
  repo: string,
  links: string[],
): Promise<string[]> {
  const inside = `${await realpath(repo)}${sep}`;
  const outward: string[] = [];
  for (const path of links) {
    const target = await realpath(join(repo, path)).catch(() => '');
    if (!`${target}${sep}`.startsWith(inside)) outward.push(path);
  }
  if (outward.length === 0) return [];
  await Promise.all(outward.map((path) => rm(join(repo, path), { force: true })));
  const input = outward.join('\0');
  await git.run(['update-index', '--skip-worktree', '-z', '--stdin'], { input });
  return outward;
}

/** A folder such as `./bin` on the PATH would let old code supply `git` or `node`. */
function absoluteOnly(path: string): string {
  return path.split(delimiter).filter(isAbsolute).join(delimiter);
}
