import type { Values } from "../../core/json";
import { largestBelow } from "../../core/numbers";
import { text } from "../../core/text";
import { isMet, type Allotment } from "../../domain/blueprints/allotment";
import { money } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { nameOf } from "../../domain/inventory/stacks";
import { supplyOf } from "../../domain/inventory/supply";
import { faceOf } from "../../domain/items/marks";
import type { Appraisal } from "../../domain/jobs/appraise";
import { billOf, recipeRows, wants, type Demand } from "../../domain/jobs/needs";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import { checkbox, type Control } from "../kit/form";
import type { View } from "../kit/view";
import type { Change } from "./controls";

function pickers(view: View, env: Env, row: Allotment, place: number, picked: string[], change: Change): Control[] {
  return row.special.map(({ item, why }) => {
    const others = picked.filter((uuid) => uuid !== item.uuid);
    const label = t("craft.useUp", { name: faceOf(env, item).name, why });
    const pick = (on: boolean): void => change({ use: on ? [...others, item.uuid] : others });
    const control = checkbox(view, `use${place}-${item.source._id}`, label, picked.includes(item.uuid), pick);
    return { ...control, disabled: !env.world.owns(me().id, item.actor ?? "") };
  });
}

/** What the job takes, beside what the lead has, and which of their things would be used up. */
export function supplyRows(view: View, env: Env, lead: string, demand: Demand, change: Change): object[] {
  const need = billOf(env, lead, demand);
  const { have, missing } = supplyOf(env, lead, need);
  const name = need.material ? say(nameOf(need.material)) : t("craft.coins");
  const materials = need.coins
    ? [{ name, met: !missing, amounts: t("craft.haveOf", { have: money(env, have), need: money(env, need.coins) }) }]
    : [];
  const parts = recipeRows(env, lead, demand).map((row, place) => {
    const used = row.uses.map(({ item, count }) => text("project.times", { what: faceOf(env, item).name, count }));
    return {
      name: row.tool ? t("craft.tool", { name: row.name }) : say(row.name),
      met: isMet(row),
      amounts: t("craft.haveOf", { have: row.have, need: row.need }),
      uses: !row.tool && used.length > 0 && t("craft.usesUp", { list: { list: used } }),
      picks: pickers(view, env, row, place, demand.use, change),
    };
  });
  return [
    ...materials,
    ...parts,
    { name: t("craft.purse"), plain: true, amounts: say(money(env, wealthOf(env, lead))) },
  ];
}

/** The largest smaller batch that what is at hand would make; 0 when there is none. */
export function smallerBatch(env: Env, lead: string, demand: Demand, vary: (given: Values) => Appraisal): number {
  const enough = (quantity: number): boolean => {
    const { job, quote } = vary({ quantity });
    return quote.ok && !wants(env, lead, { ...demand, job, quote, buyMissing: false }).length;
  };
  const wanted = Number(demand.job.quantity ?? 1);
  return wanted < 2 || enough(wanted) ? 0 : largestBelow(wanted, enough);
}
