import type { Environment } from '../workspace/context.js';
import { GRANT_VARIABLE, grantsIn, isCrossOwner, isGranted } from './grant.js';
import type { RemoteLookup } from './remotes.js';
import { commandsRun, type RunCommand } from './shell/commands-run.js';
import { isWithin } from './shell/folders.js';
import { powerShellAsBash } from './shell/powershell.js';
import { ghWrite } from './writes/gh.js';
import { gitWrite, type NewRemote, remoteSetBy } from './writes/git.js';
import { reviewgapWrite } from './writes/reviewgap.js';
import type { Write } from './writes/write.js';

interface GuardContext {
  /** The hook's own environment. The command's prefixes and exports grant nothing. */
  env: Environment;
  /** The absolute path of the agent's checkout. Its `origin` is ours. Default: this folder. */
  cwd?: string;
  remote: RemoteLookup;
}

export type Language = 'bash' | 'powershell';

export interface Denial {
  rule: string;
  /** Read by the agent, so it says what to run instead. */
  reason: string;
}

interface Rule extends Denial {
  denies(write: Write, context: GuardContext): boolean | undefined;
}

const PROGRAMS = new Map([
  ['git', gitWrite],
  ['gh', ghWrite],
  ['reviewgap', reviewgapWrite],
]);

/** In order: a denial names the first that fits. */
const RULES: Rule[] = [
  {
    rule: 'split-reply',
    reason:
      'Replying and resolving apart leaves threads half done. Run `reviewgap reply <comment URL> --verdict <verdict> --body-file <file>`, which does both and is safe to repeat.',
    denies: (write, context) => write.repliesOrResolves && !isLifted(write, context),
  },
  {
    rule: 'literal-node-id',
    reason:
      "A mistyped node id writes to a stranger's repository. Look the id up into a variable, as in `ID=$(gh pr view --json id -q .id)`, and pass that.",
    denies: (write) => write.hasLiteralNodeId,
  },
  {
    rule: 'cross-owner',
    reason: `This writes to a repository whose owner is not that of origin. Ask the user to list it in ${GRANT_VARIABLE} before they start the agent; setting that in the command grants nothing.`,
    denies: writesElsewhere,
  },
  {
    rule: 'hidden-result',
    reason:
      'A failed write would look like a success. Run it bare, without /dev/null, --silent or `|| true`, and read the result.',
    denies: (write) => write.isHidden,
  },
  {
    rule: 'force',
    reason:
      "This can overwrite others' commits or bypass the branch's rules. Push a new commit instead, and let the checks and reviews pass.",
    denies: (write) => write.forces,
  },
];

const UNPARSABLE: Denial = {
  rule: 'unparsable',
  reason: 'A syntax error may hide a write to GitHub. Fix the syntax and run it again.',
};

/** Why a shell command may not run, or nothing if it may. */
export function judgeCommand(
  text: string,
  context: GuardContext,
  language: Language = 'bash',
): Denial | undefined {
  const { cwd = process.cwd(), remote } = context;
  const script = language === 'bash' ? text : powerShellAsBash(text);
  const { commands, unparsable } = commandsRun(script, cwd);
  const writes = writesOf(commands, cwd, remote);
  const broken = RULES.find(({ denies }) => writes.some((write) => denies(write, context)));
  if (broken) return { rule: broken.rule, reason: broken.reason };
  // Valid PowerShell may be invalid Bash, so there a syntax error says nothing.
  const mayHideWrite =
    language === 'bash' && unparsable.some((part) => /\b(?:gh|git|reviewgap)\b/.test(part));
  return mayHideWrite ? UNPARSABLE : undefined;
}

/** Each write's targets include the repository behind its remote, unless that is our own origin. */
function writesOf(commands: RunCommand[], cwd: string, remote: RemoteLookup): Write[] {
  const made: NewRemote[] = [];
  function behindRemote(name: string | undefined, folder: string): string[] {
    const fresh = made.findLast((one) => one.name === name && isWithin(folder, one.folder));
    if (fresh) return [fresh.repo];
    if (name === undefined || (name === 'origin' && folder === cwd)) return [];
    return [remote(name, folder) ?? []].flat();
  }
  return commands.flatMap((command) => {
    made.push(...remoteSetBy(command));
    const write = PROGRAMS.get(command.program)?.(command);
    if (!write) return [];
    const targets = [
      ...write.targets,
      ...behindRemote(write.remote, write.folder ?? command.folder),
    ];
    return { ...write, targets, isHidden: write.isHidden || command.hidden };
  });
}

function writesElsewhere({ targets }: Write, { env, remote }: GuardContext): boolean {
  return targets.some((target) => {
    const origin = remote('origin');
    return origin !== undefined && isCrossOwner(origin, target) && !isGranted(env, target);
  });
}

function isLifted({ targets, isMutation }: Write, { env, remote }: GuardContext): boolean {
  const isForeign = (repo: string): boolean => isCrossOwner(remote('origin') ?? '/', repo);
  // A mutation shows no target, so any grant under another owner may be the one meant.
  if (isMutation) return grantsIn(env).some(isForeign);
  return targets.length > 0 && targets.every((repo) => isGranted(env, repo) && isForeign(repo));
}
