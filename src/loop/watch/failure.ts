/**
 * The end of a trigger: it gets one reply and no retry. The message is posted, so it is always our
 * own fixed wording. Logs go in `detail`, which only the person who runs the watcher sees.
 */
export class TriggerFailure extends Error {
  override readonly name = 'TriggerFailure';
  readonly detail: string | undefined;

  constructor(message: string, detail?: string) {
    super(message);
    this.detail = detail;
  }
}
