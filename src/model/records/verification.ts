import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Id } from "../../core/schemas";

// A player can edit their own items, so what one says of itself counts only where something confirms it.

/** An item as the module made it, or as a GM gave, edited or confirmed it. */
export const Verification = v.object({ name: v.string(), figures: v.string() });
export type Verification = v.InferOutput<typeof Verification>;

/** A carried item as a GM was shown it. */
export const Seen = v.object({ actor: v.string(), item: Id, verification: Verification });
export type Seen = v.InferOutput<typeof Seen>;

export const verificationRecord = recordKind(Verification);
