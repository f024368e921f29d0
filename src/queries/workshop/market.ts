import { MOST_WORTH } from "../../commands/market";
import { fromCoins, toCoins } from "../../core/numbers";
import { text, type Text, type Value } from "../../core/text";
import { coinOf, money } from "../../domain/inventory/coin";
import { marketOf } from "../../domain/inventory/market";
import { unitOf } from "../../domain/inventory/materials";
import { cannotPay } from "../../domain/inventory/purse";
import { keyOf, nameOf } from "../../domain/inventory/stacks";
import { costOf, supplyOf } from "../../domain/inventory/supply";
import { hasMarketHere, proceedsOf } from "../../domain/jobs/selling";
import { problemsWith, storedSection } from "../../domain/settings/configure";
import { rulesetOf, settingsOf } from "../../domain/settings/options";
import { placeFields } from "../../domain/settings/places";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Material } from "../../model/records/material";
import type { Field } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { button, commandButton, present, type Button } from "../kit/buttons";
import { controlsFor, field, readEdits, readForm, type Control, type Reading, type Typed } from "../kit/form";

/** A few fields, and the buttons that act on them. */
export interface FormBox {
  heading: Text;
  controls: Control[];
  note?: Value;
  problems: Value[];
  buttons: Button[];
}

export function amountOf(env: Env, material: Material, coins: number): Text {
  const unit = unitOf(env, material);
  const units = coins / unit.coins;
  return text("market.amount", {
    worth: money(env, coins),
    count: Number(units.toFixed(2)),
    weight: units * unit.weight,
  });
}

function marketFields(stocks: Material[]): Field[] {
  const options = stocks.map((stock) => ({ value: keyOf(stock), label: nameOf(stock) }));
  return [
    field("material", "market.material", "select", options[0]?.value ?? "", { options }),
    field("amount", "market.howMuch", "number", 1, { min: 1e-6, max: MOST_WORTH }),
    field("by", "market.by", "select", "value", {
      options: ["value", "units"].map((value) => ({ value, label: text(`market.in.${value}`) })),
    }),
  ];
}

/** Undefined where none of the rulesets has materials. */
export function marketBox(
  env: Env,
  user: UserData,
  actor: string,
  rulesets: Ruleset[],
  typed: Typed,
): FormBox | undefined {
  const stocks = rulesets.flatMap(({ id }) => marketOf(env, id));
  const material = stocks.find((stock) => keyOf(stock) === typed["market-material"]) ?? stocks[0];
  if (!material) return undefined;
  const fields = marketFields(stocks);
  // What was picked may have gone from the market since.
  const form = { typed: { ...typed, "market-material": keyOf(material) }, prefix: "market-" };
  const { values, problems: typos } = readForm(env, fields, form);
  const each = values.by === "units" ? fromCoins(unitOf(env, material).coins, coinOf(env)) : 1;
  const coins = toCoins(Number(values.amount) * each, coinOf(env));
  const order = { material, worth: money(env, coins).money };
  const cost = costOf(env, material, coins);
  const price = typeof cost === "number" && !typos.length ? money(env, cost) : undefined;
  const barred = typeof cost === "number" ? cannotPay(env, actor, cost) : [cost];
  const buy = commandButton(
    price ? text("market.buyFor", { cost: price }) : text("market.buy"),
    { type: "buy", actor, input: { ...order, agreed: { pays: price?.money } } },
    { look: "primary", disabled: typos.length > 0 || (barred.length > 0 && !user.isGM) },
  );
  const proceeds = money(env, proceedsOf(env, order.worth));
  const canSell =
    !typos.length &&
    proceeds.money > 0 &&
    hasMarketHere(env) &&
    !supplyOf(env, actor, { material, coins, fromStash: false }).missing;
  const sale = { type: "sellMaterials", actor, input: { ...order, agreed: { receives: proceeds.money } } } as const;
  const giving = { icon: "gift", disabled: typos.length > 0 };
  return {
    heading: text("market.heading"),
    controls: controlsFor(env, fields, form),
    note: typos.length ? undefined : amountOf(env, material, coins),
    problems: typos.length ? typos : barred,
    buttons: present(
      buy,
      canSell && commandButton(text("market.sellFor", { proceeds }), sale),
      user.isGM && commandButton(text("market.give"), { type: "give", actor, input: order }, giving),
    ),
  };
}

export const PLACE_PREFIX = "place-";

export function placePrefix(id: string): string {
  return `${PLACE_PREFIX}${id}-`;
}

/** What was typed of the place where the party is. */
export function placeEdits(env: Env, id: string, typed: Typed): Reading {
  const section = `rules:${id}`;
  const { values, problems } = readEdits(env, placeFields(rulesetOf(id)), { typed, prefix: placePrefix(id) });
  if (!Object.keys(values).length) return { values, problems };
  return {
    values,
    problems: [...problems, ...problemsWith(env, section, { ...storedSection(env, section), ...values })],
  };
}

export function placeBoxes(env: Env, user: UserData, rulesets: Ruleset[], typed: Typed): FormBox[] {
  return rulesets
    .filter((ruleset) => placeFields(ruleset).length)
    .map((ruleset) => {
      const form = { typed, current: settingsOf(env, ruleset), prefix: placePrefix(ruleset.id) };
      const { values, problems } = placeEdits(env, ruleset.id, typed);
      const saving = { about: ruleset.name, disabled: problems.length > 0 || !Object.keys(values).length };
      return {
        heading: text("market.place", { ruleset: ruleset.name }),
        controls: controlsFor(env, placeFields(ruleset), form).map((one) => ({ ...one, disabled: !user.isGM })),
        problems,
        buttons: present(user.isGM && button(text("form.save"), "savePlace", { ruleset: ruleset.id }, saving)),
      };
    });
}
