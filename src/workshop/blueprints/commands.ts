import * as v from "valibot";
import { flagPath, same } from "../../ledger/paths";
import { AnyJson } from "../../ledger/stored";
import type { Subject } from "../../rules/ruleset";
import { refuse, Refused, text, type Json } from "../../rules/text";
import type { Env } from "../env";
import { markOf } from "../items/marks";
import { markToChange, storedMark } from "../items/recondition";
import { command, Flag, Short, type Context } from "../orders/context";
import { entriesOf } from "../settings/entries";
import { grantsOf, setGrant } from "../settings/granting";
import { publishNew } from "../settings/starters";
import { singleSpaced } from "../typing/fields";
import { deletedAt, keepFormerNames, namesIn, setDeleted } from "./archive";
import { Blueprint, blueprintAt } from "./blueprint";
import { blueprintProblems, withOptions } from "./patch";

export const MOST_ROWS = 20_000;

const CATEGORIES: Subject["category"][] = ["gear", "weapon", "armor", "hull", "accessory"];

const foldName = (name: string): string => singleSpaced(name).toLowerCase();

/** Systems give a dropped item a new id, so a world Item must carry its own UUID for its copies to be known by. */
async function stamp(context: Context, uuid: string): Promise<void> {
  const item = uuid.startsWith("Item.") ? await context.world.item(uuid) : undefined;
  if (!item || markOf(item).source === uuid) return;
  context.world.set(item, {
    [flagPath("mark")]: storedMark({ ...markToChange(item, item.source.name), source: uuid }),
  });
}

/** The blueprint exactly as it is stored; null when there is none. */
export function storedAt({ world }: Env, key: string): Json {
  return entriesOf(world, "blueprints")[key] ?? null;
}

const Key = v.pipe(Short, v.regex(/\bItem\.\w+$/));

/** What `storedAt` gave when the change was worked out. With it, a later save is never written over. */
const Before = v.optional(AnyJson);

function isStale(env: Env, key: string, before: Json | undefined, after: Blueprint | null): boolean {
  const stored = storedAt(env, key);
  return before !== undefined && !same(stored, before) && !same(stored, after);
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
  const problems = blueprint ? blueprintProblems(blueprint) : [];
  if (problems.length) throw new Refused(problems);
  if (blueprint !== undefined && isStale(context, key, edit.before, blueprint)) refuse("blueprint.stale");

  if (edit.restore) restore(context, key);
  else if (blueprint) write(context, key, blueprint);
  else if (blueprint === null) remove(context, key);
  for (const [uuid] of blueprint ? namesIn(key, blueprint) : []) await stamp(context, uuid);

  if (allowed !== undefined) setGrant(context, allowed, "allowed", key);
  setLearned(context, key, learnedBy ? learnersOf(context, key) : edit.forget, false);
  setLearned(context, key, learnedBy ?? edit.learn, true);
  return { summary: text("blueprint.saved"), undoable: false };
});

function createItem(context: Context, { name, fields, hidden }: Blueprint): string {
  const category = CATEGORIES.find((known) => known === fields.category) ?? "gear";
  const role = fields.consumable ? "consumable" : category;
  return publishNew(context, { name, price: Number(fields.price ?? 0), weight: 0, role }, { hidden }).uuid;
}

/** A row with no key is for an item that is to be created. An option with no UUID is another row's new item. */
const Row = v.object({ key: v.nullable(Key), blueprint: Blueprint, before: Before });
export type ImportRow = v.InferOutput<typeof Row>;

const Import = v.object({ rows: v.pipe(v.array(Row), v.maxLength(MOST_ROWS)) });

export const importBlueprints = command("world", Import, async (context, _world, { rows }) => {
  const problems = rows.flatMap(({ blueprint }) => blueprintProblems(blueprint));
  if (problems.length) throw new Refused(problems.slice(0, 10));

  const existing = new Map(context.world.worldItems().map((item) => [foldName(item.source.name), item.uuid]));
  const itemFor = (blueprint: Blueprint): string => {
    const uuid = existing.get(foldName(blueprint.name)) ?? createItem(context, blueprint);
    existing.set(foldName(blueprint.name), uuid);
    return uuid;
  };
  const keyed = rows.map((row) => ({ ...row, key: row.key ?? itemFor(row.blueprint) }));

  const stale: string[] = [];
  for (const { key, before, blueprint: given } of keyed) {
    const blueprint = withOptions(given, (option) => {
      if ("tag" in option || option.uuid) return option;
      return { ...option, uuid: existing.get(foldName(option.name)) ?? refuse("exchange.noIngredient", option) };
    });
    if (isStale(context, key, before, blueprint)) stale.push(blueprint.name);
    write(context, key, blueprint);
    for (const [uuid] of namesIn(key, blueprint).slice(1)) await stamp(context, uuid);
  }
  if (stale.length) refuse("exchange.stale", { names: { list: stale.slice(0, 10) } });
  return { summary: text("exchange.imported", { count: rows.length }), result: rows.length, undoable: false };
});
