import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import type { Text } from "../../src/core/text";
import { coinOf } from "../../src/domain/inventory/coin";
import { needsRepair } from "../../src/domain/items/hit-points";
import { missingEquipment } from "../../src/domain/jobs/figures";
import { JobInput } from "../../src/model/records/job-input";
import { productPickers } from "../../src/queries/craft/pickers";
import { craftStateFor } from "../../src/queries/craft/state";
import { ownRuleset } from "../../src/rules/registry";
import type { HostItem } from "../host/client/items";
import { dataAt, getProperty, messageOf, type Data } from "../host/common/data";
import { merge } from "../host/common/merge";
import { DND5E } from "../host/systems/dnd5e/config";
import { coinSource } from "../host/systems/pf2e/data";
import { ID, Rig, WREN, type Player, type RigOptions } from ".";
import { actorAt, asSeen, configure, projectOf, quantityOf, start, stockOf, wealthOf, work } from "./steps";

// One master crafter takes each item through its whole life. The GM approves whatever is asked.

export interface SweepResult {
  name: string;
  /** A refusal names what the player must do or choose. A fault is ours. */
  outcome: "finished" | "refused" | "fault";
  stage: string;
  /** The language key of a refusal. */
  kind: string;
  words: string;
}

export interface SweepOptions {
  packs: string[];
  ruleset?: string;
  only?: string;
}

interface Table {
  rig: Rig;
  gm: Player;
  player: Player;
}

const RICH = 20_000_000;
const MOST_ORDERS = 40;

/** What is a copy's own, and what a new one has afresh. */
const OWN_FIELDS = /^(quantity|equipped|attuned|container|containerId|currency|hp|subitems)$/;

async function makeMaster(gm: Player): Promise<void> {
  const hero = actorAt(gm, WREN);
  const { id } = gm.globals.game.system;
  const add = (items: Data[]) => hero.createEmbeddedDocuments("Item", items);
  if (id === "dnd5e") {
    const tools = Object.keys(DND5E.tools).map((key) => [`system.tools.${key}.value`, 2]);
    await hero.update({ ...Object.fromEntries(tools), "system.skills.arc.value": 2, "system.currency.gp": RICH });
  } else if (id === "pf2e" || id === "sf2e") {
    await hero.update({ "system.skills.crafting": { rank: 4, base: 45 }, "system.details.level.value": 20 });
    const feats = ["Alchemical Crafting", "Magical Crafting"].map((name) => ({ name, type: "feat" }));
    await add([...feats, { name: "Repair Toolkit", type: "equipment" }, coinSource("gp", RICH)]);
  } else {
    const { system, world } = gm.liveEnv();
    for (const { uuid, path } of system.purse(world.actor(WREN)!))
      await (gm.globals.fromUuidSync(uuid) as HostItem).update({ [path]: RICH });
  }
}

/** What a player would pick in the Craft dialog: the first of each choice, and a loan of the tools. */
async function choicesFor({ rig, player }: Table, item: string): Promise<JobInput> {
  let jobInput = v.parse(JobInput, { item });
  const stateOf = () => {
    const choices = { jobInput, typed: {}, own: [{ value: WREN, label: "" }], known: [], isOnShoppingList: false };
    return rig.clock.settle(craftStateFor(player.liveEnv(), player.me(), choices));
  };
  let state = await stateOf();
  const bases = productPickers(state).find(({ name }) => name.endsWith(".onto"))?.options;
  if (state.source?.problems && bases) {
    jobInput = { ...jobInput, onto: bases.at(-1)?.value };
    state = await stateOf();
  }
  const waivers = missingEquipment(state.quotedJob).map(({ waivedBy }) => [waivedBy, true]);
  return { ...state.jobInput, given: { ...state.jobInput.given, ...Object.fromEntries(waivers) }, buyMissing: true };
}

async function complete({ gm, player }: Table, jobInput: Partial<JobInput>): Promise<void> {
  const id = await start(player, WREN, null, jobInput);
  for (let orders = 0; orders < MOST_ORDERS; orders++) {
    const { status, asks, job } = projectOf(player, WREN, id);
    if (status === "finished") return;
    if (status === "ruined") throw new Error("The work failed, although every check was a success.");
    // Each die shows a plain success: low where one rolls under, and its highest otherwise.
    gm.globals.CONFIG.Dice.randomUniform = () => (job.ruleset === "ashen-age" ? 0.7 : 0.001);
    if (status === "awaiting-approval") await gm.do("approve", WREN, asSeen(gm, WREN, id));
    else if (asks.length) await work(player, WREN, id, { checks: 10_000, buyMissing: true });
    else await player.do("proceed", WREN, { project: id });
  }
  throw new Error("The work never ended.");
}

function differences(source: Data, product: Data): string[] {
  const unspent = (data: unknown) =>
    JSON.parse(JSON.stringify(data ?? null, (key, value) => (key === "spent" ? 0 : value)));
  const fields = Object.keys(dataAt(source, "system")).filter((key) => !OWN_FIELDS.test(key));
  const paths = ["name", "type", "img", "effects", ...fields.map((key) => `system.${key}`)];
  const read = (data: Data, path: string) =>
    path === "system.uses" ? getProperty(data, "system.uses.max") : getProperty(data, path);
  return paths.filter((path) => !isDeepStrictEqual(unspent(read(source, path)), unspent(read(product, path))));
}

