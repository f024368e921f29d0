export function itemUuid(actor: string | null, id: string): string {
  return actor ? `${actor}.Item.${id}` : `Item.${id}`;
}

/** An unlinked token shows its base actor's flags through its own. What the base stored is not the token's. */
export function inherited(actor: string, home: string): boolean {
  return actor.endsWith(`.${home}`);
}

/** Macros name a document by itself or by its UUID. */
export function uuidOf(document: string | { uuid: string }): string {
  return typeof document === "string" ? document : (document?.uuid ?? "");
}
