import * as v from "valibot";
import { flagEntries, flagOf } from "../../core/flags";
import { parseJson } from "../../core/json";
import { fromCoins } from "../../core/numbers";
import { numberAt, stringAt, valueAt } from "../../core/paths";
import { Amount, Id } from "../../core/schemas";
import { inherited } from "../../core/uuids";
import type { ActorData } from "../ports/world";
import { Taken } from "./goods";
import { Lot, Material } from "./material";
import { isCopied, notFromStash } from "./project-list";

/** All that a project holds. A lot's `worth` is in the main currency, since the coins may change. */
export const Remains = v.object({
  name: v.string(),
  lots: v.array(v.object({ material: v.nullable(Material), worth: Amount, stash: v.boolean() })),
  taken: v.array(Taken),
});

export type Remains = v.InferOutput<typeof Remains>;

/** What a project held from the stash when its lead was deleted. It is kept among the GM's grants. */
export const Loan = v.object({ lead: v.string(), project: Id, ...Remains.entries });

export type Loan = v.InferOutput<typeof Loan>;

function soundEntries<T>(schema: v.GenericSchema<T>, list: unknown): { sound: T[]; isWhole: boolean } {
  const entries: unknown[] = Array.isArray(list) ? list : [];
  const sound = entries.filter((entry) => v.is(schema, entry));
  return { sound, isWhole: Array.isArray(list) && sound.length === entries.length };
}

/** Reads as much as it can, whatever the version or the ruleset, so that a project which is stuck can be emptied. */
export function remainsOf(actor: Pick<ActorData, "uuid" | "source">, id: string): Remains & { isWhole: boolean } {
  const project = parseJson(String(flagOf(actor.source, `projects.${id}`)));
  const goods = parseJson(String(flagOf(actor.source, `goods.${id}`)));
  const coin = numberAt(project, "job.coin");
  const neverStarted = stringAt(project, "phase") === "proposed";
  const held = soundEntries(Lot, neverStarted ? [] : coin && valueAt(project, "held"));
  const taken = soundEntries(Taken, valueAt(goods, "taken"));
  const own = <Held extends { stash: boolean }>(all: Held[]): Held[] => (isCopied(actor, id) ? notFromStash(all) : all);
  return {
    name: stringAt(project, "name") ?? id,
    lots: own(held.sound).map(({ material, coins, stash }) => ({
      material,
      stash,
      worth: fromCoins(coins, coin ?? 0),
    })),
    taken: own(taken.sound),
    isWhole: held.isWhole && taken.isWhole,
  };
}

/** What the actor's projects hold from the stash. */
export function loansTo({ uuid, name, source }: Pick<ActorData, "uuid" | "name" | "source">): Loan[] {
  return flagEntries(source, "projects").flatMap(([project, raw]) => {
    if (inherited(uuid, stringAt(parseJson(String(raw)), "home") ?? "")) return [];
    const remains = remainsOf({ uuid, source }, project);
    const lots = remains.lots.filter(({ stash }) => stash);
    const taken = remains.taken.filter(({ stash }) => stash);
    return lots.length || taken.length ? { lead: name, project, name: remains.name, lots, taken } : [];
  });
}
