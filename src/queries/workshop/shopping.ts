import { text, type Text } from "../../core/text";
import { lacking, shortBy, type Allotment } from "../../domain/blueprints/allotment";
import { counting } from "../../domain/cards/post";
import { money } from "../../domain/inventory/coin";
import { cannotPay } from "../../domain/inventory/purse";
import { keyOf, nameOf } from "../../domain/inventory/stacks";
import { faceOf } from "../../domain/items/marks";
import { shoppingList, type ShoppingList } from "../../domain/jobs/shopping";
import type { Purchase } from "../../domain/places/buying";
import { costOfWare } from "../../domain/places/wares";
import { whereToGet, whereToGetMaterial } from "../../domain/places/whereabouts";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { waysTo } from "../craft/ways";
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

function lackRow(
  env: Env,
  user: UserData,
  actor: string,
  { material, coins, cost }: ShoppingList["materials"][number],
): Row {
  const price = typeof cost === "number" ? text("shopping.costs", { cost: money(env, cost) }) : cost;
  const detail = text("shopping.lacks", { worth: money(env, coins), cost: price });
  const { note, buttons } = waysTo(
    env,
    actor,
    whereToGetMaterial(env, user, material),
    money(env, coins).money,
    nameOf(material),
  );
  return {
    id: keyOf(material),
    name: nameOf(material),
    detail: { sentences: present(detail, typeof cost !== "number" && note) },
    buttons,
  };
}

function purchaseRow(env: Env, { ware, count }: Purchase): Row {
  const { name, img } = faceOf(env, ware.item);
  const detail = text("shopping.fromMerchant", {
    cost: money(env, costOfWare(env, ware, count)),
    merchant: ware.merchant.name,
  });
  return { id: ware.item.uuid, img, name: counting(count, name), detail };
}

function unsoldRow(env: Env, user: UserData, actor: string, row: Allotment, index: number): Row {
  const { note, buttons } = waysTo(env, actor, whereToGet(env, user, actor, row), shortBy(row), row.name);
  return {
    id: `unsold${index}`,
    name: row.name,
    detail: { sentences: [...lacking(env, [row]), ...present(note)] },
    buttons,
  };
}

export async function shoppingView(env: Env, user: UserData, actor: string): Promise<ShoppingView> {
  const { shoppingEntries, materials, purchases, others, total } = await shoppingList(env, user, actor);
  const problems = cannotPay(env, actor, total);
  const cost = money(env, total);
  const lacks = [
    ...materials.map((lack) => lackRow(env, user, actor, lack)),
    ...purchases.map((purchase) => purchaseRow(env, purchase)),
    ...others.map((row, index) => unsoldRow(env, user, actor, row, index)),
  ];
  const buyAll = commandButton(
    text("shopping.buyAll", { cost }),
    { type: "buyAll", actor, input: { agreed: { pays: cost.money } } },
    { icon: "cart-shopping", look: "primary", disabled: problems.length > 0 },
  );
  return {
    rows: shoppingEntries.map((entry) => entryRow(env, actor, entry)),
    lacks,
    lines: lacks.length ? [] : [text("shopping.nothing")],
    problems,
    buttons: present((total > 0 || purchases.length > 0) && buyAll),
  };
}
