declare module "@foundryvtt/foundryvtt-cli" {
  /** An entry for which `transformEntry` gives false is not written. */
  export function extractPack(
    source: string,
    destination: string,
    options: { transformEntry(entry: Record<string, unknown>): boolean },
  ): Promise<void>;

  /** `transformEntry` may change each entry before it is packed. */
  export function compilePack(
    source: string,
    destination: string,
    options: { transformEntry(entry: Record<string, unknown>): Promise<void> },
  ): Promise<void>;
}
