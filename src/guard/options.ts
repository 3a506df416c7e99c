/** Which of a program's options take a value. All others are switches. */
export interface OptionSyntax {
  /** The letters of the short ones. */
  short?: string;
  /** The names of the long ones, separated by spaces. */
  long?: string;
  /** Letters whose value, if any, is attached, as in `xargs -i{}`. */
  attached?: string;
  /** Options end at the first operand, as for a program that runs another. */
  leading?: boolean;
}

export interface Arguments {
  /** In order, each named without its dashes. */
  options: [name: string, value: string | undefined][];
  operands: string[];
}

/** Reads arguments as getopt does: `-R x`, `-Rx`, `--repo=x`, `-uf` and `--`. */
export function readArguments(words: readonly string[], syntax: OptionSyntax): Arguments {
  const read: Arguments = { options: [], operands: [] };
  const rest = words[Symbol.iterator]();
  const next = (): string | undefined => rest.next().value;
  for (const word of rest) {
    if (word === '--') break;
    if (word.startsWith('--')) read.options.push(readLong(word.slice(2), syntax, next));
    else if (/^-./s.test(word)) read.options.push(...readShort(word.slice(1), syntax, next));
    else if (read.operands.push(word) && syntax.leading) break;
  }
  return { options: read.options, operands: [...read.operands, ...rest] };
}

export function valuesOf({ options }: Arguments, ...names: string[]): string[] {
  return options.flatMap(([name, value]) => (names.includes(name) ? (value ?? []) : []));
}

/** Whether a switch is on at the end: a later `--no-name` or `--name=false` turns it off. */
export function isOn({ options }: Arguments, ...names: string[]): boolean {
  const last = options.findLast(([name]) => names.includes(name.replace(/^no-/, '')));
  return last !== undefined && names.includes(last[0]) && last[1] !== 'false';
}

type Option = Arguments['options'][number];
type NextWord = () => string | undefined;

function readLong(text: string, { long = '' }: OptionSyntax, next: NextWord): Option {
  const equals = text.indexOf('=');
  if (equals >= 0) return [text.slice(0, equals), text.slice(equals + 1)];
  return [text, long.split(/\s+/).includes(text) ? next() : undefined];
}

function readShort(letters: string, syntax: OptionSyntax, next: NextWord): Option[] {
  const options: Option[] = [];
  for (const [index, letter] of letters.split('').entries()) {
    const value = letters.slice(index + 1).replace(/^=/, '');
    if (syntax.short?.includes(letter)) return [...options, [letter, value || next()]];
    if (syntax.attached?.includes(letter)) return [...options, [letter, value]];
    options.push([letter, undefined]);
  }
  return options;
}
