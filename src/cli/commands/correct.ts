import { type Command, Option } from 'commander';
import type { TypedCorrection } from '../../pipeline/correct/correct.js';
import { UsageError } from '../../util/errors.js';
import { safeJson } from '../../util/text.js';
import { contextFor, positiveInteger, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

interface CorrectFlags extends SharedFlags, Pick<TypedCorrection, 'category' | 'topic' | 'note'> {
  matched?: string[] | true;
  gap?: boolean;
  /** False under `--no-finding`. */
  finding: boolean;
  serious?: boolean;
  notSerious?: boolean;
  useful?: boolean;
  wrong?: boolean;
  remove?: boolean;
  uncertain?: number;
  export?: boolean;
}

const OF_PEOPLE = ['matched', 'gap', 'finding', 'serious', 'notSerious', 'category', 'topic'];
const CHANGES = [...OF_PEOPLE, 'useful', 'wrong', 'note'];

export function registerCorrect(program: Command): void {
  const options = [
    new Option('--matched [finding...]', 'a bot raised it: the URL or id of its finding'),
    new Option('--gap', 'it is a finding that no bot raised').conflicts('matched'),
    new Option('--no-finding', 'it is no finding').conflicts(['matched', 'gap']),
    new Option('--serious', 'left as it is, it would harm users or callers').conflicts('finding'),
    new Option('--not-serious', 'it would not').conflicts(['finding', 'serious']),
    new Option('--category <name>', "the gap's diagnostic category"),
    new Option('--topic <topic>', "the gap's topic: its id or its title"),
    new Option('--useful', "a bot's finding that was worth raising").conflicts(OF_PEOPLE),
    new Option('--wrong', "a bot's finding that was not").conflicts([...OF_PEOPLE, 'useful']),
    new Option('--note <text>', 'why'),
    new Option('--remove', 'take the correction back').conflicts(CHANGES),
    new Option('--uncertain [n]', 'list the n least certain judgements')
      .preset('20')
      .argParser(positiveInteger)
      .conflicts([...CHANGES, 'remove']),
    new Option('--export', 'print the corrections as cases for eval').conflicts([
      ...CHANGES,
      'remove',
      'uncertain',
    ]),
  ];
  const command = program
    .command('correct')
    .description("overrule the judge on a reviewer's comment or a bot's finding")
    .argument('[comment-url]', "the comment's link, or the id of one of its findings");
  for (const option of options) command.addOption(option);
  withShared(command, 'dir', 'offline', 'json').action(run);
}

async function run(url: string | undefined, flags: CorrectFlags): Promise<void> {
  if ((url === undefined) !== Boolean(flags.export || flags.uncertain)) {
    throw new UsageError("Give one of: a comment's URL, --uncertain or --export.", {
      hint: 'The URL comes before --matched, as in: reviewgap correct <comment-url> --matched',
    });
  }
  const [work, views, context] = await Promise.all([
    import('../../pipeline/correct/correct.js'),
    import('../views/correct.js'),
    contextFor(flags),
  ]);
  const show = <T>(result: T, view: (result: T) => string[]): void =>
    flags.json ? printJson(result) : print(view(result));

  if (url !== undefined) {
    const change = flags.remove ? undefined : changeOf(flags);
    const result = change
      ? work.correct(context, url, change)
      : work.removeCorrection(context, url);
    return show(await result, views.correctedView);
  }
  if (flags.uncertain) {
    return show(await work.uncertainJudgements(context, flags.uncertain), views.uncertainView);
  }
  const { correctionCases } = await import('../../pipeline/correct/cases.js');
  const cases = await correctionCases(context);
  if (cases.length === 0) context.reporter.warn('No correction makes a case.');
  for (const each of cases) print(safeJson(each));
}

function changeOf(flags: CorrectFlags): TypedCorrection {
  const { matched, gap, finding, useful, wrong, category, topic, note } = flags;
  const rest = { serious: flags.notSerious ? false : flags.serious, category, topic, note };
  if (useful || wrong) return { is: useful ? 'useful' : 'wrong', note };
  if (matched) return { is: 'matched', matches: matched === true ? [] : matched, ...rest };
  if (gap) return { is: 'gap', ...rest };
  return finding ? rest : { is: 'no-finding', ...rest };
}
