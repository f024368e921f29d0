import * as v from "valibot";
import { Amount, Count, Id } from "../../core/schemas";
import { actorRecord } from "./actor-record";

/** From one tick of the granted time to another. */
export const Span = v.tuple([Count, Count]);
export type Span = v.InferOutput<typeof Span>;

/** Time set aside for some people's work. */
export const Booking = v.object({ grant: Id, actors: v.array(v.string()), spans: v.array(Span) });
export type Booking = v.InferOutput<typeof Booking>;

/** The time that the GM last granted the party. `from` is the count of days that had passed before it. */
export const Downtime = v.object({
  id: Id,
  days: Amount,
  from: v.optional(Amount, 0),
  actors: v.array(v.string()),
  clocked: v.boolean(),
});
export type Downtime = v.InferOutput<typeof Downtime>;

/** When, within a grant, the actor is busy. */
export const calendarRecord = actorRecord(
  "calendar",
  v.object({ grant: v.string(), days: v.optional(Amount), busy: v.array(Span) }),
  {
    grant: "",
    busy: [],
  },
);

/** The projects at whose questions the actor's queue last stopped, within a grant. */
export const stoppedRecord = actorRecord("stopped", v.object({ grant: v.string(), projects: v.array(Id) }), {
  grant: "",
  projects: [],
});
