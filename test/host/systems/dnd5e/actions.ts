import { HostItem } from "../../client/items";
import { HostMessage, postMessage } from "../../client/messages";
import { getProperty, listAt, numberAt, textAt, type Data } from "../../common/data";
import { escapeHTML } from "../../common/html";
import { ownerOf, type Actions, type AttackOptions } from "../system";
import { applyDamage, calculateDamage, type DamagePart } from "./damage";
import { activitiesOf, type Activity } from "./prepare";
import { messageData, messageFlags, rollAttack, rollDamage } from "./rolls";

export const cardOf = (item: HostItem) => `<p>Uses <strong>${escapeHTML(item.name)}</strong>.</p>`;

export function activityOf(item: HostItem, ...types: string[]): Activity {
  const activity = activitiesOf(item).find(({ type }) => types.includes(type));
  if (!activity) throw new Error(`${item.name} has no ${types.join(" or ")} activity.`);
  return activity;
}

/** A potion's last use takes one off the stack, and the last of the stack is deleted. */
function consumptionOf(activity: Activity): { item: Data[]; delete: string[] } {
  const { id, system } = activity.item;
  if (!listAt(activity, "consumption.targets").some(({ type }) => type === "itemUses")) return { item: [], delete: [] };
  if (numberAt(system, "uses.value") > 1 || !getProperty(system, "uses.autoDestroy")) {
    return { item: [{ _id: id, "system.uses.spent": numberAt(system, "uses.spent") + 1 }], delete: [] };
  }
  const left = numberAt(system, "quantity") - 1;
  if (left < 1) return { item: [], delete: [id] };
  return { item: [{ _id: id, "system.quantity": left, "system.uses.spent": 0 }], delete: [] };
}

async function use(original: HostItem, options: AttackOptions = {}): Promise<HostMessage | undefined> {
  const actor = ownerOf(original);
  const { host } = original;
  const { hooks } = host;
  // The hooks get an activity on a clone, whose data is as it was before the use.
  const item = new HostItem(host, "Item", original.toObject(), actor);
  const [activity] = activitiesOf(item);
  if (!activity) return postMessage(host, actor, { content: cardOf(item) });

  const usage = {};
  const data = { content: cardOf(item), ...messageData(host, messageFlags(activity, options.targets)) };
  const message = { create: true, data };
  if (!hooks.call("dnd5e.preUseActivity", activity, usage, { configure: true }, message)) return undefined;
  if (!hooks.call("dnd5e.preActivityConsumption", activity, usage, message)) return undefined;
  const updates = { activity: {}, actor: {}, create: [], rolls: [], ...consumptionOf(activity) };
  if (!hooks.call("dnd5e.activityConsumption", activity, usage, message, updates)) return undefined;
  await actor.deleteEmbeddedDocuments("Item", updates.delete);
  await actor.updateEmbeddedDocuments("Item", updates.item);
  if (!hooks.call("dnd5e.postActivityConsumption", activity, usage, message, updates)) return undefined;

  hooks.callAll("dnd5e.preCreateUsageMessage", activity, message);
  const card = await postMessage(host, actor, message.data);
  hooks.callAll("dnd5e.postCreateUsageMessage", activity, card);
  const results = { effects: [], templates: [], updates, message: card };
  if (!hooks.call("dnd5e.postUseActivity", activity, usage, results)) return card;
  if (activity.type === "attack") await rollAttack(activity, options, card);
  else if (activity.type === "heal" || activity.type === "damage") await rollDamage(activity, options);
  else if (activity.type === "check" && item.type === "tool") await rollToolCheck(item);
  return card;
}

/** What the button on a tool's card does. */
async function rollToolCheck(item: HostItem): Promise<void> {
  const [{ host }, subject, tool] = [item, ownerOf(item), textAt(item.system, "type.baseItem")];
  if (!host.hooks.call("dnd5e.preRollTool", { tool, item, subject }, {}, {})) return;
  const roll = await new host.Roll("1d20").evaluate();
  await postMessage(host, subject, { rolls: [roll.toJSON()] });
  for (const suffix of ["", "V2"]) host.hooks.callAll(`dnd5e.rollToolCheck${suffix}`, [roll], { tool, subject });
}

export function partsOf(message: Pick<HostMessage, "rolls">): DamagePart[] {
  return message.rolls.map(({ total = 0, options }) => ({
    value: Math.max(0, total),
    type: textAt(options, "type"),
    properties: new Set(listAt<string>(options, "properties")),
  }));
}

export const actions: Actions = {
  use,
  attack: async (item, options = {}) => rollAttack(activityOf(item, "attack"), options),
  rollDamage: async (item, options = {}) => rollDamage(activityOf(item, "attack", "damage", "heal"), options),
  async applyDamage(targets, damage) {
    const rolled = damage instanceof HostMessage;
    const parts = rolled
      ? partsOf(damage)
      : [{ value: damage.amount, type: damage.type, properties: new Set<string>() }];
    // A card's damage tray previews each target first, which fires the calculation hooks with nothing applied.
    if (rolled) for (const target of targets) calculateDamage(target, parts, { multiplier: 1 });
    for (const target of targets) {
      await applyDamage(target, parts, rolled ? { multiplier: 1, isDelta: true, origin: damage } : {});
    }
  },
};
