import { type Arguments, isOn, readArguments, valuesOf } from '../options.js';
import type { RunCommand } from '../shell/commands-run.js';
import { apiWrite } from './gh-api.js';
import { itemTarget, repoTarget } from './targets.js';
import type { Write } from './write.js';

const ITEM_VERBS =
  'create comment edit review merge close reopen ready update-branch delete transfer lock unlock pin unpin';
const RESOURCE_VERBS = 'create edit delete set upload rename archive';

/** For each group: the verbs that write, and the short options that take a value. */
const GROUPS = new Map([
  ['pr', { verbs: ITEM_VERBS, short: 'aBbcFHlmprTt' }],
  ['issue', { verbs: ITEM_VERBS, short: 'abcFlmprTt' }],
  ['release', { verbs: RESOURCE_VERBS, short: 'Fnt' }],
  ['repo', { verbs: RESOURCE_VERBS, short: 'dghlprst' }],
  ['label', { verbs: RESOURCE_VERBS, short: 'cdn' }],
  ['secret', { verbs: RESOURCE_VERBS, short: 'abefor' }],
  ['variable', { verbs: RESOURCE_VERBS, short: 'beforv' }],
  ['gist', { verbs: RESOURCE_VERBS, short: 'adfr' }],
  ['workflow', { verbs: 'run enable disable', short: 'fFr' }],
  ['run', { verbs: 'rerun cancel delete', short: 'j' }],
]);

// These two give the group's letters other meanings: `-m` is `--merge`, `-a` is `--approve`.
const OWN_SHORT = new Map([
  ['pr merge', 'AbFt'],
  ['pr review', 'bF'],
]);

const VALUED =
  `repo title body body-file assignee base head label milestone project recover reviewer
  template type add-assignee add-label add-project add-reviewer remove-assignee remove-label
  remove-project remove-reviewer author-email match-head-commit subject reason duplicate-of notes
  notes-file notes-start-tag discussion-category tag target description gitignore homepage license
  remote source team add-topic remove-topic default-branch visibility color name app env env-file
  org repos desc filename add remove field raw-field ref job comment parent blocked-by blocking
  add-sub-issue remove-sub-issue add-blocked-by remove-blocked-by add-blocking remove-blocking
  squash-merge-commit-message`.split(/\s+/);

// Here a name that elsewhere takes a value is a switch.
const OWN_SWITCH = new Map([
  ['pr review', 'comment'],
  ['repo edit', 'template'],
]);

export function ghWrite(command: RunCommand): Write | undefined {
  const [group = '', verb = ''] = commandNames(command.args);
  const write = group === 'api' ? apiWrite(command) : verbWrite(group, verb, command.args);
  const byPrefix = repoTarget(command.env.get('GH_REPO') ?? '');
  return write && { ...write, targets: [...write.targets, ...byPrefix] };
}

/** Until it has found the subcommand, gh takes the word after any lone option for its value. */
function commandNames(args: string[]): string[] {
  return args.filter(
    (word, index) => !word.startsWith('-') && !/^(?:-\w|--[\w-]+)$/.test(args[index - 1] ?? ''),
  );
}

function verbWrite(group: string, verb: string, args: string[]): Write | undefined {
  const known = GROUPS.get(group);
  if (!known?.verbs.split(' ').includes(verb)) return undefined;
  const name = `${group} ${verb}`;
  const read = readArguments(args, {
    short: `R${OWN_SHORT.get(name) ?? known.short}`,
    long: VALUED.filter((option) => option !== OWN_SWITCH.get(name)).join(' '),
  });
  // With a value, `-h` is a repository's home page.
  const asksHelp = isOn(read, 'help') || (isOn(read, 'h') && valuesOf(read, 'h').length === 0);
  if (asksHelp || isOn(read, 'dry-run')) return undefined;
  return { targets: targetsOf(group, read), forces: name === 'pr merge' && isOn(read, 'admin') };
}

function targetsOf(group: string, read: Arguments): string[] {
  const named = valuesOf(read, 'R', 'repo').slice(-1).flatMap(repoTarget);
  const operands = read.operands.slice(2);
  if (group === 'repo') return [...named, ...repoTarget(operands[0] ?? '')];
  return group === 'pr' || group === 'issue' ? [...named, ...operands.flatMap(itemTarget)] : named;
}
