import type { Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { readNumber } from "../../domain/typing/numbers";
import type { Currency } from "../../model/ports/adapter";
import { asString, exact, nameOf } from "../common/read";

export type Coin = Currency["coins"][number];

/** Notes what is wrong with one of the GM's settings. */
export type Complain = (field: string, problem: Text) => void;

/** The id of the decimals, and keys that no data path may have. */
const RESERVED = /^(fraction|constructor|prototype)$/;

/** Splits "a = 1, b = 2". A comma before a digit belongs to a number. */
export const pairs = (typed: unknown): string[][] =>
  asString(typed)
    .split(/[;\n]|,(?!\d)/)
    .filter((entry) => entry.trim())
    .map((entry) => entry.split(/[=:](.*)/, 2).map((part) => part.trim()));

/** A coin's id is part of a data path, so signs such as "$" are spelled as numbers. */
const coinId = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, (sign) => `_${sign.charCodeAt(0)}`);

export const realCoins = ({ coins }: Currency): Coin[] => coins.filter((coin) => !coin.fraction);

export const coinNamed = (currency: Currency, name: string): Coin | undefined =>
  realCoins(currency).find(({ id }) => id === coinId(name));

export const mainCoin = ({ coins, main }: Currency): Coin => coins.find(({ id }) => id === main)!;

export const smallestCoin = ({ coins }: Currency): Coin => coins.at(-1)!;

export function readCurrency(config: Values, complain: Complain): Currency {
  const typed = pairs(config.coins);
  let coins: Coin[] = typed.map(([label = "", ratio = typed.length > 1 ? "" : "100"]) => {
    const worth = readNumber(ratio);
    return { id: coinId(label), label, worth: typeof worth === "number" && worth > 0 ? worth : 0 };
  });
  // Ratios may be given in the main coin, as "gp = 1, sp = 0.1".
  const unit = Math.min(1, ...coins.map((coin) => coin.worth || 1));
  coins = coins.map((coin) => ({ ...coin, worth: exact(coin.worth / unit) }));
  const wrong = coins.filter(({ id, worth }, place) => {
    const ownName = id && !RESERVED.test(id) && coins.findIndex((coin) => coin.id === id) === place;
    return !ownName || !worth || !Number.isInteger(worth);
  });
  for (const { label } of wrong) complain("coins", text("systems.problems.coin", { name: label }));
  // Half a table would misprice everything, so a wrong one is not used at all.
  if (wrong.length || !coins.length) {
    coins = [{ id: "coins", label: nameOf("coins"), singular: nameOf("coin"), worth: 100 }];
  }

  const name = asString(config.main).trim();
  const main = coins.find((coin) => coin.id === coinId(name));
  if (name && !main) complain("main", text("systems.unknownCoin", { name }));
  const { id } = main ?? coins[0]!;
  if (!coins.some((coin) => coin.worth === 1)) {
    coins.push({ id: "fraction", label: nameOf("fraction"), worth: 1, fraction: true });
  }
  for (const [word = "", label = ""] of pairs(config.coinWords)) {
    const coin = coins.find((known) => known.id === coinId(label));
    if (coin) coin.words = [...(coin.words ?? []), word];
    else complain("coinWords", text("systems.unknownCoin", { name: label || word }));
  }
  return { main: id, coins: coins.sort((a, b) => b.worth - a.worth) };
}
