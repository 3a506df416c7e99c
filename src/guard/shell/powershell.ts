// There is no PowerShell parser that loads quickly enough. But a call of `git` or `gh` is written
// much as in Bash, so PowerShell's own marks are respelled and the Bash parser does the rest.

type Respelling = [piece: RegExp, inBash: string | ((text: string) => string)];

/** At each place in the text, the first that fits applies. */
const RESPELLINGS: Respelling[] = [
  [/<#[\s\S]*?#>|(?<!\S)#.*/, ''],
  [/@'\r?\n[\s\S]*?\n'@|@"\r?\n[\s\S]*?\n"@/, (text) => singleQuoted(text.slice(2, -2).trim())],
  [/'(?:[^']|'')*'/, (text) => singleQuoted(text.slice(1, -1).replaceAll("''", "'"))],
  [/"(?:[^"`]|`[\s\S]|"")*"/, (text) => `"${withBashEscapes(text.slice(1, -1))}"`],
  [/`\r?\n/, ' '],
  [/`./, (text) => `\\${text[1]}`],
  [/\r/, ''],
  [/\\/, '/'],
  [/\|\s*Out-Null\b/, ' >/dev/null'],
  [/\*?>\s*\$null\b/, '>/dev/null'],
  [/\$env:\w+\s*=\s*/, (text) => `export ${text.slice('$env:'.length).replace(/\s/g, '')}`],
  [/\$\w+\s*=\s*(?=['"]|@['"])/, (text) => text.slice(1).replace(/\s/g, '')],
  // What is assigned may be a command, as in `$result = git push`. So is what follows a lone `&`.
  [/\$\w+\s*=|(?<![&>])&(?![&>])/, '\n'],
  [/\$\{\w+\}/, (text) => text],
  [/\$env:/, '$'],
  // A block or a bracket holds commands, as a substitution does: `if ($ok) { git push }`.
  [/(?<![\w-])(?:if|elseif|else|while|until|foreach|for|do|try|catch|finally)(?=\s*[({])/, ': '],
  [/(?<!\S)function(?=\s)/, ':'],
  [/[$@]?[({]/, '$( '],
  [/\}/, ' )'],
  [/(?<![\w-])(?:Set-Location|chdir|sl)(?:\s+-(?:Literal)?Path)?(?=\s)/, 'cd'],
  [/(?<![\w-])Push-Location(?:\s+-(?:Literal)?Path)?/, 'pushd'],
  [/(?<![\w-])Pop-Location/, 'popd'],
  [/(?<![\w-])(?:Invoke-Expression|iex)(?=\s)/, 'eval'],
];

/** The Bash that runs the same programs with the same arguments, as nearly as can be told. */
export function powerShellAsBash(script: string): string {
  const anyPiece = new RegExp(RESPELLINGS.map(([piece]) => `(${piece.source})`).join('|'), 'gi');
  return script.replace(anyPiece, (text, ...groups) => {
    const [, inBash = text] = RESPELLINGS[groups.findIndex((group) => group !== undefined)] ?? [];
    return typeof inBash === 'string' ? inBash : inBash(text);
  });
}

function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function withBashEscapes(text: string): string {
  return text.replaceAll('\\', '/').replace(/`([\s\S])|"(")/g, '\\$1$2');
}
