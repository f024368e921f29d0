import { inputName, inputProblem } from "../commands/dispatch/input";
import { isRecord, type Values } from "../core/json";
import { refuse, Refused } from "../core/refusal";
import { text, type Value } from "../core/text";
import { uuidOf } from "../core/uuids";
import { findDocument, itemData } from "../foundry/documents";
import { liveEnv, me } from "../foundry/world";
import type { ItemData } from "../model/ports/world";
import type { JobInput } from "../model/records/job-input";
import { shownItem } from "../queries/api/items";
import { rulesets } from "../rules/registry";
import type { Choices, Document } from "./types";

/** What a job holds beside its fields, so that one from `jobFor` can be given back as choices. */
const WORKED_OUT = ["coin", "team", "condition", "facts", "recipe"];

/** No job field goes deeper than a list of skills, each with a name and a target. */
const MOST_DEPTH = 2;

const isText = (value: unknown): boolean => typeof value === "string";
const isSwitch = (value: unknown): boolean => typeof value === "boolean";
const isDocument = (value: unknown): boolean => isText(value) || isText((value as { uuid?: unknown } | null)?.uuid);
const isMember = (value: unknown): boolean =>
  isDocument(value) || (isRecord(value) && isDocument(value.actor) && isText(value.role));
const listOf = (fits: (value: unknown) => boolean) => (value: unknown) => Array.isArray(value) && value.every(fits);

/** The choices that are no job fields, each with its test and the input that it becomes. */
const OWN: Record<string, [fits: (value: unknown) => boolean, input: string]> = {
  ruleset: [isText, "ruleset"],
  blueprint: [isText, "blueprint"],
  name: [isText, "name"],
  with: [listOf(isMember), "crew"],
  use: [listOf(isDocument), "use"],
  spell: [isDocument, "spell"],
  enchantment: [isText, "enchantment"],
  onto: [isDocument, "onto"],
  from: [isDocument, "from"],
  buyMissing: [isSwitch, "buyMissing"],
  fromStash: [isSwitch, "fromStash"],
  toStash: [isSwitch, "toStash"],
  overrule: [isSwitch, "overrule"],
};

/** What JSON would turn into null, or could not carry, must not pass for a blank. */
function isPlain(value: unknown, depth: number): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return value === null || isText(value) || isSwitch(value);
  return depth > 0 && Object.values(value).every((part) => part === undefined || isPlain(part, depth - 1));
}

function labelOf(name: string): Value {
  const fields = rulesets().flatMap((ruleset) => ruleset.fields());
  return fields.find((field) => field.name === name)?.label ?? name.slice(0, 60);
}

function mustBeSound(choices: unknown): void {
  if (!isRecord(choices)) throw new Refused([inputProblem(text("input.choices"), choices)]);
  const problems = Object.entries(choices).flatMap(([name, value]) => {
    if (value === undefined || WORKED_OUT.includes(name)) return [];
    const [fits, input] = Object.hasOwn(OWN, name) ? (OWN[name] ?? []) : [];
    if (fits) return fits(value) ? [] : inputProblem(inputName(input), value);
    return isPlain(value, MOST_DEPTH) ? [] : inputProblem(labelOf(name), value);
  });
  if (problems.length) throw new Refused(problems);
}

export function jobInputOf(item: Document | null, task: JobInput["task"], choices: Choices = {}): JobInput {
  mustBeSound(choices);
  const {
    ruleset = "",
    buyMissing = false,
    with: others = [],
    fromStash = true,
    toStash = false,
    name = "",
    use = [],
    overrule = false,
    blueprint,
    spell,
    enchantment,
    onto,
    from,
    task: asked,
    ...fields
  } = choices;
  const given = Object.entries(fields).filter(([field, value]) => value !== undefined && !WORKED_OUT.includes(field));
  return {
    item: item === null ? null : uuidOf(item),
    task: task === "repair" && asked === "improve" ? asked : task,
    given: Object.fromEntries(given) as Values,
    use: (use as Document[]).map(uuidOf),
    blueprint,
    spell: spell && uuidOf(spell),
    enchantment,
    onto: onto && uuidOf(onto),
    from: from && uuidOf(from),
    crew: others.map((other) =>
      typeof other === "object" && "actor" in other && "role" in other
        ? { uuid: uuidOf(other.actor), role: other.role }
        : { uuid: uuidOf(other), role: "" },
    ),
    ruleset,
    buyMissing,
    fromStash,
    toStash,
    name,
    overrule,
    img: "",
    target: "",
  };
}

/** An item from a compendium must be given as a document, since it cannot be loaded without waiting. */
export function findItem(item: Document): ItemData {
  const found = typeof item === "string" ? findDocument(item) : (item as Partial<FoundryItem> | undefined);
  if (found?.documentName !== "Item") refuse("workshop.noItem");
  return shownItem(liveEnv(), me(), itemData(found as FoundryItem));
}
