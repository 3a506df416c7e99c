import type { Command, CommandNode, HereDoc, Redirection, Word, WordPart } from 'unbash';

/** Stands for a piece of a word that only running the command would tell. It matches no rule. */
export const UNKNOWN = '\ue000';

/** What each variable was last given. */
export type ShellVariables = Map<string, string>;

const LONGEST_VALUE = 1_000_000;

/** A word as one string, as in an assignment or between double quotes. */
export function expandText(word: Word, variables: ShellVariables): string {
  return word.parts ? joinParts(word.parts, variables) : word.value;
}

/** A command's name and arguments, as the program would get them. */
export function wordsOf({ name, args }: Command, variables: ShellVariables): string[] {
  return [name, ...args].flatMap((word) =>
    word?.type === 'Word' ? expandFields(word, variables) : [],
  );
}

/** The arguments that a word becomes: an unquoted expansion splits at spaces. */
function expandFields(word: Word, variables: ShellVariables): string[] {
  if (!word.parts) return [word.value];
  const fields: (string | undefined)[] = [undefined];
  for (const part of word.parts) {
    const text = expandPart(part, variables);
    const splits = part.type.endsWith('Expansion');
    const [first = '', ...others] = splits ? text.split(/[ \t\n]+/) : [text];
    if (first !== '' || !splits) fields.push(`${fields.pop() ?? ''}${first}`);
    for (const other of others) fields.push(other || undefined);
  }
  return fields.filter((field) => field !== undefined);
}

/** What redirections feed to standard input: a heredoc, a here-string, or an unknown file. */
export function inputOf(
  redirects: readonly Redirection[],
  variables: ShellVariables,
): string | undefined {
  const input = redirects.findLast(
    ({ operator, descriptor }) =>
      operator.startsWith('<') &&
      (!descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 0)),
  );
  if (!input) return undefined;
  if (input.type === 'Redirect') return UNKNOWN;
  if (input.type === 'HereString') return input.target && expandText(input.target, variables);
  const text = heredocText(input, variables);
  return input.operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

function heredocText({ body, delimiter }: HereDoc, variables: ShellVariables): string {
  if (body.parts) return joinParts(body.parts, variables);
  return delimiter?.quoted ? body.text : body.text.replace(/\\(?:([$`\\])|\n)/g, '$1');
}

/** What `cat <<EOF` prints. Any other command's output is unknown. */
export function outputOf(node: CommandNode | undefined, variables: ShellVariables): string {
  if (node?.type !== 'Command' || !isBareCat(node)) return UNKNOWN;
  return inputOf(node.redirects, variables) ?? UNKNOWN;
}

function isBareCat({ name, args, redirects }: Command): boolean {
  const onlyInput = redirects.every(({ operator }) => operator.startsWith('<'));
  return (
    /(^|\/)cat$/.test(name?.value ?? '') && args.every(({ text }) => text === '-') && onlyInput
  );
}

function joinParts(parts: readonly WordPart[], variables: ShellVariables): string {
  return parts.map((part) => expandPart(part, variables)).join('');
}

function expandPart(part: WordPart, variables: ShellVariables): string {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return joinParts(part.parts, variables);
    case 'SimpleExpansion':
      return variableValue(part.text.slice(1), variables);
    case 'ParameterExpansion':
      return part.operation || part.prefix || part.index
        ? UNKNOWN
        : variableValue(part.parameter, variables);
    case 'CommandExpansion': {
      const [only, another] = part.script?.commands ?? [];
      if (another || only?.command.type !== 'Command') return UNKNOWN;
      return outputOf(only.command, variables).trimEnd();
    }
    default:
      return UNKNOWN;
  }
}

function variableValue(name: string, variables: ShellVariables): string {
  const value = variables.get(name) ?? UNKNOWN;
  return value.length > LONGEST_VALUE ? UNKNOWN : value;
}
