import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Id } from "../../core/schemas";

// A player can edit their own items, so what one says of itself is believed only where something confirms it.

/** An item as the module made it, or as a GM gave, edited or confirmed it. */
export const Belief = v.object({ name: v.string(), figures: v.string() });
export type Belief = v.InferOutput<typeof Belief>;

/** A carried item as a GM was shown it. */
export const Seen = v.object({ actor: v.string(), item: Id, belief: Belief });
export type Seen = v.InferOutput<typeof Seen>;

export const beliefRecord = recordKind(Belief);
