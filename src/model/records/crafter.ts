import * as v from "valibot";
import { flagOf } from "../../core/flags";
import { AnyValues, listOf } from "../../core/schemas";
import type { ActorData } from "../ports/world";
import { actorRecord } from "./actor-record";

export const Skills = listOf(
  v.object({
    name: v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(100)),
    target: v.pipe(v.number(), v.integer()),
  }),
  50,
);

/** The numbers typed on an actor: a profile for each ruleset, by its id, and named skills. */
export const crafterRecord = actorRecord(
  "crafter",
  v.object({ profiles: v.record(v.string(), AnyValues), skills: Skills }),
  { profiles: {}, skills: [] },
);

export const FATIGUE = ["fatigued", "exhausted"] as const;

export function fatigueOf(actor: ActorData): (typeof FATIGUE)[number] | undefined {
  return FATIGUE.find((level) => level === flagOf(actor.source, "fatigue"));
}
