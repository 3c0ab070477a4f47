/** Does asynchronous steps one at a time, in the order in which they were asked for. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  /** A step that fails does not hold up the next. */
  take<T>(step: () => T | Promise<T>): Promise<T> {
    const done = this.last.then(step);
    this.last = done.catch(() => {});
    return done;
  }

  /** Resolves once the steps that have been asked for so far are done. */
  async over(): Promise<void> {
    await this.last;
  }
}
