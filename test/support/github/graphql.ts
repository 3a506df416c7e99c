import { schema as published } from '@octokit/graphql-schema';
import { buildClientSchema, GraphQLInt, graphql } from 'graphql';
import { root } from './objects.js';

const schema = buildClientSchema(published.json, { assumeValid: true });
// GitHub sends ids above 2^31 as `Int`, which graphql-js would refuse.
GraphQLInt.serialize = Number;

/** The schema of an older server, which lacks a field. Give it to `startGitHub` as `schema`. */
export function schemaWithout(type, field) {
  const older = buildClientSchema(published.json, { assumeValid: true });
  delete older.getType(type).getFields()[field];
  return older;
}

/** Validates a query against GitHub's published schema, then runs it. */
export async function answerGraphql(github, request) {
  const { data, errors } = await graphql({
    schema: github.schema ?? schema,
    source: request.body.query,
    variableValues: request.body.variables,
    rootValue: root(github),
    fieldResolver(source, args, _context, { parentType, fieldName }) {
      const added = github.resolvers[parentType.name]?.[fieldName];
      if (added) return added(source, args, github);
      if (!(fieldName in source))
        throw new Error(`The test server lacks ${parentType}.${fieldName}.`);
      return typeof source[fieldName] === 'function' ? source[fieldName](args) : source[fieldName];
    },
  });
  const typed = errors?.map(({ message, path, originalError }) => ({
    type: originalError?.type,
    message,
    path,
  }));
  return { body: { data, errors: typed } };
}
