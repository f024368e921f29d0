import { stringAt } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import type { Output } from "../../model/records/blueprint";
import type { JobInput } from "../../model/records/job-input";
import { loadNeeds, type Needs } from "../blueprints/inventory";
import { holdersOf } from "../inventory/supply";
import { isHidden } from "../items/blueprint-for";
import { isModuleItem } from "../items/formula-id";
import { shownItem } from "../items/known-items";
import { loadWorth } from "../items/worth";
import { loadWares } from "../places/wares";
import { composed } from "./compose";
import { enchantmentsOf } from "./enchanting";
import { kitContents } from "./kit";
import { craftableFrom, isSpell, usualBlank } from "./scroll";
import type { SourceItem } from "./source-item";

/** How deep containers may lie in one another. */
const MOST_NESTED = 5;

async function contentsOf(env: Env, item: ItemData, depth: number): Promise<ItemData[]> {
  const path = env.system.containerPath;
  if (!path || depth === MOST_NESTED) return [];
  const inside = (await env.world.contents(item, path)).filter(
    (held) => !isModuleItem(held) && !env.system.facts(held)?.money,
  );
  const deeper = await Promise.all(inside.map((held) => contentsOf(env, held, depth + 1)));
  return [...inside, ...deeper.flat()];
}

/** Loads what the item is worth, and the blank scroll or the plain items that it would be made with. */
async function loadChoosable(env: Env, item: ItemData): Promise<void> {
  await Promise.all([loadWorth(env, item), env.system.products?.loadFor?.(item)]);
  const blank = isSpell(env, item) ? usualBlank(env, item) : undefined;
  const bases = enchantmentsOf(env, item).flatMap(({ bases }) => bases);
  await Promise.all([...new Set([blank?.uuid ?? [], bases].flat())].map((uuid) => env.world.item(uuid)));
}

/** Undefined for a project with no item. */
export async function loadSourceItem(env: Env, user: UserData, uuid: string | null): Promise<SourceItem | undefined> {
  if (uuid === null) return undefined;
  const item = shownItem(env, user, await env.world.item(uuid));
  await loadChoosable(env, item);
  // A pack is made with what it is sold with. What a character has put in their own bag is not copied.
  const contents = (await kitContents(env, item)) ?? (item.actor ? [] : await contentsOf(env, item, 0));
  return { ...craftableFrom(env, item), contents };
}

/** The source as the lead would make it, with the spell or enchantment that was chosen. */
export async function loadProduct(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
): Promise<SourceItem | undefined> {
  const source = madeBy(env, user, lead, await loadSourceItem(env, user, jobInput.item));
  for (const uuid of [jobInput.spell, jobInput.onto, jobInput.from]) {
    const chosen = uuid && (await env.world.item(uuid));
    if (chosen) await loadChoosable(env, chosen);
  }
  return source && composed(env, user, lead, jobInput, source);
}

async function loadOutput(env: Env, user: UserData, { uuid, name, type }: Output): Promise<ItemData[]> {
  const [namesake] = type ? env.world.namesakes(type, name) : [];
  const item = (await env.world.item(uuid)) ?? (namesake && (await env.world.item(namesake.uuid)));
  if (!item) refuse("blueprint.outputGone", { name: user.isGM ? name : text("secret.something") });
  return withContents(env, item);
}

/** An entry, and then all that comes in it. */
export async function withContents(env: Env, entry: ItemData): Promise<ItemData[]> {
  return [entry, ...((await kitContents(env, entry)) ?? (await contentsOf(env, entry, 0)))];
}

/** Each further output's entry, then its contents. The GM listed them, so the user need not be able to see them. */
export function loadOutputs(env: Env, user: UserData, outputs: Output[]): Promise<ItemData[][]> {
  return Promise.all(outputs.map((output) => loadOutput(env, user, output)));
}

/** The source without those contents that the lead could not make by themselves, or what lies in those. */
export function madeBy(env: Env, user: UserData, lead: string, source: SourceItem | undefined): SourceItem | undefined {
  if (!source?.contents || user.isGM) return source;
  const contents: ItemData[] = [];
  for (const item of source.contents) {
    const container = stringAt(item.source, env.system.containerPath ?? "");
    const isInside = [source.item, ...contents].some((kept) => kept.source._id === container);
    if (isInside && !isHidden(env, user, lead, item) && !env.system.facts(item)?.disguise) contents.push(item);
  }
  return { ...source, contents };
}

/** Loads what it takes to tell which of the lead's things, and which wares here, serve for these needs. */
export async function loadIngredients(env: Env, lead: string, needs: Needs | undefined): Promise<void> {
  if (!needs || !(needs.ingredients.length || needs.tools.length)) return;
  await Promise.all([loadNeeds(env, holdersOf(env, lead, true), needs), loadWares(env)]);
}
