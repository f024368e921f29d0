import * as v from "valibot";
import { Id } from "../../core/schemas";
import { actorRecord } from "./actor-record";
import { Spec } from "./spec";

export const MOST_ON_LIST = 30;

/** A project that is meant to be started later. */
export const ShoppingEntry = v.object({ id: Id, name: v.string(), spec: Spec });
export type ShoppingEntry = v.InferOutput<typeof ShoppingEntry>;

export const shoppingRecord = actorRecord("planned", v.object({ list: v.array(ShoppingEntry) }), { list: [] });
