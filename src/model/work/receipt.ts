import type { ItemData } from "../ports/world";
import { Material } from "../records/material";

/** So much of one thing: a count of an item, or else a worth of materials or of coins, in the main currency. */
export interface ReceiptEntry {
  amount: number;
  item?: ItemData;
  material?: Material;
}

export interface Receipt {
  /** By actor, for those whose coins, materials or items changed. */
  holders: { actor: string; gave: ReceiptEntry[]; got: ReceiptEntry[] }[];
  /** What projects have come to hold. */
  setAside: ReceiptEntry[];
  /** What projects held, and nobody got back. */
  consumed: ReceiptEntry[];
}
