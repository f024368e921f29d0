import { flagOf, flagPath, itemUuid, MODULE_ID, same } from "../ledger/paths";
import type { ItemSource } from "../ledger/plan";
import { text, type Text } from "../rules/text";
import type { Scratch } from "../workshop/adapter";
import { postCard } from "./chat";
import { dice } from "./dice";
import { actorData, findActor, findDocument } from "./documents";
import { indexOf } from "./packs";
import { store } from "./store";
import { currentSystem } from "./system";
import { t } from "./words";
import { readSetting } from "./world";

// What the module assumes of Foundry, written once. Tests run it on the stand-in, and a GM in the real thing.

const PING_MS = 1500;

export interface CheckResult {
  name: Text;
  /** Skipped when the world lacks something that the check needs. */
  status: "passed" | "failed" | "skipped";
  detail: string;
}

type Check = (scratch: Scratch) => Promise<void | "skipped"> | void | "skipped";

function expect(found: unknown, expected: unknown): void {
  if (!same(found, expected)) throw new Error(`${JSON.stringify(found)} ≠ ${JSON.stringify(expected)}`);
}

function sample(): ItemSource {
  return {
    ...currentSystem().newItem({ name: "x", price: 1, weight: 1, role: "material" }),
    _id: dice.newId(),
  } as ItemSource;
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
    await store.update(uuid, { [flagPath("probe")]: null }, true);
  }
}

const CHECKS: Record<string, Check> = {
  flags: async (scratch) => checkFlags((await scratch.actor()).uuid),
  userFlags: () => checkFlags(game.user.uuid),
  async tokenFlags() {
    const token = game.scenes.contents
      .flatMap(({ tokens }) => tokens.contents)
      .find(({ actorLink, actor }) => !actorLink && actor);
    if (!token?.actor) return "skipped";
    expect(token.actor.uuid, `${token.uuid}.Actor.${token.actor.id}`);
    return checkFlags(token.actor.uuid);
  },
  async items(scratch) {
    const [{ uuid }, item] = [await scratch.actor(), sample()];
    await store.create(uuid, [item]);
    await checkFlags(itemUuid(uuid, item._id));
    await store.delete(itemUuid(uuid, item._id));
    expect(store.read(itemUuid(uuid, item._id)), undefined);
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
    // A string that holds JSON must come back as that string.
    const json = JSON.stringify({ "a.b": dice.newId() });
    await store.setSetting("probe", json);
    expect(readSetting("probe"), json);
    await store.setSetting("probe", "");
  },
  async dice() {
    const { total, dice: terms } = await dice.roll("1d20 + 2d6kh + 3");
    expect(
      terms.map(({ faces, results }) => [faces, results.length]),
      [
        [20, 1],
        [6, 1],
      ],
    );
    expect(
      total,
      terms.flatMap(({ results }) => results).reduce((sum, face) => sum + face, 3),
    );
  },
  async chat() {
    const [id, roll, whisper] = [dice.newId(), await dice.roll("1d6"), [game.user.id]];
    const card = { actor: null, title: text("plain", { text: "[[1d6]]" }), lines: [] };
    await postCard({ card, author: "", whisper, blind: false, records: [roll.record] }, id);
    const message = game.messages.get(id);
    const found = [message?.whisper, message?.rolls.map(({ total }) => total), message?.content.includes("1d6]]")];
    await message?.delete();
    expect(found, [whisper, [roll.total], true]);
  },
  rollMode() {
    const mode = game.settings.get("core", game.release.generation >= 14 ? "messageMode" : "rollMode");
    expect(/^(public|gm|blind|self)(roll)?$|^ic$/.test(String(mode)) || mode, true);
  },
  async index() {
    const pack = game.packs.find(({ documentName }) => documentName === "Item");
    const [entry] = pack ? await indexOf(pack, currentSystem().indexFields()) : [];
    if (!entry) return "skipped";
    return expect((await fromUuid(entry.uuid))?.name, entry.source.name);
  },
  async sender() {
    const others = game.users.filter(({ active, id }) => active && id !== game.user.id);
    if (!others.length) return "skipped";
    const heard = new Promise<boolean>((resolve) => {
      onPong = resolve;
      setTimeout(() => resolve(false), PING_MS);
    });
    game.socket.emit(`module.${MODULE_ID}`, { ping: game.user.id });
    return expect(await heard, true);
  },
};

let onPong: ((identified: boolean) => void) | undefined;

/** Lets another user's check find out whether the server names the sender of a message. */
export function answerPings(): void {
  game.socket.on(`module.${MODULE_ID}`, (message, sender) => {
    const { ping, pong } = (message ?? {}) as { ping?: unknown; pong?: unknown };
    if (ping === sender && game.users.get(sender)?.isGM)
      game.socket.emit(`module.${MODULE_ID}`, { pong: game.user.id });
    if (pong) onPong?.(pong === sender);
  });
}

/** Runs every check on scratch documents, which it removes. */
export async function runChecks(): Promise<CheckResult[]> {
  const made: string[] = [];
  const scratch: Scratch = {
    async actor(items = []) {
      const types = game.documentTypes.Actor?.filter((type) => type !== "base") ?? [];
      const data = { name: t("check.scratch"), type: types.find((type) => type === "character") ?? types[0], items };
      const { uuid = "" } = (await Actor.implementation.create(data)) ?? {};
      made.push(uuid);
      const actor = findActor(uuid);
      if (!actor) throw new Error("Actor.create");
      return actorData(actor);
    },
  };
  const own = Object.entries(CHECKS).map(([name, run]) => ({ name: text(`check.names.${name}`), run }));
  const results: CheckResult[] = [];
  for (const { name, run } of [...own, ...((await currentSystem().checks?.()) ?? [])]) {
    try {
      results.push({ name, status: (await run(scratch)) ?? "passed", detail: "" });
    } catch (error) {
      results.push({ name, status: "failed", detail: String(error) });
    }
  }
  for (const uuid of made) await findDocument(uuid)?.delete();
  return results;
}
