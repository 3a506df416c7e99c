import { isOn, readArguments, valuesOf } from '../options.js';
import type { RunCommand } from '../shell/commands-run.js';
import { itemTarget, matchedTarget, repoTarget } from './targets.js';
import type { Write } from './write.js';

const SYNTAX = { long: 'verdict body body-file match quote commit head repo dir api-url' };

export function reviewgapWrite({ args }: RunCommand): Write | undefined {
  const read = readArguments(args, SYNTAX);
  const [command, pull = ''] = read.operands;
  if (command !== 'reply' || isOn(read, 'help', 'h') || isOn(read, 'dry-run')) return undefined;
  const targets = [
    ...itemTarget(pull),
    ...matchedTarget(/^([^/]+)\/([^/#]+)#/, pull),
    ...valuesOf(read, 'repo').flatMap(repoTarget),
  ];
  return { targets, remote: targets.length === 0 ? 'origin' : undefined };
}
