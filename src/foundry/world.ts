import { cached, cachedPer } from "../core/cache";
import { flagOf, MODULE_ID } from "../core/flags";
import { stringAt } from "../core/paths";
import type { SystemAdapter } from "../model/ports/adapter";
import type { Env } from "../model/ports/env";
import type { ActorData, ItemData, TokenData, UserData, World } from "../model/ports/world";
import { catalogueItems } from "./catalogue";
import { actorData, findActor, findDocument, itemData } from "./documents";
import { namesakeFinder, peek, prepare } from "./entries";
import { indexOf, isItemPack, packOf } from "./packs";
import { mayWriteSettings } from "./permissions";
import { currentSystem } from "./system";
import { hasTable, readTable } from "./tables";
import { say } from "./words";

export function readSetting(name: string): string {
  const value: unknown = game.settings.get(MODULE_ID, name) ?? "";
  // Whether Foundry parses a string that holds JSON is not documented.
  return typeof value === "string" ? value : JSON.stringify(value);
}

function userData(user: User.Stored): UserData {
  const { id, name, isGM, active } = user;
  return { id, name, isGM, active, writesWorld: mayWriteSettings(user) };
}

export function me(): UserData {
  return userData(game.user);
}

/** The unlinked token whose actor is, or carries, the document. */
function tokenAround(uuid: string): FoundryToken | undefined {
  const [token] = /^Scene\.\w+\.Token\.\w+/.exec(uuid) ?? [];
  return token ? (findDocument(token) as FoundryToken | undefined) : undefined;
}

function may(userId: string, level: "LIMITED" | "OBSERVER" | "OWNER", uuid: string): boolean {
  const user = game.users.get(userId);
  if (!user || user.isGM) return Boolean(user);
  const pack = packOf(uuid);
  if (pack) return level === "OBSERVER" && pack.testUserPermission(user, level);
  const needed = tokenAround(uuid)?._source.hidden ? "OWNER" : level;
  return findDocument(uuid)?.testUserPermission(user, needed) === true;
}

function tokenData({ name, _source: { hidden, displayName } }: FoundryToken): TokenData {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return { name, hidden: hidden === true, showsName: displayName === HOVER || displayName === ALWAYS };
}

function activeScene(): Scene.Stored | undefined {
  return game.scenes.find(({ _source }) => _source.active === true);
}

function tokensOf(uuid: string): TokenData[] {
  const own = tokenAround(uuid);
  if (own) return [tokenData(own)];
  const linked = activeScene()?.tokens.filter(
    ({ actorLink, _source }) => actorLink && `Actor.${_source.actorId}` === uuid,
  );
  return (linked ?? []).map(tokenData);
}

async function item(uuid: string): Promise<ItemData | undefined> {
  const found = packOf(uuid) ? await fromUuid(uuid).catch(() => null) : findDocument(uuid);
  return found?.documentName === "Item" ? itemData(found as FoundryItem) : undefined;
}

async function contents(container: ItemData, path: string): Promise<ItemData[]> {
  const inside = ({ source }: ItemData): boolean => stringAt(source, path) === container.source._id;
  const pack = packOf(container.uuid);
  if (!isItemPack(pack))
    return (container.actor ? (findActor(container.actor)?.items.contents ?? []) : game.items.contents)
      .map(itemData)
      .filter(inside);
  const found = await Promise.all((await indexOf(pack, [path])).filter(inside).map(({ uuid }) => item(uuid)));
  return found.flatMap((held) => held ?? []);
}

/** Reading a token's actor builds it, so only those with something of ours in their delta are read. */
function tokenActors(): FoundryActor[] {
  const ours = (token: FoundryToken): boolean =>
    !token.actorLink && ["receipts", "plans"].some((name) => flagOf(token._source.delta, name));
  return game.scenes.contents.flatMap((scene) => scene.tokens.filter(ours).flatMap((token) => token.actor ?? []));
}

function actorsOnScene(): string[] {
  const tokens = activeScene()?.tokens.contents ?? [];
  return [...new Set(tokens.flatMap(({ actor }) => actor?.uuid ?? []))];
}

function clock(): ReturnType<World["clock"]> {
  const { hoursPerDay = 24, minutesPerHour = 60, secondsPerMinute = 60 } = game.time.calendar.days;
  return { now: game.time.worldTime, day: hoursPerDay * minutesPerHour * secondsPerMinute };
}

/** A view of the world for one command or one drawing of a window. */
function snapshot(system: SystemAdapter): World {
  const known = new Map<string, ActorData | undefined>();
  const actor = (uuid: string): ActorData | undefined => {
    if (!known.has(uuid)) {
      const found = findActor(uuid);
      const data = found && actorData(found);
      known.set(uuid, data && { ...data, trueForm: system.trueForm?.(data) });
    }
    return known.get(uuid);
  };
  const peekInWorld = cached(Infinity, peek);
  const catalogueOf = cachedPer((world: World) => catalogueItems({ world, system }));
  const world: World = {
    actor,
    // Most actors have never met the module, and a large world has thousands.
    actors: () =>
      [...game.actors.filter(({ flags }) => MODULE_ID in flags), ...tokenActors()].flatMap(
        ({ uuid }) => actor(uuid) ?? [],
      ),
    carried: (holder, id) => actor(holder)?.items.find(({ source }) => source._id === id),
    item,
    // A compendium's entry is not kept, since loading it changes what is known of it.
    peek: (uuid) => (packOf(uuid) ? peek(uuid) : peekInWorld(uuid)),
    namesakes: namesakeFinder(),
    prepare,
    contents,
    isItemType: (type) => (game.documentTypes.Item as string[]).includes(type),
    worldItems: () => game.items.contents.map(itemData),
    catalogue: () => catalogueOf(world),
    characters: () =>
      game.actors
        .filter(({ hasPlayerOwner }) => hasPlayerOwner)
        .sort((a, b) => a.name.localeCompare(b.name))
        .flatMap(({ uuid }) => (actor(uuid)?.trueForm ? [] : uuid)),
    users: () => game.users.contents.map(userData),
    owns: (user, uuid) => may(user, "OWNER", uuid),
    observes: (user, uuid) => may(user, "OBSERVER", uuid),
    lists: (user, uuid) => may(user, "LIMITED", uuid),
    tokensOf,
    actorsOnScene: () => actorsOnScene().flatMap((uuid) => actor(uuid) ?? []),
    scenes: () => game.scenes.contents.map(({ id, name, _source }) => ({ id, name, active: _source.active === true })),
    table: readTable,
    hasTable,
    clock,
    sees: (user, { uuid }) => may(user, "OBSERVER", uuid),
    edits: (user, { uuid }) => may(user, "OWNER", uuid),
    setting: readSetting,
    combat(uuid) {
      const combat = game.combats.find(
        ({ started, combatants }) => started && combatants.contents.some((entry) => entry.actor?.uuid === uuid),
      );
      return combat && { id: combat.id, round: combat.round };
    },
    say,
  };
  return world;
}

export function liveEnv(system: SystemAdapter = currentSystem()): Env {
  return { world: snapshot(system), system };
}
