import * as v from "valibot";
import { Amount } from "../../core/schemas";
import { actorRecord } from "./actor-record";

/** By ruleset, the worth of the limited work that a character has ordered since the GM last agreed to some. */
export const allowanceRecord = actorRecord("allowance", v.object({ used: v.record(v.string(), Amount) }), { used: {} });
