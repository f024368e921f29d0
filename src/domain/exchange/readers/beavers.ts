// Recipes of the module Beaver's Crafting, which are items with its flag. Its macros are never run.

import { groupedBy } from "../../../core/groups";
import type { Json, Values } from "../../../core/json";
import { numberAt, stringAt, valueAt } from "../../../core/paths";
import { refuse, Refused } from "../../../core/refusal";
import { text, type Text } from "../../../core/text";
import type { Ingredient, Option } from "../../../model/records/blueprint";
import type { Field } from "../../../rules/contract/field";
import { recipeRuleset } from "../../../rules/registry";
import { blueprintFor } from "../../items/blueprint-for";
import { plainName } from "../../items/marks";
import { foldName } from "../../items/names";
import { drawnOutputs } from "../../places/drawn-outputs";
import { clipped, singleSpaced } from "../../typing/fields";
import { foldTypedName } from "../../typing/names";
import { writeNumber } from "../../typing/numbers";
import { jsonRow } from "../rows";
import { importFile, itemMeantBy, skillMeant, type ImportFile, type ReadContext } from "./reader";

export const BEAVERS_FLAG = "flags.beavers-crafting.recipe";

const LABEL = "Beaver's Crafting";

type Component = { uuid: string; name: string; type: string; count: number; kind: string };

const entriesOf = (map: unknown): unknown[] => (typeof map === "object" ? Object.values(map ?? {}) : []);

function componentOf(stored: unknown): Component {
  const [uuid = "", name = "", type = "", kind = ""] = ["uuid", "name", "itemType", "type"].map((key) =>
    stringAt(stored, key),
  );
  return {
    uuid,
    name: singleSpaced(name),
    type,
    kind,
    count: Math.max(1, Math.ceil(Number(valueAt(stored, "quantity")) || 1)),
  };
}

/** Today it stores groups of alternatives. It once stored a flat list, under another name. */
function groupsOf(recipe: unknown, name: string, oldName: string): Component[][] {
  const flat = entriesOf(valueAt(recipe, oldName)).map((stored) => [stored]);
  const groups = flat.length ? flat : entriesOf(valueAt(recipe, name)).map(entriesOf);
  return groups.map((group) => group.map(componentOf)).filter((group) => group.length);
}

