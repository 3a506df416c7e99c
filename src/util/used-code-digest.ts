import { digest } from './digest.js';
import { codeLines, sourceFiles } from './source-digest.js';

/** A line that opens a declaration at the top level of a module. */
const DECLARATION = /^(?=(?:export|import|const|let|function|async|class|interface|type) )/m;
const VALUE_NAME = /^(?:export )?(?:async )?(?:const|let|function\*?|class) ([\w$]+)/;
const NO_VALUE = /^(?:import |export [{*]|(?:export )?(?:type|interface) )/;

interface Declaration {
  path: string;
  /** None for a file of data, and for code that runs when its module loads. Those always count. */
  name: string | undefined;
  isExported: boolean;
  code: string;
}

/**
 * A digest of the named declarations of some modules, and of all that those use. So a new helper or
 * type in a shared file changes nothing. A file of data, such as weights, counts whole.
 */
export function usedCodeDigest(paths: string[], names: string[]): string {
  const all = [...sourceFiles(paths)].flatMap(([path, source]) => declarationsOf(path, source));
  const used = new Set(all.filter(({ name }) => name === undefined || names.includes(name)));
  for (const { path, code } of used) {
    const named = new Set<string | undefined>(path.endsWith('.ts') ? code.match(/[\w$]+/g) : []);
    for (const each of all) {
      if (named.has(each.name) && (each.isExported || each.path === path)) used.add(each);
    }
  }
  return digest([...used].map(({ code }) => code).sort());
}

function declarationsOf(path: string, source: string): Declaration[] {
  const texts = path.endsWith('.ts') ? source.split(DECLARATION) : [source];
  return texts
    .filter((text) => !NO_VALUE.test(text))
    .map((text) => ({
      path,
      name: VALUE_NAME.exec(text)?.[1],
      isExported: text.startsWith('export '),
      code: codeLines(text).join('\n'),
    }))
    .filter(({ code }) => code !== '');
}
