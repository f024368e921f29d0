import { text, type Text } from "../../rules/text";
import type { Ingredient, Option } from "../blueprints/blueprint";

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

/** An item that is only named has a blank UUID. */
export function readNeeds(typed: string): Ingredient[] | Text {
  const needs: Ingredient[] = [];
  for (const part of typed
    .split(/[;\n]/)
    .map((entry) => entry.trim())
    .filter(Boolean)) {
    const [, count = "1", rest = part] = /^([-\d.,]+)\s*(?:[x×*]\s+|[×*]|x(?=#)|\s)\s*(.+)$/i.exec(part) ?? [];
    if (!/^[1-9]\d*$/.test(count)) return text("exchange.badCount", { typed: part });
    needs.push({
      count: Number(count),
      any: rest
        .split("|")
        .map((option) => option.trim())
        .filter(Boolean)
        .map(readOption),
    });
  }
  return needs;
}
