import type { Command } from 'commander';
import { JUDGE_OPTIONS } from '../../pipeline/options.js';
import {
  contextFor,
  repeatable,
  type SharedFlags,
  withJudgeProgram,
  withShared,
} from '../options.js';
import { print, printJson } from '../output.js';

interface ProposeFlags extends SharedFlags {
  minPrs?: string;
  limit?: string;
}

interface AddFlags extends SharedFlags {
  definition: string;
  title?: string;
  example?: string[];
  keyword?: string[];
  alias?: string[];
  issue?: string[];
  rule?: string;
}

interface LinkFlags extends SharedFlags {
  fixedOn?: string;
}

const USUAL = ['dir', 'json', 'offline'] as const;
const FILTERS = ['repos', 'since', 'until', 'agents'] as const;

export function registerTaxonomy(program: Command): void {
  const taxonomy = program
    .command('taxonomy')
    .description('list, propose, add and link the topics that gaps are sorted into');

  withShared(taxonomy.command('list [topic]', { isDefault: true }), ...FILTERS, ...USUAL)
    .description("list the topics with their counts, or one topic's gaps and why each is there")
    .action(list);

  withJudgeProgram(withShared(taxonomy.command('propose'), ...FILTERS, ...JUDGE_OPTIONS, ...USUAL))
    .description('group comments that recur into candidate topics; changes nothing')
    .option('--min-prs <count>', 'the fewest PRs that a candidate spans (default: 2)')
    .option('--limit <count>', 'the most candidates to show (default: 10)')
    .action((_program, flags) => propose(flags));

  withShared(taxonomy.command('add <id>'), ...USUAL)
    .description('add a topic; it takes only gaps that had none')
    .requiredOption('--definition <text>', 'the kind of problem, in a sentence')
    .option('--title <text>', 'its name in reports (default: from the id)')
    .addOption(repeatable('--example <text>', 'a comment that belongs in it'))
    .addOption(repeatable('--keyword <phrase>', 'words that show that a comment belongs in it'))
    .addOption(repeatable('--alias <name>', 'another name for the id'))
    .addOption(repeatable('--issue <issue>', 'its tracking issue'))
    .option('--rule <text>', 'what suggest should tell a review bot')
    .action(add);

  withShared(taxonomy.command('link <topic> [issue]'), ...USUAL)
    .description("record a topic's tracking issue (a URL or owner/repo#N), or the day of its fix")
    .option('--fixed-on <date>', 'the day a fix took effect, such as 2026-03-01')
    .action(link);
}

async function list(topic: string | undefined, flags: SharedFlags): Promise<void> {
  const { listGaps, listTopics } = await import('../../pipeline/taxonomy/survey.js');
  const views = await import('../views/taxonomy.js');
  const context = await contextFor(flags);
  if (topic === undefined) show(flags, await listTopics(context, flags), views.topicListView);
  else show(flags, await listGaps(context, topic, flags), views.gapListView);
}

async function propose(flags: ProposeFlags): Promise<void> {
  const { proposeCandidates } = await import('../../pipeline/taxonomy/survey.js');
  const { proposalView } = await import('../views/taxonomy.js');
  const proposal = await proposeCandidates(await contextFor(flags), flags);
  show(flags, proposal, (result) => proposalView(result, flags.dir !== undefined));
}

async function add(id: string, flags: AddFlags): Promise<void> {
  const { addTopic } = await import('../../pipeline/taxonomy/edits.js');
  const { addedView } = await import('../views/taxonomy.js');
  const { title, definition, example, keyword, alias, issue, rule } = flags;
  const lists = { examples: example, aliases: alias, keywords: keyword, issues: issue };
  show(
    flags,
    await addTopic(await contextFor(flags), { id, title, definition, ...lists, rule }),
    addedView,
  );
}

async function link(topic: string, issue: string | undefined, flags: LinkFlags): Promise<void> {
  const { linkTopic } = await import('../../pipeline/taxonomy/edits.js');
  const { linkedView } = await import('../views/taxonomy.js');
  const { fixedOn } = flags;
  show(flags, await linkTopic(await contextFor(flags), topic, { issue, fixedOn }), linkedView);
}

function show<T>({ json }: SharedFlags, result: T, view: (result: T) => string[]): void {
  if (json) printJson(result);
  else print(view(result));
}