function checkProduct({ gm }: Table, source: HostItem, { enchantment }: JobInput, product: HostItem | undefined): void {
  const { world, system } = gm.liveEnv();
  if (!product) throw new Error("Nothing was made.");
  const made = world.peek(product.uuid)!;
  const { value = 0, max = 0 } = system.products?.hitPoints?.of(made) ?? {};
  if (value < max) throw new Error(`It has ${value} of ${max} Hit Points.`);
  if (enchantment && !system.facts(made)?.enchantments?.length) throw new Error("Its enchantment is not applied.");
  if (source.type === "spell" && !product.name.includes(source.name)) throw new Error("It is no scroll of the spell.");
  const differing =
    enchantment || /^(spell|kit)$/.test(source.type) ? [] : differences(source._source, product._source);
  if (differing.length) throw new Error(`It differs from its source in ${differing.join(", ")}.`);
}

/** By its Hit Points where it has any, and else by its quality. Gives what is damaged, which may have left its stack. */
async function damage({ gm }: Table, product: HostItem): Promise<string | undefined> {
  const { world, system } = gm.liveEnv();
  const { hitPoints } = system.products ?? {};
  const { max = 0 } = hitPoints?.of(world.peek(product.uuid)!) ?? {};
  if (hitPoints && max > 1) await product.update({ [hitPoints.path]: max - 1 });
  else await gm.do("editCondition", WREN, { item: product.id, values: { current: "poor" } });
  const env = gm.liveEnv();
  return env.world.actor(WREN)?.items.find((item) => needsRepair(env, item))?.uuid;
}

async function sweepOne(table: Table, uuid: string, name: string): Promise<SweepResult> {
  const { rig, gm, player } = table;
  const hero = actorAt(gm, WREN);
  const kept = new Set(hero.items.map(({ id }) => id));
  const isMoney = (item: HostItem) => gm.liveEnv().system.facts(gm.liveEnv().world.peek(item.uuid)!)?.money;
  const isMaterial = (item: HostItem) => getProperty(item.flags, `${ID}.material`);
  const gained = () => hero.items.filter((item) => !kept.has(item.id) && !isMoney(item) && !isMaterial(item));
  const things = () => gained().filter(({ type }) => type !== "spell");
  const worth = () => wealthOf(gm, WREN) * coinOf(gm.liveEnv()) + stockOf(gm, WREN);
  const before = worth();
  let stage = "craft";
  try {
    const source = (await rig.clock.settle(gm.globals.fromUuid(uuid))) as HostItem;
    const prepared = merge(source.toObject(), { system: { prepared: 1 } });
    const [spell] = source.type === "spell" ? await hero.createEmbeddedDocuments("Item", [prepared]) : [];
    const jobInput = await choicesFor(table, spell?.uuid ?? uuid);
    await complete(table, jobInput);
    const product = things().find((item) => item._source.name === source._source.name) ?? things()[0];
    checkProduct(table, source, jobInput, product);

    stage = "repair";
    await complete(table, { item: (await damage(table, product!)) ?? null, task: "repair" });

    stage = "salvage";
    // Contents come after their container, and must leave it first.
    for (const item of things().reverse()) {
      const input = { item: item.id, count: quantityOf(item) };
      if (hero.items.has(item.id) && gm.liveEnv().system.facts(gm.liveEnv().world.peek(item.uuid)!))
        await player.do("salvage", WREN, input);
    }
    return { name, outcome: "finished", stage: "", kind: "", words: "" };
  } catch (error) {
    const [reason] = (error as { reasons?: Text[] }).reasons ?? [];
    const isRefusal = reason !== undefined && reason.key !== "workshop.failed";
    const words = isRefusal ? gm.say(reason) : messageOf(error);
    return { name, outcome: isRefusal ? "refused" : "fault", stage, kind: isRefusal ? reason.key : "", words };
  } finally {
    for (const { id, status } of gm.api.projects(WREN))
      if (status === "active" || status === "awaiting-approval") await gm.do("discard", WREN, { project: id });
    await hero.deleteEmbeddedDocuments(
      "Item",
      gained().map(({ id }) => id),
    );
    if (worth() > before + 1e-6) rig.errors.push(new Error(`It made a profit of ${worth() - before}.`));
  }
}

export async function sweep(options: RigOptions, { packs, ruleset, only = "" }: SweepOptions): Promise<SweepResult[]> {
  const rig = new Rig(options);
  const [gm, player] = await rig.seats("gm", "player1");
  const { system } = gm.liveEnv();
  const own = ownRuleset(system.sharesRulesWith ?? system.id)?.id;
  await configure(gm, "world", { ruleset: ruleset ?? own ?? "ashen-age", wear: "ashen-age", timeOnly: false });
  const preset = await system.configPreset?.();
  if (preset) await configure(gm, "system", preset);
  await makeMaster(gm);

  const results: SweepResult[] = [];
  for (const { uuid, name } of packs.flatMap((id) => gm.globals.game.packs.get(id)?.index.contents ?? [])) {
    if (!name.includes(only)) continue;
    const result = await sweepOne({ rig, gm, player }, uuid, name);
    const [error] = rig.errors.splice(0);
    results.push(error ? { ...result, outcome: "fault", kind: "", words: messageOf(error) } : result);
  }
  return results;
}
