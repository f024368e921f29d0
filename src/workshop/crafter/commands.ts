import * as v from "valibot";
import { flagPath } from "../../ledger/paths";
import { AnyValues } from "../../ledger/stored";
import { refuse, Refused, text } from "../../rules/text";
import { readFields } from "../../rules/values";
import { actorOf } from "../env";
import { command } from "../orders/context";
import { announce } from "../orders/post";
import { rulesetOf } from "../settings/options";
import { crafterRecord, FATIGUE, fatigueOf, Skills } from "./record";
import { vouchFor } from "./vouching";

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
  if (context.sender.isGM) vouchFor(context, actor);
  return { summary: text("workshop.crafterSet") };
});

/** Null is a night's sleep. */
export const setFatigue = command(
  "owner",
  v.object({ level: v.nullable(v.picklist(FATIGUE)) }),
  (context, uuid, { level }) => {
    const actor = actorOf(context, uuid);
    if ((fatigueOf(actor) ?? null) === level) refuse("project.stale");
    context.world.set(actor, { [flagPath("fatigue")]: level });
    return announce(context, uuid, "fatigue.title", [
      text(`fatigue.became.${level ?? "rested"}`, { name: actor.name }),
    ]);
  },
);
