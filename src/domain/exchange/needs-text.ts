import { text, type Text } from "../../core/text";
import type { Ingredient, Option } from "../../model/records/blueprint";
import { clipped, singleSpaced } from "../typing/fields";
import { readNumber } from "../typing/numbers";

// Ingredients and tools in one cell: "2 x Iron Ingot [Item.abc] | #metal; 1 x Leather".

export function writeNeeds(needs: Ingredient[]): string {
  const option = (one: Option): string =>
    "tag" in one ? `#${one.tag}` : `${one.name.replace(/[;|[\]\n]/g, " ")} [${one.uuid}]`;
  return needs.map(({ count, any }) => `${count} x ${any.map(option).join(" | ")}`).join("; ");
}

function readOption(typed: string): Option {
  if (typed.startsWith("#")) return { tag: typed.slice(1) };
  const open = typed.endsWith("]") ? typed.lastIndexOf("[") : -1;
  return open < 0
    ? { name: typed, uuid: "" }
    : { name: typed.slice(0, open).trim(), uuid: typed.slice(open + 1, -1).trim() };
}

/** "2 x Rope", "2x Rope", "2×Rope" or "2 Rope". */
const COUNTED = /^([-\d.,]+(?:e[-+]\d+)?) ?(?:[x×*] |[×*]|x(?=#)| ) ?(.+)$/i;

function partsOf(typed: string, separator: RegExp): string[] {
  return typed.split(separator).map(singleSpaced).filter(Boolean);
}

/** An item that is only named has a blank UUID. */
export function readNeeds(typed: string): Ingredient[] | Text {
  const needs: Ingredient[] = [];
  for (const part of partsOf(typed, /[;\n]/)) {
    const [, digits = "1", rest = part] = COUNTED.exec(part) ?? [];
    const count = readNumber(digits);
    if (typeof count !== "number" || !Number.isInteger(count) || count < 1)
      return text("exchange.badCount", { typed: clipped(part) });
    needs.push({ count, any: partsOf(rest, /\|/).map(readOption) });
  }
  return needs;
}
