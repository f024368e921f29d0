import { text } from "../core/text";
import { listedName } from "../domain/blueprints/listed-name";
import { waysToMake } from "../domain/jobs/blueprint-choice";
import { isSpell } from "../domain/jobs/scroll";
import { productItem, type SourceItem } from "../domain/jobs/source-item";
import { readBy } from "../domain/users/secret";
import { actorOf, type Env } from "../model/ports/env";
import type { ItemData, UserData } from "../model/ports/world";
import type { Option } from "../model/records/blueprint";
import type { Subject } from "../rules/contract/ruleset";

export interface Entry extends SourceItem {
  /** The name as a search sees it. */
  folded: string;
  /** Likewise the names and tags of its ingredients. */
  madeFrom: string;
}

export type Kind = Subject["category"] | "consumable";

export interface Filter {
  search: string;
  /** Blank for all. */
  kind: string;
  rarity: string;
  /** Each must pass an entry. */
  only: ((entry: Entry) => boolean)[];
  /** The keys of entries that come before the rest. */
  first: string[];
}

export function fold(words: string): string {
  return words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** A secret ingredient goes by the name that the user would be shown, so no search gives it away. */
function searchName(env: Env, user: UserData, option: Option): string {
  if ("tag" in option) return option.tag;
  const name = listedName(env, option);
  return typeof name === "string" ? name : env.world.say(readBy(text("plain", { text: name }), user));
}

function ingredientWords(env: Env, user: UserData, { blueprint }: SourceItem): string {
  const options = (blueprint?.ingredients ?? []).flatMap(({ any }) => any);
  return fold(options.map((option) => searchName(env, user, option)).join(" "));
}

/** The entries so far, and whether there are more to come. */
export interface Listing {
  entries: Entry[];
  isWhole: boolean;
}

const byFolded = (a: { folded: string }, b: { folded: string }): number =>
  a.folded < b.folded ? -1 : Number(a.folded > b.folded);

/**
 * Lists those of the items that this user may see and this actor may make, by name and once for each blueprint. The
 * function that it gives reads on until so many items have been looked at, since a large world takes seconds.
 */
export function lister(env: Env, user: UserData, actor: string, items: ItemData[]): (upTo: number) => Listing {
  const spells = actorOf(env, actor).items.filter(
    (item) => isSpell(env, item) && env.system.products?.scribing?.holds(undefined, item),
  );
  const sorted = [...items, ...spells].map((item) => ({ item, folded: fold(item.source.name) })).sort(byFolded);
  const entries: Entry[] = [];
  let read = 0;
  const entryFor = (source: SourceItem): Entry => {
    const folded = fold(`${productItem(source).source.name} ${source.blueprint?.label ?? ""}`.trimEnd());
    return { ...source, folded, madeFrom: ingredientWords(env, user, source) };
  };
  return (upTo) => {
    for (const { item } of sorted.slice(read, upTo))
      entries.push(...waysToMake(env, user, actor, item).map(entryFor).sort(byFolded));
    read = Math.max(read, upTo);
    return { entries, isWhole: read >= sorted.length };
  };
}

export function kindOf({ facts }: Entry): Kind {
  return facts.consumable ? "consumable" : facts.category;
}

export function isRecipe({ blueprint }: Entry): boolean {
  return Boolean(blueprint?.ingredients.length);
}

/** Livestock, ingots and gems can be made by the rules, but they are not what anyone comes for. */
export function isTradeGood(entry: Entry): boolean {
  return entry.facts.tradeGood && !isRecipe(entry);
}

/** What a search finds by name comes before what it finds by an ingredient. */
export function filtered(entries: Entry[], filter: Partial<Filter>): Entry[] {
  const { search = "", kind, rarity, only = [], first = [] } = filter;
  const words = fold(search).split(/\s+/);
  const matches = entries.filter(
    (entry) =>
      words.every((word) => entry.folded.includes(word) || entry.madeFrom.includes(word)) &&
      (!kind || kindOf(entry) === kind) &&
      (!rarity || entry.facts.rarity === rarity) &&
      only.every((passes) => passes(entry)),
  );
  const pinned = new Set(first);
  const isNamed = ({ folded }: Entry): number => Number(words.every((word) => folded.includes(word)));
  const isPinned = ({ key }: Entry): number => Number(pinned.has(key));
  const phrase = words.join(" ").trim();
  const leads = ({ folded }: Entry): number => Number(folded.startsWith(phrase));
  return matches.sort(
    (a, b) =>
      isNamed(b) - isNamed(a) ||
      isPinned(b) - isPinned(a) ||
      leads(b) - leads(a) ||
      Number(isTradeGood(a)) - Number(isTradeGood(b)),
  );
}
