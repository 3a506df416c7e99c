export interface Operation {
  isMutation: boolean;
  /** The fields that are given arguments. */
  calls: string[];
  /** Each string, with the name of the argument that it is given to. */
  strings: [name: string, value: string][];
}

const TOKEN = /#.*|"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|\w+|[{}():]/g;

/**
 * Skims a GraphQL document. A full parser would refuse one with an unknown piece in it,
 * and would take longer to load than the guard may take to run.
 */
export function readOperation(query: string): Operation {
  const tokens = (query.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));
  const operation: Operation = { isMutation: false, calls: [], strings: [] };
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1];
    const startsDefinition = depth === 0 && (previous === undefined || previous === '}');
    if (startsDefinition && token === 'mutation') operation.isMutation = true;
    if (depth > 0 && tokens[index + 1] === '(') operation.calls.push(token);
    if (token.startsWith('"')) operation.strings.push(stringAt(tokens, index));
    depth += Number(token === '{' || token === '(') - Number(token === '}' || token === ')');
  }
  return operation;
}

function stringAt(tokens: string[], index: number): [name: string, value: string] {
  const name = tokens[index - 1] === ':' ? tokens[index - 2] : undefined;
  return [name ?? '', tokens[index]?.replace(/^"(?:"")?|"(?:"")?$/g, '') ?? ''];
}
