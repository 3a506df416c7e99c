import type { Assignment, Command } from 'unbash';
import { expandText, UNKNOWN, type Variables } from './expand.js';

const FORGETTING = ['read', 'unset', 'mapfile', 'readarray'];

/** The `NAME=value` words before a command's name. Each may use those before it. */
export function prefixesOf({ prefix }: Command, variables: Variables): Variables {
  const assignments = prefix.filter((word) => word.type === 'Assignment');
  if (assignments.length === 0) return new Map();
  const visible = new Map(variables);
  for (const assignment of assignments) assign(assignment, visible);
  return new Map(assignments.map(({ name }) => [name, visible.get(name) ?? UNKNOWN]));
}

/** Records what a command does to the shell's own variables. */
export function applyAssignments(command: Command, variables: Variables): void {
  const words = command.name ? command.args : command.prefix;
  for (const word of words) {
    if (word.type === 'Assignment') assign(word, variables);
    else if (word.type === 'Word' && FORGETTING.includes(command.name?.value ?? '')) {
      variables.delete(word.value);
    }
  }
}

function assign({ name, value, append, index }: Assignment, variables: Variables): void {
  const before = append ? (variables.get(name) ?? UNKNOWN) : '';
  const isPlain = value.type === 'Word' && !index;
  variables.set(name, isPlain ? before + expandText(value, variables) : UNKNOWN);
}
