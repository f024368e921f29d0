import type { NamedFacts } from "../../model/ports/adapter";

/** An item that is made as it is has none of these. */
export const productFacts: NamedFacts["item"] = { spell: () => null, rune: () => null, hitPoints: () => null };
