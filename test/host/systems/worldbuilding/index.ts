import type { HostItem } from "../../client/items";
import type { HostDocument } from "../../client/document";
import { HostMessage, postMessage } from "../../client/messages";
import { capitalize, dataAt, numberAt, textAt, type Data } from "../../common/data";
import { escapeHTML } from "../../common/html";
import { initially } from "../../common/schema";
import { counter, ownerOf, type Actions, type GameSystem } from "../system";
import { rollData } from "./roll-data";

// The system has only a template of initial values, and cleans nothing.
const ATTRIBUTES = { attributes: initially({}), groups: initially({}) };
const resource = (key: string, full: number) => ({
  [`${key}.value`]: initially(full),
  [`${key}.min`]: initially(0),
  [`${key}.max`]: initially(full),
});

/** Every attribute, those in groups too. */
function attributesOf(document: HostDocument): (Data & { path: string; label: string })[] {
  const within = (path: string): ReturnType<typeof attributesOf> =>
    Object.keys(dataAt(document.system, path)).flatMap((key) => {
      const attribute = dataAt(document.system, `${path}.${key}`);
      if (!("dtype" in attribute)) return within(`${path}.${key}`);
      return {
        ...attribute,
        path: `system.${path}.${key}.value`,
        label: textAt(attribute, "label") || capitalize(key),
      };
    });
  return within("attributes");
}

async function roll(item: HostItem, formula: string, what: string): Promise<HostMessage | undefined> {
  const rolls = [await new item.host.Roll(formula).evaluate()];
  return postMessage(item.host, ownerOf(item), { flavor: `${escapeHTML(item.name)}: ${what}`, rolls });
}

/** Plain rolls and plain edits: the system has no hooks, and no notion of an attack. */
const actions: Actions = {
  use: async (item) => postMessage(item.host, ownerOf(item), { content: `<p>Uses ${escapeHTML(item.name)}.</p>` }),
  attack: (item) => roll(item, "1d20", "Attack"),
  rollDamage: (item) => roll(item, textAt(item.system, "attributes.damage.value") || "1d6", "Damage"),
  async applyDamage(targets, damage) {
    const amount =
      damage instanceof HostMessage
        ? (damage.rolls[0]?.total ?? 0)
        : damage.amount * (damage.type === "healing" ? -1 : 1);
    for (const target of targets) {
      await target.update({ "system.health.value": numberAt(target.system, "health.value") - amount });
    }
  },
};

export const worldbuilding: GameSystem = {
  id: "worldbuilding",
  title: "Simple Worldbuilding System",
  version: "0.8.2",
  secondsPerRound: 0,
  config: {},
  damageTypes: ["damage", "healing"],
  schemas: {
    Actor: {
      character: { biography: initially(""), ...resource("health", 10), ...resource("power", 5), ...ATTRIBUTES },
    },
    Item: { item: { description: initially(""), quantity: initially(1), weight: initially(0), ...ATTRIBUTES } },
  },
  actions,
  rollData,
  sheets: {
    version: 1,
    classes: ({ documentName }) =>
      documentName === "Actor"
        ? { base: "ActorSheet", chain: ["SimpleActorSheet"] }
        : { base: "ItemSheet", chain: ["SimpleItemSheet"] },
    stats: (actor) => [
      counter(actor, "Hit points", "system.health.value", numberAt(actor.system, "health.value")),
      { label: "Maximum", value: numberAt(actor.system, "health.max") },
    ],
    purse: (actor) =>
      attributesOf(actor)
        .filter(({ dtype }) => dtype === "Number")
        .map(({ label, path, value }) => counter(actor, label, path, Number(value))),
    price: ({ system }) => textAt(system, "attributes.price.value"),
    description: ({ system }) => textAt(system, "description"),
    details: (item) => Object.fromEntries(attributesOf(item).map(({ label, value }) => [label, String(value)])),
  },
};
