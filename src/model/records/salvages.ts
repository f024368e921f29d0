import * as v from "valibot";
import { Amount, Count, Id } from "../../core/schemas";
import { actorRecord } from "./actor-record";

/** Salvage that waits for the GM to confirm what the item is worth. */
export const salvagesRecord = actorRecord(
  "salvages",
  v.object({ list: v.array(v.object({ item: Id, count: Count, worth: Amount })) }),
  { list: [] },
);
