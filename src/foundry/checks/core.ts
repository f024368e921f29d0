import { flagOf, flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Json } from "../../core/json";
import { valueAt } from "../../core/paths";
import { text } from "../../core/text";
import { itemUuid } from "../../core/uuids";
import { postCard } from "../chat";
import { dice } from "../dice";
import { createData, findDocument } from "../documents";
import { indexOf, itemPacks } from "../packs";
import { mayWriteSettings } from "../permissions";
import { ping } from "../ping";
import { store } from "../store";
import { currentSystem } from "../system";
import { hasTable, readTable } from "../tables";
import { liveEnv, readSetting } from "../world";
import { expect, present, type Trial, type WorldScratch } from "./check";
import { removeProbe, unlinkedTokens } from "./scratch";

// What the module assumes of Foundry, written once. Tests run it on the stand-in, and a GM in the real thing.

const ORIGIN = "_stats.compendiumSource";

function sample(): ItemSource {
  const item = currentSystem().newItem({ name: "x", price: 1, weight: 1, role: "material" });
  return { ...item, _id: dice.newId() } as ItemSource;
}

/** Gives the UUID of a new item on a new actor. */
async function carriedSample(scratch: WorldScratch): Promise<string> {
  const [{ uuid }, item] = [await scratch.actor(), sample()];
  await store.create(uuid, [item]);
  return itemUuid(uuid, item._id);
}

const probe = (uuid: string): unknown => flagOf(store.read(uuid), "probe");

async function checkFlags(uuid: string): Promise<void> {
  try {
    await store.update(uuid, { [flagPath("probe.a")]: "1" }, true);
    await store.update(uuid, { [flagPath("probe.b")]: { c: 1, d: 2 } }, true);
    await store.update(uuid, { [flagPath("probe.b")]: { c: 3 } }, true);
    expect(probe(uuid), { a: "1", b: { c: 3 } });
    await store.update(uuid, { [flagPath("probe.a")]: null }, true);
    expect(Object.keys(probe(uuid) as object), ["b"]);
  } finally {
    await removeProbe(uuid);
  }
}

function whisperSample(actor: string, id: string, records: Json[]): Promise<void> {
  const card = { actor, title: text("plain", { text: "[[1d6]]" }), lines: [] };
  return postCard({ card, author: "", whisper: [game.user.id], blind: false, records }, id);
}

export const CORE_CHECKS: Record<string, Trial> = {
  flags: async (scratch) => checkFlags((await scratch.actor()).uuid),
  userFlags: () => checkFlags(game.user.uuid),
  async tokenFlags() {
    const token = unlinkedTokens().find(({ actor }) => actor);
    if (!token?.actor) return "skipped";
    expect(token.actor.uuid, `${token.uuid}.Actor.${token.actor.id}`);
    return checkFlags(token.actor.uuid);
  },
  async items(scratch) {
    const uuid = await carriedSample(scratch);
    await checkFlags(uuid);
    await store.delete(uuid);
    expect(store.read(uuid), undefined);
  },
  async origin(scratch) {
    const uuid = await carriedSample(scratch);
    const entry = `Compendium.world.scratch.Item.${dice.newId()}`;
    for (const origin of [entry, null, entry]) {
      await store.update(uuid, { [ORIGIN]: origin }, true);
      expect(valueAt(store.read(uuid), ORIGIN), origin);
    }
  },
  async unsaved(scratch) {
    const source = sample();
    const saved = findDocument(await scratch.item(source)) as FoundryItem;
    const unsaved = new Item.implementation(createData(source));
    // Preparation adds fields to the stored ones.
    const fieldsOf = ({ system }: FoundryItem): string[] => Object.keys(system as object).sort();
    expect([unsaved.name, fieldsOf(unsaved)], [saved.name, fieldsOf(saved)]);
  },
  async veto(scratch) {
    const { uuid } = await scratch.actor();
    const hook = Hooks.on("preUpdateActor", (actor: FoundryActor) => actor.uuid !== uuid);
    await store.update(uuid, { [flagPath("probe")]: "1" }).finally(() => Hooks.off("preUpdateActor", hook));
    expect(probe(uuid), undefined);
  },
  async order(scratch) {
    const { uuid } = await scratch.actor();
    const write = (key: string): Promise<void> => store.update(uuid, { [flagPath(`probe.${key}`)]: "1" }, true);
    const [, seen] = await Promise.all([write("a"), write("b").then(() => structuredClone(probe(uuid)))]);
    expect(seen, { a: "1", b: "1" });
  },
  async settings() {
    if (!mayWriteSettings(game.user)) return "skipped";
    // A string that holds JSON must come back as that string.
    const json = JSON.stringify({ "a.b": dice.newId() });
    await store.setSetting("probe", json);
    return expect(readSetting("probe"), json);
  },
  async dice() {
    const { total, dice: terms } = await dice.roll("1d20 + 2d6kh + 3");
    const counted = Object.fromEntries(terms.map(({ faces, results }) => [`d${faces}`, results.length]));
    const sum = terms.flatMap(({ results }) => results).reduce((before, face) => before + face, 3);
    expect({ counted, total }, { counted: { d20: 1, d6: 1 }, total: sum });
  },
  async chat(scratch) {
    const [id, { uuid }] = [dice.newId(), await scratch.actor()];
    await whisperSample(uuid, id, []);
    const message = present(game.messages.get(id), "ChatMessage.create");
    const found = [
      message.whisper,
      `Actor.${valueAt(message._source, "speaker.actor")}`,
      message.content.includes("1d6]]"),
    ];
    await message.delete();
    expect(found, [[game.user.id], uuid, true]);
  },
  async rolls(scratch) {
    const [id, { uuid }, roll] = [dice.newId(), await scratch.actor(), await dice.roll("1d6")];
    let totals: unknown;
    // Everyone is shown that a private roll was made, so this message is stopped before it is sent.
    const hook = Hooks.on("preCreateChatMessage", (message: FoundryMessage) => {
      if (message.id !== id) return true;
      totals = message.rolls.map(({ total }) => total);
      return false;
    });
    await whisperSample(uuid, id, [roll.record]).finally(() => Hooks.off("preCreateChatMessage", hook));
    expect(totals, [roll.total]);
  },
  rollMode() {
    const mode = game.settings.get("core", game.release.generation >= 14 ? "messageMode" : "rollMode");
    expect(/^(public|gm|blind|self)(roll)?$|^ic$/.test(String(mode)) || mode, true);
  },
  async index() {
    const [pack] = itemPacks();
    const [entry] = pack ? await indexOf(pack, currentSystem().indexFields()) : [];
    if (!entry) return "skipped";
    return expect(valueAt((await fromUuid(entry.uuid))?._source, "name"), entry.source.name);
  },
  async table() {
    const [first] = game.tables.filter(({ results }) => results.size > 0);
    if (!first) return "skipped";
    const { results } = present(await readTable(first.uuid), "RollTable");
    const isRead = ({ name, description, document, low, high }: (typeof results)[number]): boolean =>
      Boolean(name || description || document) && low <= high;
    return expect([results.length, results.some(isRead), hasTable(first.uuid)], [first.results.size, true, true]);
  },

  calendar() {
    const { day } = liveEnv().world.clock();
    expect(game.time.calendar.componentsToTime({ day: 1 }) - game.time.calendar.componentsToTime({ day: 0 }), day);
  },

  async sender() {
    const others = game.users.filter(({ active, id }) => active && id !== game.user.id);
    return others.length ? expect(await ping(), true) : "skipped";
  },
};
