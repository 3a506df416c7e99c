import MarkdownIt from 'markdown-it';
import { createProgram } from '../../src/cli/program.js';
import { commandsRun } from '../../src/guard/shell/commands-run.js';

/** The shell text of a Markdown page that runs reviewgap: whole blocks, and spans that start with it. */
export function snippetsIn(markdown) {
  const tokens = new MarkdownIt().parse(markdown, {}).flatMap((token) => token.children ?? token);
  const blocks = tokens.filter(({ type, info }) => type === 'fence' && /^(sh|bash)$/.test(info));
  const spans = tokens.filter(
    ({ type, content }) => type === 'code_inline' && /^reviewgap \w/.test(content),
  );
  const placeholder = /<([a-z][\w -]*)>/gi;
  const snippet =
    (isWhole) =>
    ({ content }) => ({ text: content.replace(placeholder, 'PLACEHOLDER'), isWhole });
  return [...blocks.map(snippet(true)), ...spans.map(snippet(false))];
}

/** What the real parser says is wrong with each reviewgap command in a snippet. Nothing is run. */
export function usageProblems({ text, isWhole }) {
  const commands = commandsRun(text).commands.filter(({ program }) => program === 'reviewgap');
  return commands.flatMap(({ args }) => {
    const program = createProgram();
    for (const command of allCommands(program)) {
      command.configureOutput({ writeErr() {}, writeOut() {} });
      if (command.commands.length === 0) command.action(() => {});
      // A mention in a sentence may leave out what a real call needs.
      if (!isWhole) relax(command);
    }
    try {
      program.parse(args, { from: 'user' });
      return [];
    } catch (error) {
      const isShort = /missing|help/i.test(error.code) && !isWhole;
      return error.exitCode === 0 || isShort
        ? []
        : [`reviewgap ${args.join(' ')}: ${error.message}`];
    }
  });
}

export function allCommands(command = createProgram()) {
  return [command, ...command.commands.flatMap((each) => allCommands(each))];
}

function relax(command) {
  for (const option of command.options) option.makeOptionMandatory(false);
}
