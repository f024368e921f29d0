import { refuse } from "../../core/refusal";
import { loadWares, marketAt, waresLike } from "../../domain/places/wares";
import { placeHere } from "../../domain/settings/places";
import type { Env } from "../../model/ports/env";

export function firstArtisan(env: Env): string {
  return placeHere(env).artisans[0]?.id ?? refuse("commission.noneHere");
}

/** The UUID of the cheapest ware like `item` that is in stock, at any merchant here or at the one named. */
export async function wareToBuy(
  env: Env,
  actor: string,
  item: string,
  count: number,
  merchant?: string,
): Promise<string> {
  await loadWares(env);
  const wanted = (await env.world.item(item)) ?? refuse("workshop.noItem");
  const sold = waresLike(marketAt(env, placeHere(env), actor), wanted).filter(
    (ware) => !merchant || ware.merchant.uuid === merchant,
  );
  return (sold.find(({ stock }) => stock >= count) ?? sold[0] ?? refuse("wares.notSold")).item.uuid;
}
