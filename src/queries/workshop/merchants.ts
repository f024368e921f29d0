import { toCoins } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { coinOf, money } from "../../domain/inventory/coin";
import { faceOf } from "../../domain/items/marks";
import { costOfWare, loadWares, marketAt, merchantsOf, type Ware } from "../../domain/places/wares";
import { placeHere } from "../../domain/settings/places";
import type { Env } from "../../model/ports/env";
import { MOST_OF_AN_ITEM } from "../../model/records/source";
import { fold } from "../catalogue";
import { button } from "../kit/buttons";
import { textbox, type Control, type Typed } from "../kit/form";
import type { Row } from "../kit/widgets";

const SEARCH = "wares-search";
/** Past this many, a merchant's list is cut short and can be searched. */
const MOST_SHOWN = 30;

export interface MerchantsView {
  search?: Control;
  stalls: { id: string; name: string; rows: Row[]; note?: Text }[];
}

/** What a ware's button showed. `each` is in the main currency. */
export interface WareArgs {
  actor: string;
  ware: string;
  name: string;
  each: number;
  most: number;
}

function wareRow(env: Env, actor: string, ware: Ware): Row {
  const { item, each, stock, endless } = ware;
  const { name, img } = faceOf(env, item);
  const price = money(env, costOfWare(env, ware, 1));
  const args: WareArgs = { actor, ware: item.uuid, name, each, most: Math.min(stock, MOST_OF_AN_ITEM) };
  return {
    id: item.uuid,
    img,
    name,
    detail: endless ? price : text("wares.priceAndStock", { price, count: stock }),
    buttons: [button(text("market.buy"), "buyWare", args, { about: name })],
  };
}

function noteOn(count: number, isSought: boolean): Text | undefined {
  if (count > MOST_SHOWN) return text("wares.more", { count: count - MOST_SHOWN });
  return count ? undefined : text(isSought ? "catalogue.noMatch" : "wares.none");
}

/** Undefined at a place with no merchant. */
export async function merchantsView(env: Env, actor: string, typed: Typed): Promise<MerchantsView | undefined> {
  const place = placeHere(env);
  const merchants = merchantsOf(env, place).filter((merchant) => merchant.actor !== actor);
  if (!merchants.length) return undefined;
  await loadWares(env);
  const all = [...marketAt(env, place, actor).wares.values()];
  const { [SEARCH]: search = "" } = typed;
  const nameOf = ({ item }: Ware): string => fold(faceOf(env, item).name);
  const matches = all.filter((ware) => nameOf(ware).includes(fold(search.trim())));
  const stalls = merchants.map(({ actor: id, name }) => {
    const wares = matches
      .filter(({ merchant }) => merchant.uuid === id)
      .sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
    const rows = wares.slice(0, MOST_SHOWN).map((ware) => wareRow(env, actor, ware));
    return { id, name, rows, note: noteOn(wares.length, search !== "") };
  });
  const label = text("wares.search");
  const isLong = all.length > MOST_SHOWN || search !== "";
  return {
    stalls,
    search: isLong ? textbox(SEARCH, label, search, { type: "search", placeholder: label }) : undefined,
  };
}

export function wareCost(env: Env, each: number, count: number): { money: number } {
  return money(env, toCoins(each * count, coinOf(env)));
}
