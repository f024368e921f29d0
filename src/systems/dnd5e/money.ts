import type { Values } from "../../core/json";
import { valueAt } from "../../core/paths";
import type { Currency, Pile } from "../../model/ports/adapter";
import type { ActorData } from "../../model/ports/world";
import { asNumber, asRecord, asString, derived, exact, fromGlobal, stored, type Data } from "../common/read";
import { rarityIn } from "./versions";

/** Coins to the gold piece, where the world's own table is missing. */
const USUAL_RATES = { pp: 0.1, gp: 1, ep: 2, sp: 10, cp: 100 };

/**
 * The system prices one unit, but its 2024 pack gives these entries the price of a bundle. Quantity tells nothing:
 * a quiver of 7 arrows still lists the price of 20, and 10 torches list the price of one.
 */
const BUNDLES = new Map([
  ["arrows", 20],
  ["bolts", 20],
  ["bullets-sling", 20],
  ["bullets-firearm", 10],
  ["needles", 50],
  ["spikes-iron", 10],
]);

const coinConfig = (id: string, field: string) => valueAt(valueAt(fromGlobal("CONFIG.DND5E.currencies"), id), field);

function rates(): { main: string; perMain: Map<string, number> } {
  const listed = Object.keys(asRecord(fromGlobal("CONFIG.DND5E.currencies")))
    .map((id) => [id, asNumber(coinConfig(id, "conversion"))] as const)
    .filter(([, rate]) => rate > 0);
  const all = new Map(listed.length ? listed : Object.entries(USUAL_RATES));
  const main = [asString(fromGlobal("CONFIG.DND5E.defaultCurrency")), "gp", ...all.keys()].find((id) => all.has(id))!;
  return { main, perMain: new Map([...all].map(([id, rate]) => [id, rate / all.get(main)!])) };
}

export function currency(): Currency {
  const { main, perMain } = rates();
  const smallest = Math.max(...perMain.values());
  const coins = [...perMain].flatMap(([id, rate]) => {
    const worth = Math.round(smallest / rate);
    // A coin that is no whole number of the smallest could not be changed fairly, so it is left alone.
    if (id !== main && Math.abs((worth * rate) / smallest - 1) > 0.005) return [];
    const rare = /^[pe]p$/.test(id) && id !== main && worth > 1;
    return { id, label: asString(coinConfig(id, "abbreviation")) || id, worth, ...(rare && { rare }) };
  });
  return { main, coins: coins.sort((a, b) => b.worth - a.worth) };
}

export function bundleSize(item: Data): number {
  const plain = !rarityIn(valueAt(item.source, "system")) && stored(item, "source.rules") !== "2014";
  return (plain && BUNDLES.get(asString(stored(item, "identifier")))) || 1;
}

/** In the main currency; NaN for a coin that the world does not have. */
export function listedPrice(item: Data): number {
  const value = asNumber(derived(item, "price.value"));
  const { main, perMain } = rates();
  return value > 0 ? exact(value / (perMain.get(asString(derived(item, "price.denomination")) || main) ?? NaN)) : 0;
}

export function priced(source: object, price: number): Values {
  const { main, perMain } = rates();
  const inCoin = (id: string) => exact(price * bundleSize({ source }) * (perMain.get(id) ?? NaN));
  const usual = currency().coins.flatMap((coin) => (coin.rare ? [] : coin.id));
  const own = asString(stored({ source }, "price.denomination"));
  const coin = [main, own, ...usual].find((id) => Number.isInteger(inCoin(id))) ?? usual.at(-1) ?? main;
  return { "system.price.value": inCoin(coin), "system.price.denomination": coin };
}

export function purse(actor: ActorData): Pile[] {
  const { coins } = currency();
  return [actor, ...actor.items.filter((item) => item.source.type === "container")].flatMap((holder) =>
    coins
      .map(({ id }) => ({
        uuid: holder.uuid,
        path: `system.currency.${id}`,
        coin: id,
        count: Math.max(0, Math.floor(asNumber(stored(holder, `currency.${id}`)))),
      }))
      // Change goes to the actor, not into a bag.
      .filter((pile) => pile.count || holder === actor),
  );
}

/** The books count in gold, which need not be the world's main coin. */
export function goldPiece(): number {
  return listedPrice({ source: { system: { price: { value: 1, denomination: "gp" } } } }) || 1;
}
