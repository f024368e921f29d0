type Listener = (...args: never[]) => unknown;

/** Listeners are never awaited, and one that throws does not stop the others. */
export class HookBus {
  readonly #listeners = new Map<string, { id: number; listener: Listener; once: boolean }[]>();
  readonly #onError: (error: unknown) => void;
  #lastId = 0;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  on(name: string, listener: Listener, { once = false } = {}): number {
    const id = ++this.#lastId;
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), { id, listener, once }]);
    return id;
  }

  once(name: string, listener: Listener): number {
    return this.on(name, listener, { once: true });
  }

  off(name: string, which: number | Listener): void {
    const kept = this.#listeners.get(name)?.filter(({ id, listener }) => id !== which && listener !== which);
    this.#listeners.set(name, kept ?? []);
  }

  /** Stops at the first listener that returns false. */
  call(name: string, ...args: unknown[]): boolean {
    return this.#run(name, args, true);
  }

  callAll(name: string, ...args: unknown[]): boolean {
    return this.#run(name, args, false);
  }

  #run(name: string, args: unknown[], stoppable: boolean): boolean {
    for (const { id, listener, once } of this.#listeners.get(name) ?? []) {
      if (once) this.off(name, id);
      try {
        if (listener(...(args as never[])) === false && stoppable) return false;
      } catch (error) {
        this.#onError(error);
      }
    }
    return true;
  }
}
