import * as v from "valibot";
import { same } from "../../ledger/paths";
import { AnyJson } from "../../ledger/stored";
import type { Subject } from "../../rules/ruleset";
import { refuse, Refused, text, type Json, type Text } from "../../rules/text";
import type { Env } from "../env";
import { command, Flag, Short, type Context } from "../orders/context";
import { entryAt } from "../settings/entries";
import { grantsOf, setGrant } from "../settings/granting";
import { publishNew } from "../settings/starters";
import { foldTypedName } from "../typing/names";
import type { ItemData } from "../world";
import { deletedAt, keepFormerNames, namesIn, setDeleted } from "./archive";
import { Blueprint, blueprintAt } from "./blueprint";
import { optionFor } from "./options";
import { blueprintProblems, withOptions } from "./patch";
import { unmeetable } from "./unmeetable";

export const MOST_ROWS = 20_000;

const CATEGORIES: Subject["category"][] = ["gear", "weapon", "armor", "hull", "accessory"];

/** The blueprint exactly as it is stored; null when there is none. */
export function storedAt({ world }: Env, key: string): Json {
  return entryAt(world, "blueprints", key) ?? null;
}

const Key = v.pipe(Short, v.regex(/\bItem\.\w+$/));

/** What `storedAt` gave when the change was worked out. With it, a later save is never written over. */
const Before = v.optional(AnyJson);

function isStale(env: Env, key: string, before: Json | undefined, after: Blueprint | null): boolean {
  const stored = storedAt(env, key);
  return before !== undefined && !same(stored, before) && !same(stored, after);
}

function problemsWith(env: Env, key: string | null, blueprint: Blueprint): Text[] {
  const before = key ? blueprintAt(env, key) : undefined;
  return [...blueprintProblems(blueprint), ...unmeetable(env, blueprint, before)];
}

function learnersOf(env: Env, key: string): string[] {
  return grantsOf(env, "learned").flatMap(([actor = "", known]) => (known === key ? actor : []));
}

function setLearned(context: Context, key: string, actors: string[], learned: boolean): void {
  for (const actor of actors) setGrant(context, learned, "learned", actor, key);
}

function write(context: Context, key: string, blueprint: Blueprint): void {
  const before = blueprintAt(context, key);
  if (before) keepFormerNames(context, key, before, blueprint);
  context.world.setEntry("blueprints", key, blueprint);
  setDeleted(context, key, null);
}

function remove(context: Context, key: string): void {
  const blueprint = storedAt(context, key);
  const learnedBy = learnersOf(context, key);
  if (blueprint !== null) setDeleted(context, key, { blueprint, learnedBy });
  context.world.setEntry("blueprints", key, null);
  setLearned(context, key, learnedBy, false);
}

function restore(context: Context, key: string): void {
  const { blueprint, learnedBy } = deletedAt(context, key) ?? refuse("blueprint.nothingToRestore");
  context.world.setEntry("blueprints", key, blueprint);
  setLearned(context, key, learnedBy, true);
  setDeleted(context, key, null);
}

const Edit = v.object({
  key: Key,
  /** Null deletes it. Without it, it stays as it is. */
  blueprint: v.optional(v.nullable(Blueprint)),
  before: Before,
  /** Brings back the deleted one, with who had learned it. */
  restore: Flag,
  allowed: v.optional(v.boolean()),
  /** All who have learned it. */
  learnedBy: v.optional(v.array(Short)),
  /** Those who learn it and those who forget it. The others stay as they are. */
  learn: v.optional(v.array(Short), []),
  forget: v.optional(v.array(Short), []),
});

export const saveBlueprint = command("world", Edit, async (context, _world, edit) => {
  const { key, blueprint, allowed, learnedBy } = edit;
  // A compendium's index may not say whether an item is money.
  if (blueprint) await Promise.all(namesIn(key, blueprint).map(([uuid]) => context.world.item(uuid)));
  const problems = blueprint ? problemsWith(context, key, blueprint) : [];
  if (problems.length) throw new Refused(problems);
  if (blueprint !== undefined && isStale(context, key, edit.before, blueprint)) refuse("blueprint.stale");

  if (edit.restore) restore(context, key);
  else if (blueprint) write(context, key, blueprint);
  else if (blueprint === null) remove(context, key);

  if (allowed !== undefined) setGrant(context, allowed, "allowed", key);
  setLearned(context, key, learnedBy ? learnersOf(context, key) : edit.forget, false);
  setLearned(context, key, learnedBy ?? edit.learn, true);
  return { summary: text("blueprint.saved"), undoable: false };
});

function createItem(context: Context, { name, fields, hidden }: Blueprint): ItemData {
  const category = CATEGORIES.find((known) => known === fields.category) ?? "gear";
  const role = fields.consumable ? "consumable" : category;
  return publishNew(context, { name, price: Number(fields.price ?? 0), weight: 0, role }, { hidden });
}

/** A row with no key is for an item that is to be created. An option with no UUID is another row's new item. */
const Row = v.object({ key: v.nullable(Key), blueprint: Blueprint, before: Before });
export type ImportRow = v.InferOutput<typeof Row>;

const Import = v.object({ rows: v.pipe(v.array(Row), v.maxLength(MOST_ROWS)) });

export const importBlueprints = command("world", Import, (context, _world, { rows }) => {
  const problems = rows.flatMap(({ key, blueprint }) => problemsWith(context, key, blueprint));
  if (problems.length) throw new Refused(problems.slice(0, 10));

  const existing = new Map(context.world.worldItems().map((item) => [foldTypedName(item.source.name), item]));
  const itemFor = (blueprint: Blueprint): string => {
    const name = foldTypedName(blueprint.name);
    const item = existing.get(name) ?? createItem(context, blueprint);
    existing.set(name, item);
    return item.uuid;
  };
  const keyed = rows.map((row) => ({ ...row, key: row.key ?? itemFor(row.blueprint) }));

  const stale: string[] = [];
  for (const { key, before, blueprint: given } of keyed) {
    const blueprint = withOptions(given, (option) => {
      if ("tag" in option || option.uuid) return option;
      return optionFor(context, existing.get(foldTypedName(option.name)) ?? refuse("exchange.noIngredient", option));
    });
    if (isStale(context, key, before, blueprint)) stale.push(blueprint.name);
    write(context, key, blueprint);
  }
  if (stale.length) refuse("exchange.stale", { names: { list: stale.slice(0, 10) } });
  return { summary: text("exchange.imported", { count: rows.length }), result: rows.length, undoable: false };
});
