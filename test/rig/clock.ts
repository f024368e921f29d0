interface Timer {
  at: number;
  every?: number;
  run(): void;
}

const settleMicrotasks = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Time that passes only when a test lets it, so that a ten-second silence takes no time and always falls the same. */
export class Clock {
  now = Date.UTC(2030, 0, 1);
  readonly #timers = new Set<Timer>();

  /** The timer globals for one tab. They stop when `alive` turns false, as a closed tab's do. */
  globals(alive: () => boolean) {
    const add = (run: () => void, ms = 0, every?: number): Timer => {
      const timer: Timer = { at: this.now + ms, every, run: () => (alive() ? run() : this.#timers.delete(timer)) };
      this.#timers.add(timer);
      return timer;
    };
    const clear = (timer: Timer): boolean => this.#timers.delete(timer);
    return {
      setTimeout: (run: () => void, ms?: number) => add(run, ms),
      setInterval: (run: () => void, ms: number) => add(run, ms, ms),
      clearTimeout: clear,
      clearInterval: clear,
      Date: Object.assign(class extends Date {}, { now: () => this.now }),
    };
  }

  sleep(ms: number): Promise<void> {
    return new Promise((run) => this.#timers.add({ at: this.now + ms, run }));
  }

  /** Lets time pass until `done`, and throws if that takes longer than `limit`. */
  async until(done: () => boolean, limit = 120_000): Promise<void> {
    const end = this.now + limit;
    for (await settleMicrotasks(); !done(); await settleMicrotasks()) {
      let next: Timer | undefined;
      for (const timer of this.#timers) if (!next || timer.at < next.at) next = timer;
      if (!next || next.at > end) throw new Error(`Still waiting after ${limit} ms.`);
      this.now = next.at;
      if (next.every) next.at += next.every;
      else this.#timers.delete(next);
      next.run();
    }
  }

  /** The promise's outcome, once enough time has passed for it. */
  async settle<T>(promise: Promise<T>): Promise<T> {
    let done = false;
    const finish = (): boolean => (done = true);
    promise.then(finish, finish);
    await this.until(() => done);
    return promise;
  }

  pass(ms: number): Promise<void> {
    return this.settle(this.sleep(ms));
  }
}
