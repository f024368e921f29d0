import * as v from "valibot";
import { flagPath } from "../core/flags";
import { refuseAs, Refused } from "../core/refusal";
import { AnyValues } from "../core/schemas";
import { text } from "../core/text";
import { announce } from "../domain/cards/post";
import { confirmNumbers } from "../domain/crafters/confirmation";
import { rulesetOf } from "../domain/settings/options";
import { actorOf } from "../model/ports/env";
import { crafterRecord, FATIGUE, fatigueOf, Skills } from "../model/records/crafter";
import { readFields } from "../rules/contract/values";
import { command } from "./command";

const Numbers = v.object({ profiles: v.optional(v.record(v.string(), AnyValues), {}), skills: v.optional(Skills) });

export const setCrafter = command("owner", Numbers, (context, actor, input) => {
  const { profiles, skills } = structuredClone(crafterRecord.read(actorOf(context, actor)));
  for (const [id, typed] of Object.entries(input.profiles)) {
    const fields = rulesetOf(id).profile;
    const { values, problems } = readFields(fields, { ...profiles[id], ...typed });
    if (problems.length) throw new Refused(problems);
    // Defaults are not stored, so a player who saves an untouched form has nothing for the GM to look at.
    const own = fields.filter(({ name, initial }) => values[name] !== initial).map(({ name }) => [name, values[name]]);
    if (own.length) profiles[id] = Object.fromEntries(own);
    else delete profiles[id];
  }
  crafterRecord.write(context, actor, { profiles, skills: input.skills ?? skills });
  if (context.sender.isGM) confirmNumbers(context, actor);
  return { summary: text("workshop.crafterSet") };
});

/** Null is a night's sleep. */
export const setFatigue = command(
  "owner",
  v.object({ level: v.nullable(v.picklist(FATIGUE)) }),
  (context, uuid, { level }) => {
    const actor = actorOf(context, uuid);
    if ((fatigueOf(actor) ?? null) === level) refuseAs("stale");
    context.world.set(actor, { [flagPath("fatigue")]: level });
    return announce(context, uuid, "fatigue.title", [
      text(`fatigue.became.${level ?? "rested"}`, { name: actor.name }),
    ]);
  },
);
