import type { OptionSyntax } from '../options.js';

// The commands of gh 2.102 that change something on GitHub, from `gh help reference`.

interface CommandGroup {
  /** With their aliases, such as `new` for `create`. */
  verbs: string;
  /** The short options that take a value. */
  short: string;
  /** What its commands write to if no `--repo` is given. Default: the checkout's repository. */
  writesTo?: 'account';
}

const ITEM_VERBS = `create new comment edit review merge close reopen ready update-branch revert
  develop delete transfer lock unlock pin unpin`;
const RESOURCE_VERBS = 'create new edit delete remove set upload rename archive';
const PROJECT_VERBS = `create edit close copy delete link unlink mark-template field-create
  field-delete item-add item-archive item-create item-delete item-edit`;

const GROUPS = new Map<string, CommandGroup>(
  Object.entries({
    'agent-task': { verbs: 'create', short: 'abF' },
    cache: { verbs: 'delete', short: 'r' },
    codespace: { verbs: 'create delete edit rebuild stop', short: 'bcdlmou', writesTo: 'account' },
    discussion: { verbs: 'create comment edit', short: 'bcFlt' },
    gist: { verbs: RESOURCE_VERBS, short: 'adfr', writesTo: 'account' },
    'gpg-key': { verbs: 'add delete', short: 't', writesTo: 'account' },
    issue: { verbs: ITEM_VERBS, short: 'abcFlmprTt' },
    label: { verbs: `${RESOURCE_VERBS} clone`, short: 'cdn' },
    pr: { verbs: ITEM_VERBS, short: 'aBbcFHlmprTt' },
    project: { verbs: PROJECT_VERBS, short: 'dqTt', writesTo: 'account' },
    release: { verbs: `${RESOURCE_VERBS} delete-asset`, short: 'Fnt' },
    repo: { verbs: `${RESOURCE_VERBS} unarchive sync fork`, short: 'bdghlprst' },
    'repo autolink': { verbs: 'create new delete', short: '' },
    'repo deploy-key': { verbs: 'add delete', short: 't' },
    run: { verbs: 'rerun cancel delete', short: 'j' },
    secret: { verbs: RESOURCE_VERBS, short: 'abeforv' },
    skill: { verbs: 'publish', short: '' },
    'ssh-key': { verbs: 'add delete', short: 't', writesTo: 'account' },
    variable: { verbs: RESOURCE_VERBS, short: 'beforv' },
    workflow: { verbs: 'run enable disable', short: 'fFr' },
  } satisfies Record<string, CommandGroup>),
);

const GROUP_ALIASES = new Map([
  ['agent', 'agent-task'],
  ['agents', 'agent-task'],
  ['agent-tasks', 'agent-task'],
  ['cs', 'codespace'],
  ['skills', 'skill'],
]);

// These give the group's letters other meanings: `-m` is `--merge`, `-a` is `--approve`.
const OWN_SHORT = new Map([
  ['pr merge', 'AbFt'],
  ['pr review', 'bF'],
  ['issue develop', 'bn'],
]);

const VALUED =
  `repo title body body-file assignee base head label milestone project recover reviewer
  template type add-assignee add-label add-project add-reviewer remove-assignee remove-label
  remove-project remove-reviewer author-email match-head-commit subject reason duplicate-of notes
  notes-file notes-start-tag discussion-category tag target description gitignore homepage license
  remote source team add-topic remove-topic default-branch visibility color name app env env-file
  org repos desc filename add remove field raw-field ref job comment parent blocked-by blocking
  add-sub-issue remove-sub-issue add-blocked-by remove-blocked-by add-blocking remove-blocking
  squash-merge-commit-message attach branch branch-repo worktree category custom-agent from-file
  owner url readme text value`.split(/\s+/);

// Here a name that elsewhere takes a value is a switch.
const OWN_SWITCH = new Map([
  ['pr review', 'comment'],
  ['repo edit', 'template'],
  ['repo fork', 'remote'],
]);

export interface GhCommand {
  /** Such as `pr` or `repo autolink`. */
  group: string;
  verb: string;
  syntax: OptionSyntax;
  writesToAccount: boolean;
}

/** The writing command that `names` begins with, if it is one. */
export function writingCommand([first = '', second = '', third = '']: string[]):
  | GhCommand
  | undefined {
  const [group, verb] = GROUPS.has(`${first} ${second}`)
    ? [`${first} ${second}`, third]
    : [GROUP_ALIASES.get(first) ?? first, second];
  const known = GROUPS.get(group);
  if (!known?.verbs.split(/\s+/).includes(verb)) return undefined;
  const name = `${group} ${verb}`;
  const syntax = {
    short: `R${OWN_SHORT.get(name) ?? known.short}`,
    long: VALUED.filter((option) => option !== OWN_SWITCH.get(name)).join(' '),
  };
  const makesRepo = group === 'repo' && ['create', 'new', 'fork'].includes(verb);
  return { group, verb, syntax, writesToAccount: makesRepo || known.writesTo === 'account' };
}
