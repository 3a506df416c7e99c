import { GRANT_VARIABLE, grantsIn, isCrossOwner, isGranted } from './grant.js';
import type { RemoteLookup } from './remotes.js';
import { commandsRun, type RunCommand } from './shell/commands-run.js';
import { ghWrite } from './writes/gh.js';
import { gitWrite } from './writes/git-push.js';
import { reviewgapWrite } from './writes/reviewgap.js';
import type { Write } from './writes/write.js';

interface Surroundings {
  /** The hook's own environment. The command's prefixes and exports grant nothing. */
  env: Readonly<Record<string, string | undefined>>;
  remote: RemoteLookup;
}

export interface Denial {
  rule: string;
  /** Read by the agent, so it says what to run instead. */
  reason: string;
}

interface Rule extends Denial {
  denies(write: Write, surroundings: Surroundings): boolean | undefined;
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
    denies: (write, surroundings) => write.repliesOrResolves && !isLifted(write, surroundings),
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
export function judgeCommand(text: string, surroundings: Surroundings): Denial | undefined {
  const { commands, unparsable } = commandsRun(text);
  const writes = commands.flatMap((command) => writeOf(command) ?? []);
  const broken = RULES.find(({ denies }) => writes.some((write) => denies(write, surroundings)));
  if (broken) return { rule: broken.rule, reason: broken.reason };
  const mayHideWrite = unparsable.some((script) => /\b(?:gh|git|reviewgap)\b/.test(script));
  return mayHideWrite ? UNPARSABLE : undefined;
}

function writeOf(command: RunCommand): Write | undefined {
  const write = PROGRAMS.get(command.program)?.(command);
  return write && { ...write, isHidden: write.isHidden || command.hidden };
}

function writesElsewhere(write: Write, { env, remote }: Surroundings): boolean {
  const pushedTo = write.remote && write.remote !== 'origin' ? remote(write.remote) : undefined;
  return [...write.targets, ...(pushedTo ? [pushedTo] : [])].some((target) => {
    const origin = remote('origin');
    return origin !== undefined && isCrossOwner(origin, target) && !isGranted(env, target);
  });
}

function isLifted({ targets, isMutation }: Write, { env, remote }: Surroundings): boolean {
  const isForeign = (repo: string): boolean => isCrossOwner(remote('origin') ?? '/', repo);
  // A mutation shows no target, so any grant under another owner may be the one meant.
  if (isMutation) return grantsIn(env).some(isForeign);
  return targets.length > 0 && targets.every((repo) => isGranted(env, repo) && isForeign(repo));
}
