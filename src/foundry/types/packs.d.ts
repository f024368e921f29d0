interface FoundryCollection<T> {
  set(id: string, entry: T): unknown;
  delete(id: string): unknown;
}

interface FoundryPack {
  /** Asks the server, unless it is loaded already. */
  getDocument(id: string): Promise<FoundryDocument | null | undefined>;
}
