import { text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { faceOf } from "../../domain/items/marks";
import { hasMarketHere, proceedsOf, saleTest, saleWorth } from "../../domain/jobs/selling";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { button } from "../kit/buttons";
import type { Row } from "../kit/widgets";

/** For the dialog that asks how many. `each` is the worth of one. */
export interface SaleArgs {
  actor: string;
  item: string;
  name: string;
  each: number;
  most: number;
}

export function saleProceeds(env: Env, each: number, count: number): { money: number } {
  return money(env, proceedsOf(env, each * count));
}

/** What the actor carries that a market would buy. */
export async function saleRows(env: Env, actor: string): Promise<Row[]> {
  const disabled = !hasMarketHere(env);
  const rowOf = async (item: ItemData): Promise<Row> => {
    const { name, img } = faceOf(env, item);
    const [each, most] = [await saleWorth(env, actor, item), env.system.facts(item)?.quantity ?? 0];
    const args: SaleArgs = { actor, item: item.source._id, name, each, most };
    return {
      id: item.uuid,
      img,
      name: text("supplies.counted", { count: most, name }),
      status: disabled ? text("market.noMarket") : saleProceeds(env, each, most),
      buttons: [button(text("market.sell"), "sellItem", args, { about: name, disabled })],
    };
  };
  return Promise.all(actorOf(env, actor).items.filter(saleTest(env)).map(rowOf));
}
