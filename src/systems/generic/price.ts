import { isRecord, type Json, type Values } from "../../core/json";
import { numberAt, valueAt } from "../../core/paths";
import { text, type Text } from "../../core/text";
import { canWrite } from "../../domain/settings/can-write";
import { readNumber, readPrice, writeNumber } from "../../domain/typing/numbers";
import type { Currency, ItemFacts } from "../../model/ports/adapter";
import { asRecord, asString, exact } from "../common/read";
import { coinNamed, mainCoin, realCoins, type Coin } from "./coins";
import { coinFields, guessesFor, likeStored, numberIn, ownFlag, pathIn, readField, unwrapped } from "./fields";
import type { Setup } from "./setup";

/** Where an item lists its price. */
interface Listing {
  /** Dearest first. One with no coin holds the whole price. */
  fields: { path: string; coin?: Coin }[];
  /** A coin that the price is partly in, and that the world lacks. */
  unknownCoin?: string;
}

const OWN_PRICE = ownFlag("price");

export const pricePlaces = ({ price }: Setup): string[] => (price.size ? [...price.values()] : guessesFor("price"));

/** The group that a price's `value` is in. Systems that descend from dnd5e name its coin there. */
export const groupOf = (path: string): string => path.replace(/\.value$/, "");

function listingAt(source: object, place: string, currency: Currency): Listing | undefined {
  const path = unwrapped(source, place);
  for (const group of [place, path]) {
    const fields = coinFields(source, group, currency);
    const amounts = Object.entries(asRecord(valueAt(source, group)));
    const unknown = amounts.find(([key, amount]) => numberIn(amount) && !coinNamed(currency, key));
    if (fields.length) return { fields, unknownCoin: unknown?.[0] };
  }
  const found = valueAt(source, path);
  if (found === undefined || isRecord(found)) return undefined;
  // A world's only coin may go by any name.
  const denomination = realCoins(currency).length > 1 ? asString(valueAt(source, `${groupOf(path)}.denomination`)) : "";
  const coin = coinNamed(currency, denomination);
  return { fields: [{ path, coin }], unknownCoin: coin ? undefined : denomination };
}

export function listingOf(source: object, setup: Setup): Listing {
  const { currency, price } = setup;
  if (price.size && !price.has("")) {
    const fields = currency.coins.flatMap((coin) => {
      const path = price.has(coin.id) && pathIn(source, [price.get(coin.id)!]);
      return path ? { path, coin } : [];
    });
    return { fields };
  }
  for (const place of pricePlaces(setup)) {
    const listing = listingAt(source, place, currency);
    if (listing) return listing;
  }
  return { fields: [] };
}

const takesPrice = (source: object, { fields, unknownCoin }: Listing): boolean =>
  fields.length > 0 && !unknownCoin && fields.every(({ path }) => canWrite(source, path));

const bundleSize = (source: object, setup: Setup): number =>
  Math.max(1, numberIn(readField(source, setup, "bundle")) ?? 1);

/** In the main coin. */
function amountIn(found: unknown, coin: Coin | undefined, currency: Currency): number | Text {
  const typed = typeof found === "number" ? found : String(found ?? "").trim();
  if (!typed) return 0;
  if (!coin) return readPrice(typed, currency);
  const count = typeof typed === "number" ? typed : readNumber(typed);
  const checked = typeof count === "number" ? readPrice(count, currency) : count;
  return typeof checked === "number" ? (checked * coin.worth) / mainCoin(currency).worth : checked;
}

function listedPrice(source: object, { fields, unknownCoin }: Listing, currency: Currency): number | Text {
  if (unknownCoin) return text("systems.unknownCoin", { name: unknownCoin });
  let total = 0;
  for (const { path, coin } of fields) {
    const amount = amountIn(valueAt(source, path), coin, currency);
    if (typeof amount !== "number") return amount;
    total += amount;
  }
  return exact(total);
}

export function priceFacts(source: object, setup: Setup): Pick<ItemFacts, "price" | "priceProblem" | "bundle"> {
  const listing = listingOf(source, setup);
  const listed = listedPrice(source, listing, setup.currency);
  const own = numberAt(source, OWN_PRICE);
  if (own !== undefined && (!listed || !takesPrice(source, listing))) return { price: own > 0 ? own : null };
  if (typeof listed !== "number") return { price: null, priceProblem: listed };
  if (!listed) return { price: null };
  const size = bundleSize(source, setup);
  return size > 1 ? { price: exact(listed / size), bundle: { size, price: listed } } : { price: listed };
}

/** A price that is text keeps naming its coin, in a world that has several. */
function wholePrice(source: object, path: string, price: number, currency: Currency): Json {
  const coins = realCoins(currency);
  if (coins.length < 2 || !/\p{L}/u.test(asString(valueAt(source, path)))) return likeStored(source, path, price);
  const smallest = exact(price * mainCoin(currency).worth);
  const coin = coins.find(({ worth }) => smallest >= worth && smallest % worth === 0) ?? coins.at(-1)!;
  return `${writeNumber(smallest / coin.worth)} ${coin.label}`;
}

/**
 * Only fields that the item already has are named, or else our own flag, which can be removed again. So writing back
 * what they held restores the item exactly.
 */
export function priced(source: object, setup: Setup, price: number): Values {
  const listing = listingOf(source, setup);
  if (!takesPrice(source, listing)) return { [OWN_PRICE]: price };
  const listed = exact(price * bundleSize(source, setup));
  const changes: Values = {};
  // A field for one coin often takes whole numbers only.
  let left = Math.round(listed * mainCoin(setup.currency).worth);
  for (const [place, { path, coin }] of listing.fields.entries()) {
    if (!coin) return { [path]: wholePrice(source, path, listed, setup.currency) };
    const isLast = place === listing.fields.length - 1;
    const count = isLast ? exact(left / coin.worth) : Math.floor(left / coin.worth);
    changes[path] = likeStored(source, path, count);
    left -= count * coin.worth;
  }
  return changes;
}
