import { createProgram } from './program.js';

/** `reviewgap --help`, built as one file so that it starts without the ES module loader. */
export function printHelp(): void {
  createProgram().outputHelp();
}
