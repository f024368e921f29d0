import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import type { Currency, Pile } from "../../model/ports/system-setup";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asNumber, asString, derived, exact, nameOf, stored, type Data } from "../common/read";
import { goldPiece, isStarfinder } from "./starfinder";

const COINS: Currency = {
  main: "gp",
  coins: [
    { id: "pp", label: "pp", worth: 1000, rare: true },
    { id: "gp", label: "gp", worth: 100 },
    { id: "sp", label: "sp", worth: 10 },
    { id: "cp", label: "cp", worth: 1 },
  ],
};

/** A UPB is worth a credit. It is spent like one, but last, and is never given as change. */
const CREDITS: Currency = {
  main: "credits",
  coins: [
    { id: "pp", label: "pp", worth: 100, rare: true },
    { id: "gp", label: "gp", worth: 10, rare: true },
    { id: "upb", label: "UPB", worth: 1, rare: true },
    { id: "credits", label: "credits", singular: "credit", worth: 1 },
  ],
};

export const currency = (): Currency => (isStarfinder() ? CREDITS : COINS);

const isCredstick = (item: Data): boolean => stored(item, "category") === "credstick";

const isUpb = (item: Data): boolean => stored(item, "slug") === "upb";

/** The system renamed the field that marks coins. */
export const isMoney = (item: Data): boolean =>
  stored(item, "category") === "coin" || stored(item, "stackGroup") === "coins" || isCredstick(item) || isUpb(item);

export const bundleSize = (item: Data): number => Math.max(1, asNumber(stored(item, "price.per")));

/** Runes and precious materials count only in the prepared price. */
const inCopper = (item: Data): number =>
  COINS.coins.reduce((sum, { id, worth }) => sum + asNumber(derived(item, `price.value.${id}`)) * worth, 0);

/** In the main currency. */
export const listedPrice = (item: Data): number => (inCopper(item) * goldPiece()) / 100;

/** Starfinder has no copper, and its credit is stored as a silver piece. */
const coinFor = (id: string | undefined): string | undefined =>
  isStarfinder() && id ? { pp: "pp", gp: "gp", sp: "credits" }[id] : id;

/** A credstick's balance is its price. */
function pilesIn(item: ItemData): Pile[] {
  const { uuid } = item;
  if (isCredstick(item)) {
    return ["pp", "gp", "sp"].map((id) => {
      const count = asNumber(stored(item, `price.value.${id}`));
      return { uuid, path: `system.price.value.${id}`, coin: coinFor(id) ?? id, count, spendOnly: !isStarfinder() };
    });
  }
  const listed = COINS.coins.find(({ worth }) => worth === inCopper(item) / bundleSize(item));
  const coin = isUpb(item) ? isStarfinder() && "upb" : coinFor(listed?.id);
  const spendOnly = isStarfinder() && { spendOnly: true };
  return coin ? [{ uuid, path: "system.quantity", coin, count: asNumber(stored(item, "quantity")), ...spendOnly }] : [];
}

/** Coins in a bag are the actor's own items too. */
export const purse = (actor: ActorData): Pile[] => actor.items.filter(isMoney).flatMap(pilesIn);

export function coinItem(coin: string): Omit<ItemSource, "_id"> {
  const system: Values =
    coin === "credits"
      ? { category: "credstick", slug: "credstick", quantity: 1, bulk: { value: 0 }, price: { value: { sp: 1 } } }
      : { category: "coin", stackGroup: "coins", quantity: 1, bulk: { value: 1 }, price: { value: { [coin]: 1 } } };
  return { name: nameOf(coin), type: "treasure", system };
}

export const coinCountPath = (coin: string): string | undefined =>
  coin === "credits" ? "system.price.value.sp" : undefined;

export function priced(source: object, inMain: number): Values {
  const price = inMain / goldPiece();
  // Prices are whole coins, so less than a copper each needs a larger bundle.
  let per = bundleSize({ source });
  while (per < 1000 && !Number.isInteger(exact(price * per * 100))) per *= 10;
  const copper = Math.round(price * per * 100);
  const coins = { gp: Math.floor(copper / 100), sp: Math.floor(copper / 10) % 10, cp: copper % 10 };
  return {
    ...(per !== bundleSize({ source }) && { "system.price.per": per }),
    // The system deletes a coin that is set to 0, which undo would take for someone else's edit.
    "system.price.value": Object.fromEntries(Object.entries(coins).filter(([, count]) => count)),
    // The price that we read was already raised for size.
    ...(/^(lg|huge|grg)$/.test(asString(stored({ source }, "size"))) && { "system.price.sizeSensitive": false }),
  };
}
