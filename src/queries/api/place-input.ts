import { shownInput } from "../../commands/dispatch/input";
import { isRecord, same, type Json, type Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { uuidOf } from "../../core/uuids";
import { optionFor } from "../../domain/blueprints/options";
import { stackOf } from "../../domain/inventory/stacks";
import { loadedItem } from "../../domain/items/identity";
import { readFinds } from "../../domain/places/tables";
import { actorOf, type Env } from "../../model/ports/env";
import { MOST_SOURCES, MOST_TRADERS } from "../../model/records/place";
import { MOST_FINDS } from "../../model/records/source";

// A place as a macro gives it, turned into what the command takes. The command says what is wrong with the values.

type Document = Parameters<typeof uuidOf>[0];
export type Given = Record<string, unknown>;

/** What JSON would turn into null must not pass for a blank. */
export function plainValues(given: Given, names: string[]): Values {
  const entries = names.filter((name) => given[name] !== undefined).map((name) => [name, given[name]] as const);
  return Object.fromEntries(
    entries.map(([name, value]) => [name, Number.isNaN(value) || value === Infinity ? String(value) : value]),
  ) as Values;
}

async function eachOf(
  given: Given,
  name: string,
  limit: number,
  convert: (entry: Given) => Promise<Values> | Values,
): Promise<Values> {
  const list = given[name];
  if (list === undefined) return {};
  if (!Array.isArray(list) || list.length > limit || !list.every(isRecord)) refuse(`places.invalid.${name}`, { limit });
  return { [name]: await Promise.all(list.map(convert)) };
}

/** One that has been deleted is still known by the name that `places` gave it. */
async function optionOf(env: Env, item: unknown, name?: unknown): Promise<Values> {
  const uuid = uuidOf(item as Document);
  const found = await loadedItem(env, uuid);
  if (!found)
    return typeof name === "string"
      ? { uuid, name }
      : refuse("places.invalid.item", { item: shownInput(uuid || item) });
  return optionFor(env, found) as Values;
}

async function findOf(env: Env, given: Given): Promise<Values> {
  const { item, materials, hazard, nothing } = given;
  const common = plainValues(given, ["id", "weight", "count", "dc"]);
  if (hazard !== undefined) return { ...common, kind: "hazard", text: hazard as Json };
  if (nothing) return { ...common, kind: "nothing" };
  if (materials) return { ...common, kind: "materials", material: materials === true ? null : (materials as Json) };
  const option = await optionOf(env, item, given.name);
  const entry = env.world.peek(String(option.uuid));
  const material = entry && stackOf(env, entry)?.material;
  return material ? { ...common, kind: "materials", material } : { ...common, kind: "item", ...option };
}

async function toolOf(env: Env, tool: unknown): Promise<Json> {
  if (!tool) return null;
  return typeof tool === "string" && tool.startsWith("#") ? { tag: tool.slice(1) } : optionOf(env, tool);
}

async function sourceOf(env: Env, given: Given): Promise<Values> {
  // A source as `places` gave it has both, and then its finds stand.
  const uuid = given.table ? uuidOf(given.table as Document) : undefined;
  const isRead = uuid && (given.finds === undefined || env.world.hasTable(uuid));
  const { table, finds } = isRead ? await readFinds(env, uuid) : {};
  return {
    ...(table && finds && { table, finds }),
    ...plainValues(given, ["id", "name", "minutes", "skill", "dc", "uses", "renewDays", "secret", "mode"]),
    ...(same(given.finds, []) && table ? {} : await eachOf(given, "finds", MOST_FINDS, (find) => findOf(env, find))),
    tool: await toolOf(env, given.tool),
  };
}

function traderOf(env: Env, given: Given, needsActor: boolean): Values {
  const own = plainValues(given, ["id", "name", "markup", "endless"]);
  if (!given.actor && !needsActor) return own;
  const uuid = uuidOf(given.actor as Document);
  return { name: own.name ?? actorOf(env, uuid).name, ...own, actor: uuid };
}

function sceneOf({ world }: Env, scene: unknown): Values {
  if (!scene) return scene === undefined ? {} : { scene: null };
  const wanted = uuidOf(scene as Document).replace(/^Scene\./, "");
  const { id, name } = world.scenes().find((found) => found.id === wanted) ?? refuse("places.invalid.scene");
  return { scene: { id, name } };
}

export async function placeChanges(env: Env, place: unknown): Promise<Values> {
  const given: Given = isRecord(place) ? place : {};
  return {
    ...plainValues(given, ["id", "name", "hidden", "rules"]),
    ...sceneOf(env, given.scene),
    ...(await eachOf(given, "sources", MOST_SOURCES, (source) => sourceOf(env, source))),
    ...(await eachOf(given, "merchants", MOST_TRADERS, (merchant) => traderOf(env, merchant, true))),
    ...(await eachOf(given, "artisans", MOST_TRADERS, (artisan) => traderOf(env, artisan, false))),
  };
}
