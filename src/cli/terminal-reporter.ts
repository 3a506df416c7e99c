import cliProgress, { type SingleBar } from 'cli-progress';
import { describeSeconds } from '../util/duration.js';
import type { Progress, Reporter } from '../util/reporter.js';
import { excerpt, printable } from '../util/text.js';

type Display = Omit<Reporter, 'warn'>;

const PLAIN_INTERVAL_MS = 10_000;
const STEPS_TO_ESTIMATE = 50;
const STATUS_LENGTH = 200;

/** A bar with the time left on a terminal; in CI or a pipe, a plain line now and then. */
export function terminalReporter(stream: NodeJS.WriteStream, env = process.env): Reporter {
  const isLive = stream.isTTY && !env.CI && env.TERM !== 'dumb';
  const write = (text: string): void => void stream.write(`${printable(text)}\n`);
  const { info, progress } = isLive ? liveDisplay(stream, write) : plainDisplay(write);
  return { info, warn: (message) => info(`warning: ${message}`), progress };
}

/** One bar serves all: a progress that starts within another shows only its status there. */
function liveDisplay(stream: NodeJS.WriteStream, write: Reporter['info']): Display {
  let shown: { bar: SingleBar; total: number; done: number; status: string } | undefined;
  function status(text: string): void {
    if (shown) shown.status = excerpt(text, STATUS_LENGTH);
    shown?.bar.update({ status: shown.status });
  }
  return {
    info(text) {
      shown?.bar.stop();
      write(text);
      shown?.bar.start(shown.total, shown.done, { status: shown.status });
    },
    progress(label, total) {
      if (shown) return { advance() {}, status, finish: () => status('') };
      const own = { bar: createBar(stream, label, total), total, done: 0, status: '' };
      own.bar.start(total, 0, { status: '' });
      shown = own;
      return {
        advance(steps = 1) {
          own.done += steps;
          own.bar.update(own.done);
        },
        status,
        finish() {
          own.bar.stop();
          if (shown === own) shown = undefined;
        },
      };
    },
  };
}

function plainDisplay(write: Reporter['info']): Display {
  return { info: write, progress: (label, total) => plainProgress(write, label, total) };
}

function createBar(stream: NodeJS.WriteStream, label: string, total: number): SingleBar {
  const start = Date.now();
  return new cliProgress.SingleBar(
    {
      stream,
      barsize: 20,
      clearOnComplete: true,
      // Cuts a long line to fit. The default turns off the terminal's wrapping, which Ctrl-C leaves off.
      linewrap: true,
      format(options, { value, progress }, { status }) {
        if (total === 0) return status;
        const head = status ? label : `${label} ${cliProgress.Format.BarFormat(progress, options)}`;
        return `${head} ${describeCount(value, total)}  ${status || timeLeft(start, value, total)}`;
      },
    },
    cliProgress.Presets.shades_classic,
  );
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
  if (done < Math.min(total / 10, STEPS_TO_ESTIMATE) || done >= total) return '';
  return `about ${describeSeconds((((Date.now() - start) / done) * (total - done)) / 1000)} left`;
}
