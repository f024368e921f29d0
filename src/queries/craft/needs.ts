import { text, type Text, type Value } from "../../core/text";
import { isMet, shortBy, type Allotment } from "../../domain/blueprints/allotment";
import { listedName } from "../../domain/blueprints/listed-name";
import { money } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { nameOf } from "../../domain/inventory/stacks";
import { supplyOf } from "../../domain/inventory/supply";
import { isSecretEntry, isShown } from "../../domain/items/known-items";
import { faceOf } from "../../domain/items/marks";
import { waysToMake } from "../../domain/jobs/blueprint-choice";
import type { StartCost, StartNeeds } from "../../domain/jobs/needs";
import { costOfPurchases, type Purchase } from "../../domain/places/buying";
import { whereToGet, whereToGetMaterial } from "../../domain/places/whereabouts";
import type { ItemData } from "../../model/ports/world";
import type { Ingredient } from "../../model/records/blueprint";
import { button, present } from "../kit/buttons";
import { checkbox, type Control } from "../kit/form";
import type { Need } from "../kit/widgets";
import { equipmentTiles } from "./equipment";
import { CRAFT_PREFIX, type CraftState } from "./state";
import { waysTo } from "./ways";

export interface NeedsView {
  tiles: Need[];
  /** Things that are used up only when their owner says so. */
  picks: Control[];
  /** Plain things that are used first when they are ticked. */
  choices: Control[];
}

function materialsTile({ env, user, lead }: CraftState, { bill }: StartCost): Need | undefined {
  if (!bill.material || !bill.coins) return undefined;
  const { have, missing, cost } = supplyOf(env, lead, bill);
  const tile = { id: "materials", icon: "gears", name: nameOf(bill.material) };
  const held = text("craft.have", { have: money(env, have), need: money(env, bill.coins) });
  if (!missing) return { ...tile, detail: held, state: "met" };
  if (typeof cost !== "number" || cost > wealthOf(env, lead)) {
    const ways = waysTo(env, lead, whereToGetMaterial(env, user, bill.material), money(env, missing).money, tile.name);
    return { ...tile, detail: held, state: "missing", ...ways };
  }
  const buys = text("craft.buys", { worth: money(env, missing) });
  return { ...tile, detail: have ? text("craft.effects", { a: held, b: buys }) : buys };
}

function purseTile({ env, lead }: CraftState, startNeeds: StartNeeds, { paid }: StartCost): Need | undefined {
  const wealth = wealthOf(env, lead);
  if (!paid && !startNeeds.quote.fees) return undefined;
  const tile = { id: "purse", icon: "coins", name: text("craft.purse") };
  const now = money(env, wealth);
  if (paid > wealth)
    return { ...tile, detail: text("craft.have", { have: now, need: money(env, paid) }), state: "missing" };
  return { ...tile, detail: paid ? text("craft.purseAfter", { now, after: money(env, wealth - paid) }) : now };
}

/** The entries that would serve, as far as the user may know of them. */
export function entriesShown({ env, user }: CraftState, { any }: Ingredient): ItemData[] {
  const entries = any.flatMap((option) => ("uuid" in option && env.world.peek(option.uuid)) || []);
  return entries.filter((entry) => isShown(env, user, entry));
}

function detailOf(row: Allotment): Text {
  if (row.tool && isMet(row)) return text("craft.toolKept");
  if (!isMet(row) && row.have >= row.need) return text("craft.pickBelow");
  return text("craft.have", { have: row.have, need: row.need });
}

function usesNote({ env }: CraftState, row: Allotment, entries: ItemData[]): Text | undefined {
  const list: Value[] = row.uses.map(({ item, count }) =>
    text("project.times", { what: faceOf(env, item).name, count }),
  );
  const isPlain = row.wanted.any.length === 1 && entries.length === 1 && !row.special.length && !row.renamed.length;
  return row.tool || isPlain || !list.length ? undefined : text("craft.usesUp", { list: { list } });
}

