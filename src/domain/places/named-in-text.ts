// The item, and how many of it, that a row of text names.

import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { byTypedName, foldTypedName, likeliest } from "../typing/names";

const COUNT = String.raw`(?:\[\[(?:/\w+ )?)?(\d*d?\d+(?: ?[+-] ?\d+)?)(?:\]\](?:\{[^}]*\})?)?`;
/** "2 Ropes", "1d4 + 1 Ropes", "2 x Rope" or "[[/r 1d4]] Ropes". */
const LEADING_COUNT = new RegExp(`^${COUNT}(?: ?[x×])? (.+)$`, "i");
/** "Rope (x2)", "Rope (1d4)" or "Rope x2". */
const TRAILING_COUNT = new RegExp(`^(.+?) ?(?:\\([x×]? ?${COUNT} ?[x×]?\\)|(?<= )[x×] ?${COUNT})$`, "i");
const LINK = /@(UUID|Compendium|Item)\[([^\]]+)\](?:\{([^}]*)\})?/g;
/** No item has a longer name, and no longer text is searched for one. */
const MOST_IN_NAME = 300;

export type ItemNamer = (name: string) => ItemData | undefined;

export function withoutLinks(words: string): string {
  return words.replace(LINK, (_link, _kind, id: string, label?: string) => label ?? id);
}

export function splitCount(words: string): { name: string; count: string } {
  const bare = words.replace(/\.$/, "");
  if (bare.length > MOST_IN_NAME) return { name: bare, count: "1" };
  const [, leading, after] = LEADING_COUNT.exec(bare) ?? [];
  const [, before, inBrackets, trailing] = (after ? null : TRAILING_COUNT.exec(bare)) ?? [];
  return { name: after ?? before ?? bare, count: leading ?? inBrackets ?? trailing ?? "1" };
}

/** The name as it is, and then as it would be in the singular in English. */
function spellings(name: string): string[] {
  const endings: [RegExp, string][] = [
    [/s$/, ""],
    [/es$/, ""],
    [/ies$/, "y"],
    [/ves$/, "f"],
    [/s(?= of )/, ""],
    [/^an? /i, ""],
  ];
  return [name, ...endings.map(([ending, instead]) => name.replace(ending, instead))];
}

/** Finds among the entries by name. Of namesakes it gives the likeliest. */
export function itemNamer(env: Env, entries: ItemData[]): ItemNamer {
  const byName = byTypedName(entries);
  return (name) =>
    likeliest(
      env,
      spellings(foldTypedName(name))
        .map((one) => byName.get(one))
        .find(Boolean) ?? [],
    )[0];
}

async function itemMeant(env: Env, named: ItemNamer, words: string): Promise<ItemData | undefined> {
  const [[link, kind, id] = []] = words.matchAll(LINK);
  const linked = link === words ? await env.world.item(kind === "UUID" ? (id ?? "") : `${kind}.${id}`) : undefined;
  return linked ?? named(withoutLinks(words));
}

/** Undefined unless the text is only an item's name or a link to it, perhaps with a count. */
export async function itemInText(
  env: Env,
  named: ItemNamer,
  words: string,
): Promise<{ item: ItemData; count: string } | undefined> {
  const whole = await itemMeant(env, named, words);
  if (whole) return { item: whole, count: "1" };
  const { name, count } = splitCount(words);
  const item = await itemMeant(env, named, name);
  return item && { item, count };
}
