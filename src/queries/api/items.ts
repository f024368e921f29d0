import { fromCoins } from "../../core/numbers";
import { coinOf } from "../../domain/inventory/coin";
import { holdingsOf, nameOf } from "../../domain/inventory/stacks";
import { conditionOf } from "../../domain/items/condition";
import { markOf } from "../../domain/items/marks";
import { observedActor } from "../../domain/users/known-actors";
import type { ConditionInfo, MaterialInfo } from "../../model/ports/api-info";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";

export { shownItem } from "../../domain/items/known-items";

export function materialInfos(env: Env, user: UserData, actor: string): MaterialInfo[] {
  return holdingsOf(env, observedActor(env, user, actor).uuid).map(({ material, coins }) => ({
    ...material,
    name: env.world.say(nameOf(material)),
    value: fromCoins(coins, coinOf(env)),
  }));
}

/** What the API promises of every item, whether or not its wear rules have such a field. */
const ALWAYS_GIVEN = { built: null, current: null, scars: 0, jammed: false };

export function conditionInfo(env: Env, item: ItemData): ConditionInfo {
  const { ruleset, values, summary } = conditionOf(env, item);
  const { destroyed, disabled, needsRepair } = summary;
  const maker = markOf(item).maker ?? null;
  return {
    ...ALWAYS_GIVEN,
    ...values,
    ruleset: ruleset.id,
    maker,
    destroyed,
    broken: disabled && !destroyed,
    needsRepair,
  };
}
