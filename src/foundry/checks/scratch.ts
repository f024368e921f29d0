import { flagOf, flagPath, MODULE_ID } from "../../core/flags";
import { same } from "../../core/json";
import { valueAt, withValues } from "../../core/paths";
import { actorData, createData } from "../documents";
import { mayWriteSettings } from "../permissions";
import { store } from "../store";
import { t } from "../words";
import { readSetting } from "../world";
import { expect, present, type WorldScratch } from "./check";

/** Hidden from players, and marked with who made it, so that a later run knows it for a leftover. */
function marked<T extends object>(data: T): T {
  return withValues(data, { "ownership.default": 0, [flagPath("scratch")]: game.user.id });
}

export const scratch: WorldScratch = {
  async actor(items = []) {
    const types: Actor.SubType[] = game.documentTypes.Actor?.filter((type) => type !== "base") ?? [];
    const type = types.includes("character") ? "character" : types[0];
    const data = { name: t("check.scratch"), type: present(type, "Actor.type"), items: items.map(createData) };
    const actor = await Actor.implementation.create(marked(data));
    return actorData(present(actor, "Actor.create"));
  },
  async item(source) {
    return present(await Item.implementation.create(createData(marked(source))), "Item.create").uuid;
  },
};

/** Another GM who is online may be in the middle of a run. */
function isOver(userId: string): boolean {
  return userId === game.user.id || !game.users.get(userId)?.active;
}

function isLeftover({ _source }: FoundryDocument): boolean {
  const maker = flagOf(_source, "scratch");
  return typeof maker === "string" && isOver(maker);
}

/** Messages come first, since only their speaker tells that they are scratch. */
function leftovers(): FoundryDocument[] {
  const actors = game.actors.filter(isLeftover);
  const messages = game.messages.filter(({ _source }) =>
    actors.some(({ id }) => id === valueAt(_source, "speaker.actor")),
  );
  return [...messages, ...actors, ...game.items.filter(isLeftover)];
}

export function unlinkedTokens(): FoundryToken[] {
  return game.scenes.contents.flatMap(({ tokens }) => tokens.filter(({ actorLink }) => !actorLink));
}

/** With the probe goes the module's whole scope, where it held nothing else. */
export async function removeProbe(uuid: string): Promise<void> {
  const scope = `flags.${MODULE_ID}`;
  const alone = same(Object.keys(valueAt(store.read(uuid), scope) ?? {}), ["probe"]);
  await store.update(uuid, { [alone ? scope : flagPath("probe")]: null }, true);
}

function probed(): FoundryDocument[] {
  const users = game.users.filter(({ id, role, _source }) => {
    return isOver(id) && role <= game.user.role && flagOf(_source, "probe") !== undefined;
  });
  const tokens = unlinkedTokens().filter(({ _source }) => flagOf(_source.delta, "probe") !== undefined);
  return [...users, ...tokens.flatMap(({ actor }) => actor ?? [])];
}

/** Removes all that this run, or one that was interrupted, has put in the world. */
export async function cleanUp(): Promise<void> {
  for (const document of leftovers()) await document.delete();
  for (const { uuid } of probed()) await removeProbe(uuid);
  if (readSetting("probe") && mayWriteSettings(game.user)) await store.setSetting("probe", "");
  const left = [...leftovers(), ...probed()].map(({ uuid }) => uuid);
  expect(left, []);
}
