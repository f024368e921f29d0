import * as v from "valibot";
import { isRecord } from "../../core/json";
import { renaming, type Migration } from "../../core/records";
import { Id } from "../../core/schemas";
import { actorRecord } from "./actor-record";
import { JobInput } from "./job-input";

export const MOST_ON_LIST = 30;

/** A project that is meant to be started later. */
export const ShoppingEntry = v.object({ id: Id, name: v.string(), jobInput: JobInput });
export type ShoppingEntry = v.InferOutput<typeof ShoppingEntry>;

/** Version 1 called an entry's input its `spec`. */
const renamingInput: Migration = ({ list }) => ({
  list: Array.isArray(list) ? list.filter(isRecord).map(renaming("spec", "jobInput")) : list,
});

export const shoppingRecord = actorRecord(
  "planned",
  v.object({ list: v.array(ShoppingEntry) }),
  { list: [] },
  renamingInput,
);
