import type { Reporter } from '../util/reporter.js';
import { printable } from '../util/text.js';

export function terminalReporter(stream: NodeJS.WriteStream): Reporter {
  const line = (text: string): void => void stream.write(`${printable(text)}\n`);
  return {
    info: line,
    warn: (message) => line(`warning: ${message}`),
    progress: () => ({ advance() {}, status: line, finish() {} }),
  };
}
