import { type Arguments, isOn, readArguments, valuesOf } from '../options.js';
import type { RunCommand } from '../shell/commands-run.js';
import { readMutation } from './graphql.js';
import { matchedTarget } from './targets.js';
import type { Write } from './write.js';

const SYNTAX = {
  short: 'XfFHqtp',
  long: 'method raw-field field header jq template preview input hostname cache',
};
const FIELD_OPTIONS = ['f', 'F', 'raw-field', 'field'];
const WRITING_METHODS = ['POST', 'PUT', 'PATCH', 'DELETE'];
const THREAD_MUTATIONS = ['resolveReviewThread', 'addPullRequestReviewThreadReply'];
const NODE_ID = /^(?:[A-Z]{1,6}_[kl][\w-]{7,}|MD[A-Za-z0-9+/]{12,}={0,2})$/;
const PROSE_FIELD = /(?:^|\[)(?:body|title)\]?$/;

type Field = [name: string, value: string];

export function apiWrite({ args, stdin }: RunCommand): Write | undefined {
  const read = readArguments(args, SYNTAX);
  if (isOn(read, 'help', 'h') || isOn(read, 'dry-run')) return undefined;
  const endpoint = (read.operands[1] ?? '')
    .replace(/^https?:\/\/[^/]+(?:\/api(?:\/v3)?(?=\/))?/i, '')
    .replace(/^\/|\/?(?:\?.*)?$/gs, '');
  const fields = fieldsOf(read, stdin);
  const write = endpoint === 'graphql' ? mutationWrite(fields) : restWrite(endpoint, read, fields);
  return write && { ...write, isHidden: isOn(read, 'silent') };
}

function fieldsOf({ options }: Arguments, stdin: string): Field[] {
  return options.flatMap(([option, text = '']): Field[] => {
    if (!FIELD_OPTIONS.includes(option)) return [];
    const [, name = '', value = ''] = /^([^=]*)=?(.*)$/s.exec(text) ?? [];
    const readsInput = value === '@-' && (option === 'F' || option === 'field');
    return [[name, readsInput ? stdin.trim() : value]];
  });
}

function restWrite(endpoint: string, read: Arguments, fields: Field[]): Write | undefined {
  const hasBody = fields.length > 0 || valuesOf(read, 'input').length > 0;
  const method = valuesOf(read, 'X', 'method').at(-1)?.toUpperCase() ?? (hasBody ? 'POST' : 'GET');
  if (!WRITING_METHODS.includes(method)) return undefined;

  const isReply =
    /\/pulls\/[^/]+\/comments\/[^/]+\/replies$/.test(endpoint) ||
    (/\/pulls\/[^/]+\/comments$/.test(endpoint) && fields.some(([name]) => name === 'in_reply_to'));
  return {
    targets: matchedTarget(/^repos\/([^/]+)\/([^/]+)/, endpoint),
    remote: /^repos\/(?:\{owner\}|:owner)\//.test(endpoint) ? 'origin' : undefined,
    repliesOrResolves: method === 'POST' && isReply,
  };
}

function mutationWrite(fields: Field[]): Write | undefined {
  const given = new Map(fields);
  const mutation = readMutation(given.get('query') ?? '', given.get('operationName'));
  if (!mutation) return undefined;
  return {
    targets: [],
    isMutation: true,
    repliesOrResolves: mutation.calls.some((name) => THREAD_MUTATIONS.includes(name)),
    hasLiteralNodeId: [...fields, ...mutation.strings].some(
      ([name, value]) => NODE_ID.test(value) && !PROSE_FIELD.test(name),
    ),
  };
}
