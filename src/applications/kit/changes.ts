import { MODULE_ID } from "../../core/flags";
import { same, type Json, type Values } from "../../core/json";
import { valueAt, withValue } from "../../core/paths";
import { currentSystem } from "../../foundry/system";

// What has changed in the world, by topic. A topic is an actor with all that it carries, a setting, or one of TOPICS.

export const TOPICS = {
  /** Any item of the world or of a compendium. */
  entries: "entries",
  /** Which actors there are, what they are called, who owns them and which have data of ours. */
  roster: "roster",
  users: "users",
  combat: "combat",
  /** Which scenes and roll tables there are, which tokens are on the scenes, and which of those are at 0 hit points. */
  scenes: "scenes",
  /** The clicks that wait in this tab for a GM. */
  held: "held",
  /** Every view depends on this one. */
  everything: "everything",
};

/** A transaction is several writes, and one redrawing serves them all. */
const SETTLE_MS = 40;
const ROSTER_FIELDS = ["name", "img", "ownership", "type"];
const TOKEN_FIELDS = ["name", "hidden", "displayName", "actorLink", "actorId", "delta"];
const USER_FIELDS = ["name", "role", "character", "permissions"];

const lastChanges = new Map<string, number>();
const watchers = new Set<() => void>();
let clock = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** An unlinked token's actor has the id of the actor that it was made from, and changes with it. */
export function topicOf(uuid: string): string {
  if (uuid.startsWith("User.")) return TOPICS.users;
  if (uuid.startsWith("Compendium.")) return TOPICS.entries;
  return /Actor\.\w+/.exec(uuid)?.[0] ?? TOPICS.entries;
}

export function settingTopic(name: string): string {
  return `${MODULE_ID}.${name}`;
}

export function changeCount(): number {
  return clock;
}

export function changedSince(count: number, topics: Iterable<string>): boolean {
  for (const topic of topics) if ((lastChanges.get(topic) ?? 0) > count) return true;
  return false;
}

/** Has the windows and cards that depend on a topic look again, soon. */
export function changed(topic: string = TOPICS.everything): void {
  clock += 1;
  lastChanges.set(topic, clock);
  timer ??= setTimeout(() => {
    timer = undefined;
    for (const watcher of watchers) watcher();
  }, SETTLE_MS);
}

/** Calls back soon after any topic has changed. Gives a way to stop. */
export function watchWorld(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

function touches(changes: object, fields: string[]): boolean {
  // In v13 a key may begin with an operator.
  return Object.keys(changes).some((key) => fields.includes(key.replace(/^[-=]=/, "")));
}

/** The commonest update of all. Nothing that the module shows depends on it, but for who can be harvested. */
function isOnlyHitPoints({ _id, _stats, ...changes }: Values, path: string): boolean {
  return same(changes, withValue({}, path, valueAt(changes, path) as Json));
}

function documentChanged({ uuid }: { uuid: string }): void {
  changed(topicOf(uuid));
}

function rosterChanged(actor: { uuid: string }): void {
  documentChanged(actor);
  changed(TOPICS.roster);
}

function tokenChanged({ _source }: { _source: object }): void {
  changed(`Actor.${String(valueAt(_source, "actorId"))}`);
  changed(TOPICS.scenes);
}

const wasDown = new Map<string, boolean>();

function hitPointsChanged({ uuid }: { uuid: string }, hitPoints: unknown): void {
  const isDown = Number(hitPoints) <= 0;
  if (wasDown.get(uuid) !== isDown) changed(TOPICS.scenes);
  wasDown.set(uuid, isDown);
}

function actorUpdated(actor: { uuid: string }, changes: Values): void {
  const paths = currentSystem().hitPointPaths;
  if (touches(changes, ROSTER_FIELDS) || valueAt(changes, `flags.${MODULE_ID}`)) rosterChanged(actor);
  else if (!paths || !isOnlyHitPoints(changes, paths.all)) documentChanged(actor);
  const hitPoints = paths && valueAt(changes, paths.current);
  if (hitPoints !== undefined) hitPointsChanged(actor, hitPoints);
}

function tokenUpdated(token: { _source: object }, changes: object): void {
  if (touches(changes, TOKEN_FIELDS)) tokenChanged(token);
}

function userUpdated(_user: unknown, changes: object): void {
  if (touches(changes, USER_FIELDS)) changed(TOPICS.users);
}

function sceneUpdated(_scene: unknown, changes: object): void {
  if (touches(changes, ["active"])) changed();
  else if (touches(changes, ["name"])) changed(TOPICS.scenes);
}

function settingChanged({ key }: { key: string }): void {
  changed(key.startsWith("core.") && /permissions|compendium/i.test(key) ? TOPICS.everything : key);
}

const LISTENERS: [hooks: string, listener: (...args: never[]) => void][] = [
  ["createActor deleteActor", rosterChanged],
  ["updateActor", actorUpdated],
  ["createItem updateItem deleteItem createActiveEffect updateActiveEffect deleteActiveEffect", documentChanged],
  ["updateCompendium", () => changed(TOPICS.entries)],
  ["createToken deleteToken", tokenChanged],
  ["updateToken", tokenUpdated],
  ["updateScene", sceneUpdated],
  ["createScene deleteScene createRollTable deleteRollTable", () => changed(TOPICS.scenes)],
  ["updateCombat deleteCombat createCombatant deleteCombatant", () => changed(TOPICS.combat)],
  ["userConnected createUser deleteUser", () => changed(TOPICS.users)],
  ["updateUser", userUpdated],
  ["createSetting updateSetting", settingChanged],
];

for (const [hooks, listener] of LISTENERS) {
  for (const hook of hooks.split(" ")) Hooks.on(hook as never, listener as never);
}