/** What is missing leads somewhere: it is bought with the start, or can be gathered or made. */
function whatToDo(craftState: CraftState, row: Allotment, entries: ItemData[], purchases: Purchase[]): Partial<Need> {
  const { env, user, lead } = craftState;
  const ways = waysTo(env, lead, whereToGet(env, user, lead, row), shortBy(row), row.name);
  const [makeable] = entries.flatMap((entry) => waysToMake(env, user, lead, entry));
  const make =
    makeable &&
    button(text("craft.makeIt"), "craftOpen", { item: makeable.item.uuid, lead }, { look: "link", about: row.name });
  const buttons = [...ways.buttons, ...present(make)];
  if (!purchases.length) return { state: "missing", buttons, ...(ways.note && { note: ways.note }) };
  const buys = text("craft.buysWares", { count: shortBy(row), cost: money(env, costOfPurchases(env, purchases)) });
  const merchants = { list: [...new Set(purchases.map(({ ware }) => ware.merchant.name))] };
  return {
    detail: text("craft.effects", { a: detailOf(row), b: buys }),
    note: text("card.from", { what: merchants }),
    buttons,
  };
}

function recipeTile(craftState: CraftState, row: Allotment, purchases: Purchase[], index: number): Need {
  const { env, user } = craftState;
  const entries = entriesShown(craftState, row.wanted);
  const pictured =
    row.uses.find(({ item }) => env.world.sees(user.id, item))?.item ?? entries[0] ?? purchases[0]?.ware.item;
  return {
    id: `need${index}`,
    img: pictured && faceOf(env, pictured).img,
    icon: row.tool ? "screwdriver-wrench" : "cubes",
    name: row.tool && !isMet(row) ? text("craft.tool", { name: row.name }) : row.name,
    detail: detailOf(row),
    note: usesNote(craftState, row, entries),
    ...(isMet(row) ? { state: "met" } : whatToDo(craftState, row, entries, purchases)),
  };
}

function pickBox({ env, user, jobInput }: CraftState, item: ItemData, label: Text): Control {
  const control = checkbox(`${CRAFT_PREFIX}use.${item.uuid}`, label, jobInput.use.includes(item.uuid));
  return { ...control, disabled: !env.world.owns(user.id, item.actor ?? "") };
}

function picksFor(craftState: CraftState, rows: Allotment[]): Control[] {
  const special = new Map(rows.flatMap((row) => row.special).map((entry) => [entry.item.uuid, entry]));
  return [...special.values()].map(({ item, why }) =>
    pickBox(craftState, item, text("craft.useUp", { name: faceOf(craftState.env, item).name, why })),
  );
}

function choicesFor(craftState: CraftState, rows: Allotment[]): Control[] {
  const { env } = craftState;
  const special = rows.flatMap((row) => row.special).map(({ item }) => item);
  const plain = [...new Set(rows.flatMap(({ choices }) => choices))].filter((item) => !special.includes(item));
  return plain.map((item) => {
    const count = env.system.facts(item)?.quantity ?? 1;
    return pickBox(craftState, item, text("craft.useFirst", { name: faceOf(env, item).name, count }));
  });
}

export function outputTiles({ env, user, startNeeds }: CraftState): Need[] {
  return (startNeeds?.recipe.outputs ?? []).map((output, index) => {
    const { uuid, count, role } = output;
    const entry = env.world.peek(uuid);
    const named = { count: count * (startNeeds?.quote.quantity ?? 1), name: listedName(env, output) };
    const isOpen = entry && (user.isGM || !isSecretEntry(env, entry));
    return {
      id: `output${index}`,
      img: isOpen ? faceOf(env, entry).img : undefined,
      name: text("card.several", named),
      detail: text(`blueprint.role.${role}`),
    };
  });
}

/** What the job takes, beside what the lead has. */
export function needsView(craftState: CraftState, startNeeds: StartNeeds, cost: StartCost): NeedsView {
  const { rows, basket } = cost;
  const parts = rows.map((row, index) => recipeTile(craftState, row, basket.forRows[index] ?? [], index));
  return {
    tiles: present(
      ...parts,
      ...equipmentTiles(craftState),
      materialsTile(craftState, cost),
      purseTile(craftState, startNeeds, cost),
    ),
    picks: picksFor(craftState, rows),
    choices: choicesFor(craftState, rows),
  };
}
