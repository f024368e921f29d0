import * as v from "valibot";
import { Amount, Count, Id } from "../../core/schemas";
import { actorRecord } from "./actor-record";

// What an actor keeps about agreement that was asked for or given.

/** By ruleset, the worth of the limited work that a character has ordered since the GM last agreed to some. */
export const allowanceRecord = actorRecord("allowance", v.object({ used: v.record(v.string(), Amount) }), { used: {} });

export const Consent = v.object({ lead: v.string(), project: Id, item: v.nullable(Id) });

/** Kept on the actor who gives it, where the lead's owner cannot write. */
export const consentRecord = actorRecord("consents", v.object({ list: v.array(Consent) }), { list: [] });

/** Salvage that waits for the GM to confirm what the item is worth. */
export const salvagesRecord = actorRecord(
  "salvages",
  v.object({ list: v.array(v.object({ item: Id, count: Count, worth: Amount })) }),
  { list: [] },
);
