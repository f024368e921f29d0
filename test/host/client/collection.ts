import type { Source } from "../common/data";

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

/** Brings an embedded collection in line with its sources, and keeps the documents that are still there. */
export function syncEmbedded<T extends { id: string; _source: Source }>(
  collection: Collection<T>,
  sources: Source[],
  create: (source: Source) => T,
): void {
  const ids = new Set(sources.map((source) => source._id));
  for (const { id } of collection.contents) if (!ids.has(id)) collection.delete(id);
  for (const source of sources) {
    const known = collection.get(source._id);
    if (known) known._source = source;
    else collection.set(source._id, create(source));
  }
}
