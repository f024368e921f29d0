import * as v from "valibot";
import { toCoins } from "../core/numbers";
import { refuse } from "../core/refusal";
import { Amount, Flag } from "../core/schemas";
import { text } from "../core/text";
import { announce } from "../domain/cards/post";
import { coinOf, money } from "../domain/inventory/coin";
import { marketOf } from "../domain/inventory/market";
import { giveMaterial, materialRules } from "../domain/inventory/materials";
import { pay, receive } from "../domain/inventory/purse";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { holderFor } from "../domain/inventory/stash";
import { costOf, purchase } from "../domain/inventory/supply";
import { postReceipt } from "../domain/receipts/card";
import { overruleOrRefuse } from "../domain/users/overrule";
import type { Env } from "../model/ports/env";
import { Material } from "../model/records/material";
import { command } from "./command";

/** The most that one purchase, gift or change to a purse may be worth, in the main currency. */
export const MOST_WORTH = 1e9;

const Worth = v.pipe(Amount, v.minValue(1e-9), v.maxValue(MOST_WORTH));

function mustExist(env: Env, material: Material): void {
  materialRules(material);
  if (
    !marketOf(env, material.ruleset).some(({ kind }) => kind === material.kind) ||
    material.grade < 1 ||
    material.grade > 100
  )
    refuse("workshop.noSuchMaterial");
}

export const buy = command(
  "owner",
  v.object({ material: Material, worth: Worth, toStash: Flag, overrule: Flag, agreed: Agreed }),
  (context, actor, input) => {
    const { material } = input;
    mustExist(context, material);
    const coins = toCoins(input.worth, coinOf(context));
    const cost = costOf(context, material, coins);
    const overruled = overruleOrRefuse(context, typeof cost === "number" ? [] : [cost], input.overrule);
    // What is not sold here has no markup to go by, so the GM's overrule sells it at face value.
    const price = typeof cost === "number" ? cost : coins;
    mustKeepShownPrice(input.agreed, { pays: money(context, price).money });
    purchase(context, actor, material, coins, price);
    giveMaterial(context, holderFor(context, actor, input.toStash), material, coins);
    return postReceipt(context, actor, { how: text("market.title.bought"), lines: overruled });
  },
);

export const give = command(
  "gm",
  v.object({ material: Material, worth: Worth }),
  (context, actor, { material, worth }) => {
    mustExist(context, material);
    const coins = toCoins(worth, coinOf(context));
    giveMaterial(context, actor, material, coins);
    return postReceipt(context, actor, { how: text("market.title.given") });
  },
);

/** For a purse that the module keeps, which no sheet shows. */
export const fund = command("owner", v.object({ worth: Worth, out: Flag }), (context, actor, { worth, out }) => {
  const coins = toCoins(worth, coinOf(context));
  (out ? pay : receive)(context, actor, coins);
  return announce(context, actor, "market.title.purse", [
    text(out ? "market.takenOut" : "market.putIn", { worth: money(context, coins) }),
  ]);
});
