import { text, type Text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { cannotPay } from "../../domain/inventory/purse";
import { keyOf, nameOf } from "../../domain/inventory/stacks";
import { shoppingList, type ShoppingList } from "../../domain/jobs/shopping";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { button, commandButton, present, type Button } from "../kit/buttons";
import type { Row } from "../kit/widgets";

export interface ShoppingView {
  rows: Row[];
  /** What they all still need. */
  lacks: Row[];
  lines: Text[];
  problems: Text[];
  buttons: Button[];
}

function entryRow(env: Env, actor: string, entry: ShoppingList["shoppingEntries"][number]): Row {
  const { id, name, need, problems } = entry;
  const material = need?.material ? nameOf(need.material) : text("craft.coins");
  const remove = { type: "removeFromShoppingList", actor, input: { shoppingEntry: id } } as const;
  return {
    id,
    name,
    detail: need ? text("shopping.takes", { worth: money(env, need.coins), name: material }) : { sentences: problems },
    buttons: [
      button(text("shopping.open"), "openSaved", { actor, id }, { icon: "hammer", about: name }),
      commandButton(text("shopping.remove"), remove, { icon: "xmark", look: "icon", about: name }),
    ],
  };
}

function lackRow(env: Env, { material, coins, cost }: ShoppingList["materials"][number]): Row {
  const price = typeof cost === "number" ? text("shopping.costs", { cost: money(env, cost) }) : cost;
  const detail = text("shopping.lacks", { worth: money(env, coins), cost: price });
  return { id: keyOf(material), name: nameOf(material), detail };
}

export async function shoppingView(env: Env, user: UserData, actor: string): Promise<ShoppingView> {
  const { shoppingEntries, materials, others, total } = await shoppingList(env, user, actor);
  const problems = cannotPay(env, actor, total);
  const cost = money(env, total);
  const buyAll = commandButton(
    text("shopping.buyAll", { cost }),
    { type: "buyAll", actor, input: { agreed: { pays: cost.money } } },
    { icon: "cart-shopping", look: "primary", disabled: problems.length > 0 },
  );
  return {
    rows: shoppingEntries.map((entry) => entryRow(env, actor, entry)),
    lacks: materials.map((lack) => lackRow(env, lack)),
    lines: materials.length || others.length ? others : [text("shopping.nothing")],
    problems,
    buttons: present(total > 0 && buyAll),
  };
}
