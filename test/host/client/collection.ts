/** Like Foundry's, it iterates over values, not entries. */
export class Collection<T> implements Iterable<T> {
  readonly #entries: Map<string, T>;

  constructor(entries: Iterable<readonly [string, T]> = []) {
    this.#entries = new Map(entries);
  }

  [Symbol.iterator](): Iterator<T> {
    return this.#entries.values();
  }

  get contents(): T[] {
    return [...this.#entries.values()];
  }

  get size(): number {
    return this.#entries.size;
  }

  get(id: string): T | undefined {
    return this.#entries.get(id);
  }

  getName(name: string): T | undefined {
    return this.find((entry) => (entry as { name?: string }).name === name);
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  set(id: string, entry: T): void {
    this.#entries.set(id, entry);
  }

  delete(id: string): void {
    this.#entries.delete(id);
  }

  find(test: (entry: T) => boolean): T | undefined {
    return this.contents.find(test);
  }

  some(test: (entry: T) => boolean): boolean {
    return this.contents.some(test);
  }

  filter(test: (entry: T) => boolean): T[] {
    return this.contents.filter(test);
  }

  map<U>(map: (entry: T) => U): U[] {
    return this.contents.map(map);
  }
}
