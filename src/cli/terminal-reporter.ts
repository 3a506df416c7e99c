import cliProgress, { type SingleBar } from 'cli-progress';
import { describeSeconds } from '../util/duration.js';
import type { Progress, Reporter } from '../util/reporter.js';
import { excerpt, printable } from '../util/text.js';

const CLEAR_LINE = '\r\u001b[K';
const PLAIN_INTERVAL_MS = 10_000;
const STATUS_LENGTH = 200;

/** A bar with the time left on a terminal; in CI or a pipe, a plain line now and then. */
export function terminalReporter(stream: NodeJS.WriteStream, env = process.env): Reporter {
  const isLive = stream.isTTY && !env.CI && env.TERM !== 'dumb';
  const line = (text: string): void =>
    void stream.write(`${isLive ? CLEAR_LINE : ''}${printable(text)}\n`);
  return {
    info: line,
    warn: (message) => line(`warning: ${message}`),
    progress: isLive ? liveProgress(stream) : (label, total) => plainProgress(line, label, total),
  };
}

/** One line serves all: a progress that starts within another shows only its status there. */
function liveProgress(stream: NodeJS.WriteStream): Reporter['progress'] {
  let shown: SingleBar | undefined;
  return (label, total) => {
    const owned = shown ? undefined : startBar(stream, label, total);
    shown ??= owned;
    const status = (text: string): void => shown?.update({ status: excerpt(text, STATUS_LENGTH) });
    return {
      advance: (steps = 1) => owned?.increment(steps),
      status,
      finish() {
        status('');
        owned?.stop();
        if (owned === shown) shown = undefined;
      },
    };
  };
}

function startBar(stream: NodeJS.WriteStream, label: string, total: number): SingleBar {
  const start = Date.now();
  const bar = new cliProgress.SingleBar(
    {
      stream,
      barsize: 20,
      clearOnComplete: true,
      forceRedraw: true,
      // Cuts the line to fit. The other way turns wrapping off, and Ctrl-C would leave it so.
      linewrap: true,
      format(options, { value, progress }, { status }) {
        if (total === 0) return status;
        const head = status ? label : `${label} ${cliProgress.Format.BarFormat(progress, options)}`;
        return `${head} ${describeCount(value, total)}  ${status || timeLeft(start, value, total)}`;
      },
    },
    cliProgress.Presets.shades_classic,
  );
  bar.start(total, 0, { status: '' });
  return bar;
}

function plainProgress(line: (text: string) => void, label: string, total: number): Progress {
  const start = Date.now();
  const printedAt = { count: start, status: total === 0 ? 0 : start };
  let done = 0;
  function printIfDue(kind: keyof typeof printedAt, text: () => string): void {
    if (Date.now() - printedAt[kind] < PLAIN_INTERVAL_MS) return;
    printedAt[kind] = Date.now();
    line(text().trimEnd());
  }
  return {
    advance(steps = 1) {
      done += steps;
      printIfDue(
        'count',
        () => `${label}: ${describeCount(done, total)}  ${timeLeft(start, done, total)}`,
      );
    },
    status(text) {
      if (text) printIfDue('status', () => text);
    },
    finish() {},
  };
}

function describeCount(done: number, total: number): string {
  return `${done.toLocaleString('en-US')} of ${total.toLocaleString('en-US')}`;
}

/** From the pace of the whole run, since work that comes in batches has no steady recent pace. */
function timeLeft(start: number, done: number, total: number): string {
  if (done === 0 || done >= total) return '';
  return `about ${describeSeconds((((Date.now() - start) / done) * (total - done)) / 1000)} left`;
}
