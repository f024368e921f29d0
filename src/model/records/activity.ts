import * as v from "valibot";
import { recordKind } from "../../core/records";
import { Amount, AnyValues, Flag, Id, listOf, Short, wholeFrom } from "../../core/schemas";
import { MOST_DAYS } from "../../rules/kit/days";
import { actorRecord } from "./actor-record";
import { MOST_PLACES } from "./place";
import { Name } from "./source";

export const MOST_ACTIVITIES = 200;
export const MOST_RESULTS = 20;
export const MOST_NOTE_LENGTH = 2000;

const Note = v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(MOST_NOTE_LENGTH));
const Cost = v.optional(v.pipe(Amount, v.maxValue(1e9)), 0);

const Result = v.variant("kind", [
  v.object({ kind: v.literal("coins"), amount: v.pipe(v.string(), v.maxLength(30)), perDay: Flag }),
  // Its name and type serve once the entry is gone.
  v.object({
    kind: v.literal("item"),
    uuid: Short,
    name: Short,
    type: v.optional(Short),
    count: v.optional(wholeFrom(1, 1000), 1),
  }),
  v.object({ kind: v.literal("table"), uuid: Short, name: Short }),
  v.object({ kind: v.literal("note"), text: Note, forGM: Flag }),
  v.object({ kind: v.literal("oneOf"), texts: v.pipe(listOf(Note, 100), v.minLength(1)) }),
]);

const Results = v.optional(listOf(Result, MOST_RESULTS), []);

export const ActivityId = v.pipe(v.string(), v.regex(/^[A-Za-z0-9][A-Za-z0-9-]{0,39}$/));

/** A downtime activity, as a GM writes it. */
export const StoredActivity = v.object({
  id: ActivityId,
  name: Name,
  img: v.optional(Short, ""),
  description: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(MOST_NOTE_LENGTH)), ""),
  days: v.optional(v.nullable(wholeFrom(1, MOST_DAYS)), null),
  cost: Cost,
  costPerDay: Cost,
  skill: v.optional(v.nullable(v.pipe(v.string(), v.trim(), v.maxLength(100))), null),
  dc: v.optional(v.nullable(wholeFrom(1, 1000)), null),
  approval: Flag,
  /** Players are not offered it. */
  hidden: Flag,
  /** The ids of the places that offer it. With none, all do. */
  places: v.optional(listOf(Id, MOST_PLACES), []),
  success: Results,
  failure: Results,
  critical: Results,
});

export type StoredActivity = v.InferOutput<typeof StoredActivity>;
export const activityRecord = recordKind(StoredActivity);

/** An activity, with what the player chose for it. `given` are the choices that its ruleset has. */
export const ActivityChoice = v.object({
  activity: Short,
  option: v.optional(Short),
  given: v.optional(AnyValues, {}),
});
export type ActivityChoice = v.InferOutput<typeof ActivityChoice>;

/** What fills the days that the actor's queue leaves. */
export const leftoverRecord = actorRecord("leftover", v.object({ choice: v.nullable(ActivityChoice) }), {
  choice: null,
});

/** What one output of an activity is. An item's copy is among the project's outputs, at the same place. */
export const HeldResult = v.variant("kind", [
  v.object({ kind: v.picklist(["item", "coins", "nothing"]) }),
  v.object({ kind: v.literal("note"), text: v.string(), readers: v.picklist(["all", "player", "gm"]) }),
  v.object({ kind: v.literal("proficiency"), id: v.string(), name: v.string() }),
]);
export type HeldResult = v.InferOutput<typeof HeldResult>;
