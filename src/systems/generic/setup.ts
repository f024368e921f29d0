import { isDataPath, isWritablePath } from "../../core/data-path";
import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { ConfigField, Currency } from "../../model/ports/adapter";
import type { FieldProblem } from "../../rules/contract/field";
import { asString } from "../common/read";
import { coinNamed, pairs, readCurrency, type Complain } from "./coins";
import { keptCoins, type KeptCoin } from "./kept-coins";
import { SKILL_SCALES } from "./skill-scales";
import { itemTypes, typeLabel } from "./world";

const DESCRIPTIVE = ["quantity", "rarity", "ml", "size", "category", "weight"] as const;

/** The settings that hold one path on an item. */
export const ITEM_PATHS = [...DESCRIPTIVE, "bundle", "identified", "unidentifiedName"] as const;

/** Where the bonuses of an item's quality are added. */
export const BONUS_PATHS = { attack: "attackBonus", damage: "damageBonus", armour: "armourBonus" } as const;

export type PathName = (typeof ITEM_PATHS)[number] | (typeof BONUS_PATHS)[keyof typeof BONUS_PATHS] | "health";

/** The GM's configuration, with whatever is wrong left out and listed in `problems`. */
export interface Setup {
  currency: Currency;
  kept: KeptCoin[];
  paths: Partial<Record<PathName, string>>;
  /** Paths by coin id. Under "" is one field for all coins. */
  price: Map<string, string>;
  purse: Map<string, string>;
  /** Item names by coin id. */
  coinItems: Map<string, string>;
  unidentifiedValue: string;
  itemType: string;
  /** The types of Item that are physical things, in lower case. With none, they are guessed. */
  itemTypes: string[];
  /** Sums of paths, by name. */
  skills: [string, string][];
  /** The type of Item that holds a skill, and the sum of paths that gives its value. */
  skillItems: string;
  skillValue: string;
  skillScale: string;
  craftSkill: string[];
  problems: FieldProblem[];
}

/** Play cannot go on without writing these. Any other field is of use even if it can only be read. */
const MUST_BE_WRITTEN = ["purse", "quantity", ...Object.values(BONUS_PATHS)];

const labelOf = (name: string) => text(`systems.fields.${name}`);

export function configFields(): ConfigField[] {
  const field = (name: string, more?: Partial<ConfigField>): ConfigField => ({
    name,
    label: labelOf(name),
    hint: text(`systems.hints.${name}`),
    type: "text",
    initial: null,
    ...more,
  });
  const types = itemTypes().map((value) => ({ value, label: text("plain", { text: typeLabel(value) }) }));
  return [
    field("coins"),
    field("main"),
    field("coinWords"),
    field("purse", { path: "actor", named: true }),
    field("coinItems"),
    field("price", { path: "item", named: true }),
    field("noPrices", { type: "boolean", initial: false }),
    field("bundle", { path: "item" }),
    ...DESCRIPTIVE.map((name) => field(name, { path: "item" })),
    field("identified", { path: "item" }),
    field("unidentifiedValue"),
    field("unidentifiedName", { path: "item" }),
    field("itemTypes"),
    field("itemType", { type: "select", options: types }),
    ...Object.values(BONUS_PATHS).map((name) => field(name, { path: "item" })),
    field("health", { path: "actor" }),
    field("skills", { path: "actor", named: true }),
    field("skillItems"),
    field("skillValue"),
    field("skillScale", {
      type: "select",
      options: SKILL_SCALES.map((value) => ({ value, label: text(`systems.scales.${value}`) })),
    }),
    field("craftSkill"),
  ];
}

function isUsable(name: string, path: string, complain: Complain): boolean {
  const values = { field: labelOf(name), path };
  if (!isDataPath(path)) complain(name, text("systems.problems.path", values));
  else if (isWritablePath(path) || !MUST_BE_WRITTEN.includes(name)) return true;
  else complain(name, text("settings.path.unwritable", values));
  return false;
}

/** Reads "gp = this, sp = that" by coin id, or one entry alone under "". */
function readPerCoin(config: Values, name: string, currency: Currency, complain: Complain): Map<string, string> {
  const entries = pairs(config[name]);
  const found = new Map<string, string>();
  for (const [first = "", second] of entries) {
    const value = second ?? first;
    const id = second === undefined ? "" : coinNamed(currency, first)?.id;
    if (id === undefined) {
      complain(name, text("systems.unknownCoin", { name: first }));
      continue;
    }
    // Two coins in one place would count it twice.
    const twice = found.has(id) || [...found.values()].includes(value) || (!id && entries.length > 1);
    if (twice || !value) complain(name, text("systems.problems.perCoin", { field: labelOf(name) }));
    else found.set(id, value);
  }
  return found;
}

function readCoinItems(config: Values, { currency, purse }: Pick<Setup, "currency" | "purse">, complain: Complain) {
  const items = new Map<string, string>();
  for (const [coin, name] of readPerCoin(config, "coinItems", currency, complain)) {
    const id = coin || currency.main;
    if (!purse.has(id) && !purse.has("")) items.set(id, name);
    else complain("coinItems", text("systems.problems.fieldAndItem", { name }));
  }
  return items;
}

const listIn = (typed: unknown): string[] => pairs(typed).map(([entry = ""]) => entry);

export const sumTerms = (sum: string): string[] => sum.split("+").map((term) => term.trim());

function isUsableSum(name: string, sum: string, complain: Complain): boolean {
  const paths = sumTerms(sum).map((term) => term.replace(/^actor\./, "").replace(/\{[\w.-]+\}/g, "key"));
  return paths.every((path) => isUsable(name, path, complain));
}

export function readSetup(config: Values): Setup {
  const problems: FieldProblem[] = [];
  const complain: Complain = (field, problem) => problems.push({ ...problem, field });
  const currency = readCurrency(config, complain);
  const coinPaths = (name: string) =>
    new Map([...readPerCoin(config, name, currency, complain)].filter(([, path]) => isUsable(name, path, complain)));
  const purse = coinPaths("purse");
  const skillValue = asString(config.skillValue).trim();
  const setup: Setup = {
    currency,
    kept: keptCoins(config.keptCoins, currency),
    paths: {},
    price: coinPaths("price"),
    purse,
    coinItems: readCoinItems(config, { currency, purse }, complain),
    unidentifiedValue: asString(config.unidentifiedValue).trim(),
    itemType: asString(config.itemType),
    itemTypes: listIn(config.itemTypes).map((type) => type.toLowerCase()),
    skills: [],
    skillItems: asString(config.skillItems).trim(),
    skillValue: skillValue && isUsableSum("skillValue", skillValue, complain) ? skillValue : "",
    // Before there were scales, a checkbox marked skills as modifiers.
    skillScale: asString(config.skillScale) || (config.modifiers === true ? "modifier" : ""),
    craftSkill: listIn(config.craftSkill),
    problems,
  };
  for (const name of [...ITEM_PATHS, ...Object.values(BONUS_PATHS), "health"] as const) {
    const path = asString(config[name]).trim();
    if (path && isUsable(name, path, complain)) setup.paths[name] = path;
  }
  for (const [name = "", path] of pairs(config.skills)) {
    if (!name || !path) complain("skills", text("systems.problems.skill", { typed: name || asString(path) }));
    else if (isUsableSum("skills", path, complain)) setup.skills.push([name, path]);
  }
  return setup;
}
