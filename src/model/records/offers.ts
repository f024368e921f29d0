import * as v from "valibot";
import { flagEntries } from "../../core/flags";
import { recordKind } from "../../core/records";
import { Count, Id, Short } from "../../core/schemas";
import type { ActorData } from "../ports/world";

export const Hit = v.object({
  melee: v.boolean(),
  /** The id of the attack's chat message. */
  attack: v.optional(Id),
  /** The UUID of the item that it was made with. */
  weapon: v.optional(Short),
});

export const Offer = v.object({
  ...Hit.entries,
  id: Id,
  /** Set once it has been taken up: what the reaction takes off the attack's damage. */
  absorbs: v.optional(Count),
  at: v.number(),
  combat: v.nullable(v.object({ id: Id, round: Count })),
});

export type Offer = v.InferOutput<typeof Offer>;

export const offerRecord = recordKind(Offer);

/** Oldest first, with those that have lapsed. */
export function storedOffers(actor: ActorData): Offer[] {
  return flagEntries(actor.source, "offers")
    .flatMap(([, raw]) => offerRecord.read(raw).value ?? [])
    .sort((a, b) => a.at - b.at);
}
