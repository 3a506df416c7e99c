interface Mutation {
  /** The fields that are given arguments. */
  calls: string[];
  /** Each string, with the name of the argument or variable that it is given to. */
  strings: [name: string, value: string][];
}

const TOKEN = /#.*|"""(?:\\"""|[\s\S])*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|\w+|[{}():=]/g;

/**
 * Skims a GraphQL document, and gives nothing unless the operation to run is a mutation. A full
 * parser would refuse a document with an unknown piece in it, and would take too long to load.
 */
export function readMutation(query: string, operationName?: string): Mutation | undefined {
  const tokens = (query.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));
  const mutation: Mutation = { calls: [], strings: [] };
  const definitions: { kind: string; name: string | undefined }[] = [];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const [previous = '}', next] = [tokens[index - 1], tokens[index + 1]];
    if (depth === 0 && previous === '}') definitions.push({ kind: token, name: next });
    if (depth > 0 && next === '(') mutation.calls.push(token);
    if (token.startsWith('"')) mutation.strings.push(stringAt(tokens, index));
    depth += Number(token === '{' || token === '(') - Number(token === '}' || token === ')');
  }
  const named = definitions.filter(({ name }) => name === operationName);
  const mayRun = named.length > 0 ? named : definitions;
  return mayRun.some(({ kind }) => kind === 'mutation') ? mutation : undefined;
}

/** From `name: "value"`, or from a default, `$name: Type = "value"`. */
function stringAt(tokens: string[], index: number): [name: string, value: string] {
  const colon = index - (tokens[index - 1] === '=' ? 3 : 1);
  const name = tokens[colon] === ':' ? tokens[colon - 1] : undefined;
  return [name ?? '', tokens[index]?.replace(/^"(?:"")?|"(?:"")?$/g, '') ?? ''];
}
