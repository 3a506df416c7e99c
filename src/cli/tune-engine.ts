import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Optimise a function only when it has run 15 times as long as V8 usually waits.
  '--interrupt-budget=1000000',
  // Most objects die young: collect them less often, and without threads that wait for each other.
  '--semi-space-growth-factor=16',
  '--no-parallel-scavenge',
];

/**
 * A command runs a lot of code a few hundred times each, and Node 20 spends a quarter of its CPU
 * on optimising that. Later releases have other flags. The library leaves its host's engine alone.
 */
export function tuneEngine(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString(FLAGS.join(' '));
}
