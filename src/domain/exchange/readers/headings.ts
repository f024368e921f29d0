// Which field a spreadsheet's heading stands for.

import type { Locale } from "../../typing/fields";
import { loosely } from "../../typing/loosely";
import { MAX_TYPED_LENGTH, readPrice } from "../../typing/numbers";
import { minutesIn } from "../../typing/times";
import { columnFinder } from "../rows";

/** A sheet with a `creature` column lists what monsters drop, and has only these. */
export const DROP_COLUMNS = ["creature", "name", "dc", "skill", "count", "price", "description", "img"];

/** Other people's words for each column, without their spaces and punctuation. */
const SPELLINGS: Record<string, string> = {
  name: "item itemname items product productname result recipe recipename craftable part partname drop loot component",
  price: "value itemvalue itemprice itemcost craftingvalue baseprice basecost basevalue marketprice worth gp sellprice",
  description: "desc itemdescription details text flavortext flavourtext",
  img: "image icon picture",
  ingredients: "ingredient materials materialsrequired requiredmaterials components reagents requires inputs",
  toolsNeeded: "tool toolsrequired requiredtools toolrequired requiredtool",
  minutes: "time craftingtime crafttime duration timeinminutes",
  dc: "craftingdc craftdc harvestdc harvestingdc checkdc skilldc numbertoreach",
  skill: "check skillcheck harvestskill craftingskill",
  yield: "yields makes",
  creature: "creaturename monster monstername source droppedby",
  count: "quantity qty amount number",
};

const MEANINGS = new Map(
  Object.entries(SPELLINGS).flatMap(([column, words]) =>
    [column.toLowerCase(), ...words.split(" ")].map((word) => [word, column]),
  ),
);

export interface Column {
  /** Undefined for one that is ignored. */
  name?: string;
  /** What the heading says that its bare numbers count: "gp" or "hours". */
  unit?: string;
}

/** Gives the column that a heading stands for. The module's own names and labels come before other people's. */
export function headingReader(locale: Locale): (heading: string) => Column {
  const own = columnFinder(locale);
  const columnOf = (words: string): string | undefined => own(words) ?? MEANINGS.get(loosely(words));
  const isUnit = (word: string): boolean =>
    minutesIn(word, locale.say) !== undefined || typeof readPrice(`1 ${word}`, locale.currency) === "number";
  return (heading) => {
    const whole = heading.length > MAX_TYPED_LENGTH ? undefined : columnOf(heading);
    if (whole || heading.length > MAX_TYPED_LENGTH) return { name: whole };
    const [, words = "", unit = ""] =
      /^(.+?)[ _,]*(?:[([] ?(?:in )?|[ _](?:in[ _])?)([\p{L}\p{Sc} ]+?)[ )\]]*$/u.exec(heading.normalize("NFKC")) ?? [];
    if (isUnit(unit)) return { name: columnOf(words), unit };
    return { name: /[)\]]$/.test(heading) && columnOf(words) === "name" ? "name" : undefined };
  };
}

/** Settles what only the whole header row can tell. Of two columns for one field, one under its own name wins. */
export function columnsOf(headings: string[], read: (heading: string) => Column): Column[] {
  const columns = headings.map(read);
  const has = (...names: string[]): boolean => columns.some(({ name = "" }) => names.includes(name));
  const isPriceList = !has("price", "uuid", "ruleset", "ingredients");
  const isDrops = has("creature") && (has("dc", "count") || headings.some((one) => /creature|monster/i.test(one)));
  const named = columns.map(({ name, unit }, place): Column => {
    const meant =
      (name === "cost" && isPriceList && "price") ||
      (isDrops && loosely(headings[place] ?? "") === "quantity" && "count") ||
      name;
    const fits = isDrops ? DROP_COLUMNS.includes(meant ?? "") : meant !== "creature" && meant !== "count";
    return { name: fits ? meant : undefined, unit };
  });
  const isSpelling = (place: number): boolean =>
    SPELLINGS[named[place]?.name ?? ""]?.split(" ").includes(loosely(headings[place] ?? "")) ?? false;
  const outranked = (place: number): boolean =>
    isSpelling(place) &&
    named.some(
      ({ name }, other) => name === named[place]?.name && other !== place && (other < place || !isSpelling(other)),
    );
  return named.map((column, place) => (outranked(place) ? {} : column));
}
