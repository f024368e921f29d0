import { text, type Text } from "../../core/text";
import { alternativesOf, type Formula, type Ingredient, type Option, type Output } from "../../model/records/blueprint";
import { OUTPUT_ROLES } from "../../rules/contract/recipe";
import { clipped, singleSpaced } from "../typing/fields";
import { loosely } from "../typing/loosely";
import { readNumber } from "../typing/numbers";

// Ingredients and tools in one cell: "2 x Iron Ingot [Item.abc] | #metal; 1 x Leather".

function writeNamed(name: string, id: string): string {
  return `${name.replace(/[;|[\]\n]/g, " ")} [${id}]`;
}

function writeOption(option: Option): string {
  return "tag" in option ? `#${option.tag}` : writeNamed(option.name, option.uuid);
}

export function writeNeeds(needs: Ingredient[]): string {
  const writeWay = ({ count, any }: Ingredient): string => `${count} x ${any.map(writeOption).join(" | ")}`;
  return needs.map((need) => alternativesOf(need).map(writeWay).join(" | ")).join("; ");
}

/** As needs, with any role but a by-product's after it: "2 x Slag [Item.abc]; 1 x Ash [Item.def] (failure)". */
export function writeOutputs(outputs: Output[] = []): string {
  const roleOf = ({ role, weight }: Output): string =>
    role === "by-product" ? "" : ` (${[role, weight ?? []].flat().join(" ")})`;
  return outputs.map((output) => `${output.count} x ${writeOption(output)}${roleOf(output)}`).join("; ");
}

function readNamed(typed: string): { name: string; uuid: string } {
  const open = typed.endsWith("]") ? typed.lastIndexOf("[") : -1;
  return open < 0
    ? { name: typed, uuid: "" }
    : { name: typed.slice(0, open).trim(), uuid: typed.slice(open + 1, -1).trim() };
}

function readOption(typed: string): Option {
  return typed.startsWith("#") ? { tag: typed.slice(1) } : readNamed(typed);
}

/** "2 x Rope", "2x Rope", "2×Rope" or "2 Rope". */
const COUNTED = /^([-\d.,]+(?:e[-+]\d+)?) ?(?:[x×*] |[×*]|x(?=#)| ) ?(.+)$/i;

/** After a "|", an option may have a count of its own: "2 x Ingot | 1 x Sword". */
function readAlternative(typed: string, usual: number): Option {
  const [, digits, rest = typed] = /^([1-9]\d{0,4}) ?[x×] (.+)$/i.exec(typed) ?? [];
  return { ...readOption(rest), ...(digits && Number(digits) !== usual && { instead: Number(digits) }) };
}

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
    needs.push({
      count,
      any: partsOf(rest, /\|/).map((option, place) => (place ? readAlternative(option, count) : readOption(option))),
    });
  }
  return needs;
}

export function readOutputs(typed: string): Output[] | Text {
  const outputs: Output[] = [];
  for (const part of partsOf(typed, /[;\n]/)) {
    const open = part.endsWith(")") ? part.lastIndexOf("(") : -1;
    const [, word, weight] = (open < 0 ? null : /^(\D+)(\d*)$/.exec(loosely(part.slice(open)))) ?? [];
    const role = OUTPUT_ROLES.find((known) => loosely(known) === word);
    const needs = readNeeds(role ? part.slice(0, open) : part);
    if (!Array.isArray(needs)) return needs;
    const [{ count = 0, any: [item, alternative] = [] } = {}] = needs;
    if (!item || "tag" in item || alternative) return text("blueprint.invalid.outputs");
    outputs.push({ ...item, count, role: role ?? "by-product", ...(role && weight && { weight: Number(weight) }) });
  }
  return outputs;
}

export function writeFormulas(formulas: Formula[] = []): string {
  return formulas.map(({ name, id }) => writeNamed(name, id)).join("; ");
}

/** One that is only named has a blank id. */
export function readFormulas(typed: string): Formula[] {
  return partsOf(typed, /[;\n]/)
    .map(readNamed)
    .map(({ name, uuid }) => ({ name, id: uuid }));
}
