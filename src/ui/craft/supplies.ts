import { say, t } from "../../foundry/words";
import type { Values } from "../../rules/text";
import type { Env } from "../../workshop/env";
import { money } from "../../workshop/goods/coin";
import { wealthOf } from "../../workshop/goods/purse";
import { nameOf } from "../../workshop/goods/stacks";
import { supplyOf } from "../../workshop/goods/supply";
import type { Appraisal } from "../../workshop/job/appraise";
import { needOf, recipeRows, wants, type Demand } from "../../workshop/job/needs";

/** What the job takes, beside what the lead has. */
export function supplyRows(env: Env, lead: string, demand: Demand): object[] {
  const need = needOf(env, demand);
  const { have, missing } = supplyOf(env, lead, need);
  const name = need.material ? say(nameOf(need.material)) : t("craft.coins");
  const materials = need.coins
    ? [{ name, met: !missing, amounts: t("craft.haveOf", { have: money(env, have), need: money(env, need.coins) }) }]
    : [];
  const parts = recipeRows(env, lead, demand).map(({ name: part, have: got, need: wanted, tool }) => ({
    name: tool ? t("craft.tool", { name: part }) : say(part),
    met: got >= wanted,
    amounts: t("craft.haveOf", { have: got, need: wanted }),
  }));
  return [
    ...materials,
    ...parts,
    { name: t("craft.purse"), plain: true, amounts: say(money(env, wealthOf(env, lead))) },
  ];
}

/** What buying the missing materials would cost, in smallest coins; 0 when none are missing or they are not sold. */
export function costOfMissing(env: Env, lead: string, demand: Demand): number {
  const { missing, cost } = supplyOf(env, lead, needOf(env, demand));
  return missing && typeof cost === "number" ? cost : 0;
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

/** The largest count under a limit that fits, where all smaller ones fit too; 0 when none does. */
export function largestBelow(limit: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, limit];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    [low, high] = fits(middle) ? [middle, high] : [low, middle];
  }
  return low;
}
