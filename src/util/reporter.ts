export interface Progress {
  advance(steps?: number): void;
  /** A passing remark, such as a countdown. An empty text clears it. */
  status(text: string): void;
  finish(): void;
}

/** Where a run tells of its progress. Results never go through it. */
export interface Reporter {
  info(message: string): void;
  warn(message: string): void;
  progress(label: string, total: number): Progress;
}

export const silentReporter: Reporter = {
  info() {},
  warn() {},
  progress: () => ({ advance() {}, status() {}, finish() {} }),
};
