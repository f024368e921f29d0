import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Amount, Count, Id, Short, Words } from "../../core/schemas";
import { actorRecord } from "./actor-record";

export const WearEvent = v.union([
  v.object({ kind: v.picklist(["fired", "thrown", "used", "glanced", "check"]) }),
  v.object({ kind: v.literal("struck"), damage: Amount, location: v.optional(Short) }),
  v.object({ kind: v.literal("aimed"), damage: Amount }),
]);

export const OwedCheck = v.object({
  id: Id,
  event: WearEvent,
  /** The combat that it happened in, which may be over by the time that the check is rolled. */
  combat: v.optional(v.nullable(v.object({ id: Id, round: Count }))),
  /** The id of the attack's chat message. */
  attack: v.optional(Id),
  /** The UUID of the stack that the system took a thrown unit off, until that is picked up. */
  thrownFrom: v.optional(v.string()),
});

export type OwedCheck = v.InferOutput<typeof OwedCheck>;

export const Owed = v.object({ list: v.array(OwedCheck) });

/** The checks that an actor keeps: those for a bare hand, whose `item` is null, and all that format 1 stored. */
export const promptsRecord = actorRecord(
  "prompts",
  v.object({ list: v.array(v.object({ ...OwedCheck.entries, item: v.nullable(Id) })) }),
  { list: [] },
);

export const Voided = v.object({ list: v.array(v.object({ attack: Id, why: Words })) });

export const owedRecord = recordKind(Owed);
export const voidedRecord = recordKind(Voided);