function tagFor({ name }: Component): string {
  return foldName(name.replace(/[,;|#[\]]/g, " ")).replace(/^any (of )?(?=.)/, "");
}

function namedBy(context: ReadContext, component: Component): { uuid: string; name: string; type?: string } {
  const item = itemMeantBy(context, component);
  return item ? { uuid: item.uuid, name: plainName(item), type: item.source.type } : { uuid: "", name: component.name };
}

function needOf(context: ReadContext, group: Component[]): Ingredient {
  const count = group[0]?.count ?? 1;
  const any = group.map((component): Option => {
    const option = component.kind === "AnyOf" ? { tag: tagFor(component) } : namedBy(context, component);
    return component.count === count ? option : { ...option, instead: component.count };
  });
  return { count, any };
}

/** Each stage of its tests has alternatives. Before there were tests, a recipe had one skill. */
function checksOf(recipe: unknown): { skill: string; dc: number }[] {
  const stages = entriesOf(valueAt(recipe, "beaversTests.ands") ?? valueAt(recipe, "tests.ands"));
  const tests = [...stages.flatMap((stage) => entriesOf(valueAt(stage, "ors"))), valueAt(recipe, "skill")];
  return tests.flatMap((test) => {
    const dc = Number(["data.dc", "check", "dc"].map((path) => valueAt(test, path)).find(Boolean));
    const skill = ["data.skill", "data.ability", "data.tool", "data.uuid", "uuid", "name"]
      .map((path) => stringAt(test, path))
      .find(Boolean);
    return dc && skill && stringAt(test, "type") !== "hit" ? { skill: skill.replace(/^ability-/, ""), dc } : [];
  });
}

function fieldsOf(context: ReadContext, recipe: unknown): Values {
  const [check] = checksOf(recipe);
  const tool = check && itemMeantBy(context, { uuid: check.skill });
  const [amount, coin] = [Number(valueAt(recipe, "currency.value")), stringAt(recipe, "currency.name") ?? ""];
  const keeps = [
    valueAt(recipe, "beaversTests.consume"),
    valueAt(recipe, "tests.consume"),
    valueAt(recipe, "skill.consume"),
  ].includes(false);
  return {
    cost: amount ? `${writeNumber(amount)} ${coin}` : 0,
    skill: check ? skillMeant(context, tool ? plainName(tool) : check.skill) : null,
    dc: check?.dc ?? null,
    comesBack: check ? (keeps && "all") || "none" : null,
  };
}

/** What is left out of a recipe that is converted all the same. */
function losses(recipe: unknown, results: Component[][]): Text[] {
  const hits = entriesOf(valueAt(recipe, "beaversTests.ands") ?? valueAt(recipe, "tests.ands")).map(
    (stage) => numberAt(stage, "hits") ?? 1,
  );
  const found: [unknown, string][] = [
    [stringAt(recipe, "macro")?.trim(), "macro"],
    [checksOf(recipe).length > 1 || hits.some((count) => count > 1), "checks"],
    [results.some((group) => group.length > 1), "choice"],
    [results.length > 1 && results.slice(1).some(([first]) => first?.kind === "RollTable"), "table"],
  ];
  return found.flatMap(([isLost, key]) => (isLost ? text(`exchange.beavers.${key}`) : []));
}

async function productOf(context: ReadContext, document: unknown, [product, ...others]: Component[]): Promise<Values> {
  if (!product) refuse("exchange.beavers.noResult");
  const extras = others
    .filter(({ kind }) => kind !== "RollTable")
    .map((other) => ({ ...namedBy(context, other), count: other.count, role: "by-product" }));
  if (product.kind !== "RollTable") {
    const { uuid, name } = namedBy(context, product);
    return { uuid, name, yield: product.count, outputs: extras };
  }
  // What is drawn has no one item, so the recipe's own item stands for it.
  if (!(await context.env.world.table(product.uuid))) refuse("places.table.gone", { name: product.name });
  const { outputs } = await drawnOutputs(context.env, product.uuid);
  const [uuid = "", name = ""] = [stringAt(document, "uuid"), stringAt(document, "name")];
  return { uuid, name, yield: product.count, outputs: outputs as Json };
}

async function readRecipe(
  context: ReadContext,
  document: unknown,
  line: number,
  ruleset: string,
): Promise<Partial<ImportFile>> {
  const [recipe, title] = [
    valueAt(document, BEAVERS_FLAG),
    clipped(singleSpaced(stringAt(document, "name") ?? ""), 90),
  ];
  const results = groupsOf(recipe, "output", "results");
  const oldTool = stringAt(recipe, "tool");
  const tools = [
    ...groupsOf(recipe, "required", "attendants"),
    ...(oldTool ? [[componentOf({ uuid: oldTool, name: oldTool })]] : []),
  ];
  try {
    const product = await productOf(
      context,
      document,
      results.flatMap((group) => group.slice(0, 1)),
    );
    const entry = {
      ...product,
      blueprint: title === product.name ? LABEL : title,
      ruleset,
      ingredients: groupsOf(recipe, "input", "ingredients").map((group) => needOf(context, group)),
      tools: tools.map((group) => needOf(context, group)),
      fields: fieldsOf(context, recipe),
    };
    const notes = losses(recipe, results).map((why) => text("card.named", { what: title, name: why }));
    return { rows: [jsonRow(entry, line, context.locale)], notes };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { bad: [{ line, name: title, problems: error.reasons }] };
  }
}

/** Asks which items an "any of" stands for, and tags those that the GM names. */
function tagged(context: ReadContext, anyOfs: Component[], line: number): Partial<ImportFile> {
  const { env, answers, locale } = context;
  const byTag = [...groupedBy(anyOfs, tagFor)];
  const questions = byTag.map(([tag, [{ name = "" } = {}]]): Field => ({
    name: `tag ${tag}`,
    label: text("exchange.beavers.anyOf", { name }),
    hint: text("exchange.beavers.anyOfHint", { tag }),
    type: "text",
    initial: "",
  }));
  const given = byTag.flatMap(([tag]) =>
    String(answers[`tag ${tag}`] ?? "")
      .split(/[;,]/)
      .map(singleSpaced)
      .filter(Boolean)
      .map((name) => ({ tag, name })),
  );
  const rows = [...groupedBy(given, ({ name }) => foldTypedName(name)).values()].map((group, place) => {
    const name = group[0]?.name ?? "";
    const item =
      context.named(name) ?? env.world.namesakes("consumable", name)[0] ?? env.world.namesakes("loot", name)[0];
    const tags = [
      ...new Set([...((item && blueprintFor(env, item)?.blueprint.tags) ?? []), ...group.map(({ tag }) => tag)]),
    ];
    return jsonRow({ uuid: item?.uuid ?? "", name: item ? plainName(item) : name, tags }, line + place, locale);
  });
  return { questions, rows };
}

/** `documents` are by their place in the file. */
export async function readBeaversRecipes(
  context: ReadContext,
  documents: Map<number, unknown>,
  lastLine: number,
): Promise<ImportFile> {
  const ruleset = recipeRuleset()?.id ?? "";
  const parts: Partial<ImportFile>[] = [];
  for (const [line, document] of documents) parts.push(await readRecipe(context, document, line, ruleset));
  const needs = [...documents.values()].flatMap((document) => {
    const recipe = valueAt(document, BEAVERS_FLAG);
    return [...groupsOf(recipe, "input", "ingredients"), ...groupsOf(recipe, "required", "attendants")].flat();
  });
  return importFile(
    ...parts,
    tagged(
      context,
      needs.filter(({ kind }) => kind === "AnyOf"),
      lastLine + 1,
    ),
  );
}
