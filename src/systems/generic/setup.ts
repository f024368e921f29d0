import { text, type Text, type Values } from "../../rules/text";
import type { ConfigField, Currency } from "../../workshop/adapter";
import { readNumber } from "../../workshop/typing/numbers";
import { asString, exact, nameOf } from "../read";

const ITEM_FIELDS = ["price", "quantity", "rarity", "ml", "size", "category", "weight"] as const;

export type PathName = (typeof ITEM_FIELDS)[number] | "health";

/** The GM's configuration, with whatever is wrong left out and listed in `problems`. */
export interface Setup {
  currency: Currency;
  paths: Partial<Record<PathName, string>>;
  /** Paths by coin id. Under "" is one number in the main coin. */
  purse: Map<string, string>;
  /** Paths by name. */
  skills: [string, string][];
  problems: Text[];
}

const PATH = /^(system|flags)(\.(?!__proto__|constructor|prototype)[\p{L}\p{N}_-]+)+$/u;

export function configFields(): ConfigField[] {
  const field = (name: string, more?: Partial<ConfigField>): ConfigField => ({
    name,
    label: text(`systems.fields.${name}`),
    hint: text(`systems.hints.${name}`),
    type: "text",
    initial: null,
    ...more,
  });
  return [
    field("coins"),
    field("main"),
    ...ITEM_FIELDS.map((name) => field(name, { path: "item" })),
    field("itemType"),
    field("purse", { path: "actor", named: true }),
    field("health", { path: "actor" }),
    field("skills", { path: "actor", named: true }),
    field("modifiers", { type: "boolean", initial: false }),
  ];
}

/** Splits "a = 1, b = 2". A comma before a digit belongs to a number. */
const pairs = (typed: unknown): string[][] =>
  asString(typed)
    .split(/[;\n]|,(?!\d)/)
    .filter((entry) => entry.trim())
    .map((entry) => entry.split(/[=:](.*)/, 2).map((part) => part.trim()));

/** A coin's id is part of a data path, so signs such as "$" are spelled as numbers. */
const coinId = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, (sign) => `_${sign.charCodeAt(0)}`);

function readCurrency(config: Values, problems: Text[]): Currency {
  const typed = pairs(config.coins);
  let coins: Currency["coins"] = typed.map(([label = "", ratio = typed.length > 1 ? "" : "100"]) => {
    const worth = readNumber(ratio);
    return { id: coinId(label), label, worth: typeof worth === "number" && worth > 0 ? worth : 0 };
  });
  // Ratios may be given in the main coin, as "gp = 1, sp = 0.1".
  const unit = Math.min(1, ...coins.map((coin) => coin.worth || 1));
  coins = coins.map((coin) => ({ ...coin, worth: exact(coin.worth / unit) }));
  const wrong = coins.filter(
    ({ id, worth }, place) =>
      !id || !worth || !Number.isInteger(worth) || coins.findIndex((coin) => coin.id === id) < place,
  );
  problems.push(...wrong.map(({ label }) => text("systems.problems.coin", { name: label })));
  // Half a table would misprice everything, so a wrong one is not used at all.
  if (wrong.length || !coins.length) coins = [{ id: "coins", label: nameOf("coins"), worth: 100 }];

  const name = asString(config.main).trim();
  const main = coins.find((coin) => coin.id === coinId(name));
  if (name && !main) problems.push(text("systems.unknownCoin", { name }));
  const { id } = main ?? coins[0]!;
  if (!coins.some((coin) => coin.worth === 1)) {
    coins.push({ id: "fraction", label: nameOf("fraction"), worth: 1, fraction: true });
  }
  return { main: id, coins: coins.sort((a, b) => b.worth - a.worth) };
}

export function readSetup(config: Values): Setup {
  const problems: Text[] = [];
  const currency = readCurrency(config, problems);
  const isPath = (name: string, path: string) =>
    PATH.test(path) || !problems.push(text("systems.problems.path", { field: text(`systems.fields.${name}`), path }));
  const setup: Setup = { currency, paths: {}, purse: new Map(), skills: [], problems };

  for (const name of [...ITEM_FIELDS, "health"] as const) {
    const path = asString(config[name]).trim();
    if (path && isPath(name, path)) setup.paths[name] = path;
  }
  const purse = pairs(config.purse);
  for (const [name = "", given] of purse) {
    const path = given ?? name;
    const id = given === undefined ? "" : coinId(name);
    // Two coins on one field would count it twice.
    const twice = setup.purse.has(id) || [...setup.purse.values()].includes(path) || (!id && purse.length > 1);
    if (twice) problems.push(text("systems.problems.purse"));
    else if (id && !currency.coins.some((coin) => coin.id === id)) problems.push(text("systems.unknownCoin", { name }));
    else if (isPath("purse", path)) setup.purse.set(id, path);
  }
  for (const [name = "", path] of pairs(config.skills)) {
    if (!name || !path) problems.push(text("systems.problems.skill", { typed: name || asString(path) }));
    else if (isPath("skills", path)) setup.skills.push([name, path]);
  }
  return setup;
}
