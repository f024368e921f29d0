import { MODULE_ID } from "../../core/flags";
import { text, type Text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { keyOf, nameOf } from "../../domain/inventory/stacks";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { findRuleset } from "../../rules/registry";
import { isRecipe, type Entry } from "../catalogue";
import { button, type Button } from "../kit/buttons";
import type { Typed } from "../kit/form";
import type { Need, Row } from "../kit/widgets";
import { ingredientRows, materialRows, rulesetsFor } from "../stock";
import { amountOf, marketBox, placeBoxes, type FormBox } from "./market";
import { merchantsView, type MerchantsView } from "./merchants";
import { saleRows } from "./selling";
import { shoppingView, type ShoppingView } from "./shopping";

export interface SuppliesView {
  materials: Need[];
  /** False at a table that has no recipes. */
  hasRecipes: boolean;
  ingredients: Need[];
  shopping: ShoppingView;
  market?: FormBox;
  merchants?: MerchantsView;
  sales: Row[];
  places: FormBox[];
  purse: Button[];
}

const PRODUCTS_NAMED = 2;

function whereKept(stash: string | undefined): Text | undefined {
  return stash ? text("supplies.inStash", { name: stash }) : undefined;
}

function materialTiles(env: Env, actor: string): Need[] {
  return materialRows(env, actor).map(({ material, coins, stash }) => ({
    id: `${keyOf(material)} ${stash ?? ""}`,
    icon: "cubes",
    name: nameOf(material),
    detail: findRuleset(material.ruleset) ? amountOf(env, material, coins) : money(env, coins),
    note: whereKept(stash),
  }));
}

function ingredientTiles(env: Env, actor: string, entries: Entry[]): Need[] {
  return ingredientRows(env, actor, entries).map(({ uuid, name, img, count, stash, makes }) => {
    const others = makes.length - PRODUCTS_NAMED;
    const list = [...makes.slice(0, PRODUCTS_NAMED), ...(others > 0 ? [text("supplies.more", { count: others })] : [])];
    return {
      id: uuid,
      img,
      name: text("supplies.counted", { count, name }),
      detail: text("supplies.makes", { list: { list } }),
      note: whereKept(stash),
    };
  });
}

/** Only where the module keeps the coins itself. Elsewhere they are edited on the sheet. */
function purseButtons(env: Env, actor: string): Button[] {
  const isOurs = env.system.purse(actorOf(env, actor)).some(({ path }) => path.startsWith(`flags.${MODULE_ID}`));
  if (!isOurs) return [];
  return [
    button(text("market.putInto"), "fund", { actor, out: false }, { icon: "plus" }),
    button(text("market.takeOut"), "fund", { actor, out: true }, { icon: "minus" }),
  ];
}

export async function suppliesView(
  env: Env,
  user: UserData,
  actor: string,
  entries: Entry[],
  typed: Typed,
): Promise<SuppliesView> {
  const rulesets = rulesetsFor(env, actor);
  return {
    materials: materialTiles(env, actor),
    hasRecipes: entries.some(isRecipe),
    ingredients: ingredientTiles(env, actor, entries),
    shopping: await shoppingView(env, user, actor),
    market: marketBox(env, user, actor, rulesets, typed),
    merchants: await merchantsView(env, actor, typed),
    sales: await saleRows(env, actor),
    places: placeBoxes(env, user, rulesets, typed),
    purse: purseButtons(env, actor),
  };
}
