import { expect } from "vitest";
import { COMMANDS } from "../../../src/commands";
import { idFor, type HostItem } from "../../host";
import { tokenActor, tokenOf, worldItem } from "../../host/testing";
import { BRAM, ISOLDE, itemUuid, ODO, RAIDER, Rig, STASH, WREN, type Player, type RigOptions } from "../../rig";
import { drop, entry, saveBlueprint, setQuality } from "../../rig/campaign";
import { screenOf, setRollMode, type Screen } from "../../rig/screen";
import { actorAt, asSeen, configure, itemsNamed, lastStep, parts } from "../../rig/steps";
import { luckOf, seeded } from "../../rules/chance";

// Secrets are planted in a world, everyone does things at random in every roll mode, and the test keeps reading
// all that a player can. To cover a new command, add to `MOVES`; for a new window or question, add to `PLACES`.

/** What no player may read, and what only one of them may. */
export const SECRETS: Record<string, RegExp> = {
  "an unseen actor": /Hushfoe|Hushgear|4,?242/,
  "a hidden blueprint": /Hushkey|Hushnote/,
  "an unidentified item": /Hushring|7,?770|\b777 gp|1,942 gp/,
  "a hidden place": /Hushplace|Hushsource|Hushsmith/,
  "a secret find": /Hushfind|Hushhazard/,
  "a blind roll": /Hushreason|[Tt]rouble with Blindfold|Standard (success|failure)|Exemplary|Severe/,
};
export const KEPT_FROM: Record<string, Record<string, RegExp>> = {
  player1: { "another's purse": /6 gp 6 sp 6 cp/ },
  player2: { "a blueprint that another has learned": /Hushlamp/ },
};

const MOVES_BETWEEN_LOOKS = 4;
const MODES = ["public", "public", "gm", "blind", "self"] as const;

interface Game {
  rig: Rig;
  gm: Player;
  player1: Player;
  player2: Player;
  /** The base actor, a hidden token of it, and a visible one that shows no name. */
  foes: string[];
  things: Record<"key" | "lamp" | "pack" | "ring" | "blindfold" | "forgery", HostItem>;
  pick<T>(list: readonly T[]): T;
  /** Sends a command, in any roll mode unless one is given. A player is told its answer or its refusal. */
  send(by: Player, type: string, actor: string | null, input: object, mode?: (typeof MODES)[number]): Promise<unknown>;
}

async function plant(gm: Player, player1: Player): Promise<Pick<Game, "foes" | "things">> {
  const raider = actorAt(gm, RAIDER);
  await raider.update({ name: "Hushfoe", "system.currency": { gp: 4242, sp: 0, cp: 0 } });
  for (const item of raider.items.contents) await item.update({ name: `Hushgear ${item.type}` });
  const tokens = ["Rust Raider A", "Rust Raider B"];
  const foes = [RAIDER, ...tokens.map((name) => tokenActor(gm, name).uuid)];
  await tokenOf(gm, tokens[0]).update({ name: "Hushfoe A", hidden: true, displayName: 50 });
  await tokenOf(gm, tokens[1]).update({ name: "Hushfoe B" });
  for (const hero of [WREN, ISOLDE]) await actorAt(gm, hero).update({ "ownership.default": 0 });

  const loot = (name: string, more = {}) =>
    entry(gm, { name, type: "loot", ownership: { default: 0 }, system: { price: { value: 4 }, ...more } });
  const pack = worldItem(gm, "Delver's Pack");
  const [key, lamp] = [await loot("Hushkey", { container: pack.id }), await loot("Hushlamp")];
  await saveBlueprint(gm, key, { hidden: true, secret: "Hushnote" });
  await saveBlueprint(gm, lamp, { hidden: true, secret: "Hushnote" }, { learnedBy: [WREN] });

  const ringEntry = worldItem(gm, "Sooty Ring");
  await ringEntry.update({ name: "Hushring", "system.price.value": 7770, "system.rarity": "" });
  const needs = [key, lamp, ringEntry].map(({ uuid, name }) => ({ count: 1, any: [{ uuid, name }] }));
  await saveBlueprint(gm, worldItem(gm, "Marsh Bow"), { ingredients: needs });
  const ring = await drop(gm, ringEntry, WREN);
  await ring.update({ "system.quantity": 30 });
  await setQuality(gm, ring, { current: "poor" });
  // The parts that the ring takes and gives are lost in a larger stock, which is dropped so that no undo takes it.
  await gm.do("give", ODO, { material: parts(), worth: 50_003 });
  await drop(gm, itemsNamed(gm, ODO, "Parts")[0], WREN);

  const blindfold = await drop(gm, "Balanced Dagger", BRAM);
  await blindfold.update({ name: "Blindfold", "system.quantity": 30 });
  const made = { name: "Trinket", type: "loot", "_stats.duplicateSource": ringEntry.uuid, "system.price.value": 9 };
  const [forgery] = (await actorAt(player1, WREN).createEmbeddedDocuments("Item", [made])) as HostItem[];
  await configure(gm, "rules:ashen-age", { parry: true });
  await plantPlaces(gm, [key, ringEntry], await loot("Hushfind"));
  await gm.do("grantTime", null, { days: 400, actors: [WREN, BRAM, ISOLDE, ...foes] });
  return { foes, things: { key, lamp, pack, ring, blindfold, forgery } };
}

/** The party stays in town, where the secret find is too rare to be drawn. */
async function plantPlaces(gm: Player, secretItems: HostItem[], rare: HostItem): Promise<void> {
  const find = ({ uuid, name }: HostItem, weight = 1) => ({ kind: "item", uuid, name, weight });
  const common = [
    { kind: "materials", weight: 40_000 },
    { kind: "hazard", text: "Hushhazard", weight: 40_000 },
  ];
  const open = { id: "open", name: "Heap", uses: 500, finds: [...common, ...secretItems.map((item) => find(item))] };
  const secret = { id: "secret", name: "Cellar", uses: 500, dc: 5, secret: true, finds: [...common, find(rare)] };
  await gm.do("savePlace", null, {
    name: "Town",
    sources: [open, secret],
    artisans: [{ id: "smith", name: "Smith" }],
    merchants: [{ actor: ODO, name: "Odo" }],
  });
  const sources = [{ id: "far", name: "Hushsource", finds: secretItems.map((item) => find(item)) }];
  await gm.do("savePlace", null, {
    name: "Hushplace",
    hidden: true,
    sources,
    artisans: [{ id: "far", name: "Hushsmith" }],
  });
  await gm.do("saveHarvest", null, { source: { name: "Hushfoe parts", finds: common }, before: null });
  await drop(gm, secretItems[1], ODO);
  await gm.do("unequipAll", ODO, {});
}

const ownerOf = (game: Game, actor: string): Player =>
  ({ [WREN]: game.player1, [BRAM]: game.player1, [ISOLDE]: game.player2 })[actor] ?? game.gm;

const isOpen = ({ status }: { status: string }): boolean => status === "active" || status === "awaiting-approval";

/** Works on a project as its owner or the GM. Assembly's checks are the ones that are always rolled blind. */
async function workOn(game: Game, actor: string, project: unknown, by = ownerOf(game, actor)): Promise<void> {
  const found = game.gm.api.projects(actor).find(({ id }) => id === project);
  const input = { project, ask: found?.asks[0]?.id ?? "", checks: game.pick([1, 3]) };
  await game.send(by, "work", actor, input, found?.job.ruleset === "assembly" ? "blind" : undefined);
}

async function startAndWork(game: Game, by: Player, actor: string, jobInput: object): Promise<unknown> {
  const project = await game.send(by, "start", actor, { buyMissing: true, overrule: by === game.gm, ...jobInput });
  if (project) await workOn(game, actor, project, game.pick([game.gm, ownerOf(game, actor)]));
  return project;
}

/** Each is a few things that belong together. */
const MOVES: Record<string, (game: Game) => Promise<unknown>> = {
  async foeFights({ gm, foes, pick, send }) {
    const [foe, item] = [pick(foes), idFor(pick(["Riveted Mail", "Ferry Sword"]))];
    await send(gm, "wear", foe, { item, event: { kind: "check" }, byHand: true });
    await send(gm, "wearAction", foe, { item, action: "parry" });
    await send(gm, "setFatigue", foe, { level: pick(["fatigued", null]) });
  },
  async foeCrafts(game) {
    const foe = game.pick(game.foes);
    await game.send(game.gm, "buy", foe, { material: parts(), worth: 4242, overrule: true });
    const project = await startAndWork(game, game.gm, foe, { item: itemUuid("Clockwork Pistol") });
    if (game.pick([true, false])) await game.send(game.gm, "handOver", foe, { project, to: BRAM });
  },
  async playerPries({ gm, player1, player2, foes, things, pick, send }) {
    const [by, own] = pick([[player1, WREN] as const, [player2, ISOLDE] as const]);
    const foe = pick(foes);
    const project = gm.api.projects(foe).at(-1)?.id ?? "none";
    const anything = { project, ask: "x", member: foe, agree: true, seen: "", item: idFor("Ferry Sword"), count: 1 };
    for (const type of Object.keys(COMMANDS)) await send(by, type, foe, anything);
    await send(by, "consent", own, anything);
    const secretItems = [things.key.uuid, things.ring.uuid, itemUuid("Ring of Embers"), itemUuid("Ferry Sword", foe)];
    for (const item of secretItems)
      await send(by, pick(["start", "addToShoppingList"]), own, { item, task: pick(["craft", "repair"]) });
    await send(by, "start", own, { item: itemUuid("Ferry Sword"), crew: [{ uuid: foe }], buyMissing: true });
    for (const target of [foe, itemUuid("Ferry Sword", foe)])
      await send(by, "start", own, { item: null, ruleset: "assembly", name: "Refit", target });
  },
  async hiddenWork(game) {
    const { gm, player1, things, pick, send } = game;
    await startAndWork(game, player1, WREN, { item: things.lamp.uuid, crew: pick([[], [{ uuid: ISOLDE }]]) });
    await send(gm, "addToShoppingList", pick([WREN, ISOLDE]), { item: things.key.uuid });
    // Whoever finishes it comes to know it, so this one is only begun.
    const project = await send(gm, "start", BRAM, { item: things.key.uuid, buyMissing: true });
    await send(pick([gm, player1]), "cancel", BRAM, { project });
  },
  async hiddenParts(game) {
    const { gm, player1, things, send } = game;
    const project = await send(player1, "start", WREN, { item: things.pack.uuid, buyMissing: true });
    await send(gm, "work", WREN, { project, ask: "check@1", entered: { outcome: "success" } });
    await send(player1, "addToShoppingList", WREN, { item: itemUuid("Marsh Bow") });
    await startAndWork(game, game.pick([gm, player1]), WREN, { item: itemUuid("Marsh Bow") });
  },
  async ringIsHandled(game) {
    const { gm, player1, things, pick, send } = game;
    await startAndWork(game, gm, WREN, { item: things.ring.uuid, task: "repair" });
    await send(pick([gm, player1]), "salvage", WREN, { item: things.ring.id, count: 1 });
    await send(player1, "wear", WREN, { item: things.ring.id, event: { kind: "check" }, byHand: true });
    await send(player1, "salvage", WREN, { item: things.forgery.id, count: 1 });
  },
  async blindChecks(game) {
    const { gm, player1, things, pick, send } = game;
    const check = { item: things.blindfold.id, event: { kind: "check" }, byHand: true };
    await send(pick([gm, player1]), "wear", BRAM, check, "blind");
    const project = await send(gm, "start", BRAM, { item: itemUuid("Robotic Arm"), overrule: true });
    await workOn(game, BRAM, project);
    if (pick([true, false, false])) return;
    const outcomes = pick([[], ["exemplary"]]);
    await send(gm, "approve", BRAM, { ...asSeen(gm, BRAM, String(project)), outcomes, reason: "Hushreason" });
  },
  async activities({ gm, player1, foes, things, pick, send }) {
    const success = [
      { kind: "note", text: "Hushnote", forGM: true },
      { kind: "coins", amount: "1", perDay: true },
    ];
    const prize = { kind: "item", uuid: things.key.uuid, name: things.key.name };
    const open = await send(gm, "saveActivity", null, { activity: { name: "Errands", days: 2, dc: 2, success } });
    await send(gm, "saveActivity", null, { activity: { name: "Contest", days: 900, success: [prize] } });
    const hidden = await send(gm, "saveActivity", null, { activity: { name: "Hushplot", hidden: true } });
    await send(player1, "startActivity", WREN, { activity: pick([open, hidden]), now: true });
    await send(player1, "setLeftover", WREN, { choice: { activity: hidden } });
    await send(gm, "startActivity", pick(foes), { activity: pick([open, hidden]), now: true });
    await send(gm, "askToPlan", null, { days: 7, actors: [WREN, ...foes] });
  },
  async poorLead({ gm, player1, player2, send }) {
    await actorAt(gm, ISOLDE).update({ "system.currency": { gp: 500, sp: 0, cp: 0 } });
    const jobInput = { item: itemUuid("Clockwork Pistol"), buyMissing: true, fromStash: false };
    const project = await send(player2, "start", ISOLDE, { ...jobInput, crew: [{ uuid: WREN }] });
    await actorAt(gm, ISOLDE).update({ "system.currency": { gp: 6, sp: 6, cp: 6 } });
    await send(player1, "consent", ISOLDE, { project, member: WREN, agree: true });
    await send(gm, "start", ISOLDE, { ...jobInput, overrule: true });
  },
  async outings(game) {
    const { gm, player1, player2, foes, things, pick, send } = game;
    for (const foe of foes.slice(1)) await send(gm, "setHarvest", foe, { marked: true });
    for (const source of ["open", "secret", "far", ...foes]) {
      await send(player2, "gather", ISOLDE, {
        source,
        until: { kind: "attempts", count: pick([1, 4]) },
        now: pick([true, true, false]),
      });
    }
    await send(gm, "gather", pick(foes), { source: "secret", now: true });
    await send(player1, "gather", BRAM, { source: "secret", until: { kind: "time" }, crew: [{ uuid: ISOLDE }] });
    for (const item of secretItemsOf(game))
      await send(player2, "commission", ISOLDE, { item, artisan: pick(["smith", "far"]) });
    await send(player1, "commission", WREN, { item: things.lamp.uuid, artisan: "smith" });
    await send(pick([gm, player1]), "commission", WREN, { item: things.ring.uuid, task: "repair", artisan: "smith" });
    for (const { uuid: ware } of actorAt(gm, ODO).items)
      await send(player1, "buyFromMerchant", WREN, { ware, count: 1 });
    await send(gm, "grantTime", null, { days: 400, actors: [WREN, BRAM, ISOLDE, ...foes] });
  },

  async downtime({ gm, foes, pick, send }) {
    // Bram's Assembly work is set aside, or its checks would be rolled in the open.
    for (const actor of [BRAM, pick([WREN, ...foes])]) {
      const open = gm.api.projects(actor).filter((project) => isOpen(project) && project.job.ruleset !== "assembly");
      await send(gm, "enqueue", actor, { projects: open.slice(-2).map(({ id }) => id) });
    }
    await send(gm, "runParty", null, {});
  },
  async takingBack(game) {
    const { gm, foes, pick, send } = game;
    const actor = pick([WREN, WREN, BRAM, ...foes]);
    await send(gm, "undo", actor, lastStep(gm, actor));
    const project = pick(gm.api.projects(actor).filter(isOpen))?.id;
    await send(ownerOf(game, actor), "cancel", actor, { project, agreed: pick([{}, { receives: 1e6 }]) });
  },
};

const TABS = [
  "Projects",
  "Cancel project",
  "Crew and tools",
  "Make",
  "Craftable",
  "Gather",
  "Cellar",
  "Heap",
  "Defeated creature",
  "Supplies",
  "Gear",
  "Crafter",
  "History",
];

function answerTo(question: () => unknown): string {
  try {
    return JSON.stringify(question());
  } catch (error) {
    if (!(error instanceof Error && "reasons" in error)) throw error;
    return error.message + JSON.stringify(error.reasons);
  }
}

type Place = (game: Game, seat: Player, screen: Screen) => Promise<string[]> | string[];

const secretItemsOf = ({ things, foes }: Game): string[] => [
  ...Object.values(things).map(({ uuid }) => uuid),
  ...["Marsh Bow", "Ring of Embers"].map((name) => itemUuid(name)),
  ...foes.map((foe) => itemUuid("Riveted Mail", foe)),
];

/** Everywhere that a player can look, beside the chat log and their notices. */
const PLACES: Record<string, Place> = {
  async workshop({ foes, pick }, seat, { look }) {
    const seen: string[] = [];
    for (const actor of [...(seat.name === "player1" ? [WREN, BRAM] : [ISOLDE]), STASH, pick(foes)])
      seen.push(await look((all) => all.openWorkshop(actor), ...TABS));
    return seen;
  },
  async craft(game, _seat, { look }) {
    const seen: string[] = [];
    for (const item of secretItemsOf(game))
      seen.push(await look((all) => all.openCraft({ item, task: game.pick(["craft", "craft", "repair"]) })));
    return seen;
  },
  condition: async ({ things, foes, pick }, _seat, { look }) => [
    await look((all) => all.openCondition(itemUuid("Riveted Mail", pick(foes)))),
    await look((all) => all.openCondition(things.ring.uuid), "Salvage", "Repair"),
  ],
  others: async ({ foes, pick }, _seat, { look }) => [
    await look((all) => all.openGearCheck(pick([WREN, ...foes]))),
    await look((all) => all.openBoard()),
  ],
  async places({ foes }, seat, { look }) {
    const lead = seat.name === "player1" ? WREN : ISOLDE;
    const seen = [
      JSON.stringify(seat.api.places()),
      await look((all) => all.openPlaces()),
      await look((all) => all.openPlace("first")),
    ];
    for (const source of ["open", "secret", "far", ...foes])
      seen.push(await look((all) => all.openGather({ source, lead })));
    return seen;
  },
  api: (game, { api }) => [
    ...[WREN, BRAM, ISOLDE, ...game.foes].flatMap((actor) => [
      answerTo(() => api.projects(actor)),
      answerTo(() => api.materials(actor)),
      answerTo(() => api.jobFor(actor, itemUuid("Ferry Sword"))),
      answerTo(() => api.jobFor(WREN, itemUuid("Ferry Sword"), { with: [actor] })),
    ]),
    ...secretItemsOf(game).flatMap((item) => [
      answerTo(() => api.condition(item)),
      answerTo(() => api.jobFor(BRAM, item)),
    ]),
  ],
};

function mustKeepSecrets(seat: Player, place: string, seen: string[]): void {
  const text = seen.join("\n");
  for (const [name, pattern] of Object.entries({ ...SECRETS, ...KEPT_FROM[seat.name] })) {
    const at = text.search(pattern);
    if (at >= 0)
      throw new Error(`${name}, in ${place}, to ${seat.name}: ${text.slice(Math.max(0, at - 150), at + 80)}`);
  }
}

/** Gives all that the GM could read of the same game. */
async function play(seed: number, patch?: RigOptions["patch"]): Promise<string> {
  const rig = new Rig({ seed, patch, generation: seed % 2 ? 13 : 14 });
  const [gm, player1, player2] = await rig.seats("gm", "player1", "player2");
  const random = seeded(seed);
  const { pick } = luckOf(random);
  const send: Game["send"] = async (by, type, actor, input, mode = pick(MODES)) => {
    await setRollMode(by, mode);
    const sent = by.do(type as never, actor, input as never);
    const answer = await sent.catch((error: Error & { reasons: unknown }) => [error.message, error.reasons]);
    if (by !== gm) mustKeepSecrets(by, `the answer to ${type}`, [JSON.stringify(answer)]);
    return Array.isArray(answer) ? undefined : answer;
  };
  const game: Game = { rig, gm, player1, player2, pick, send, ...(await plant(gm, player1)) };
  const screens = new Map<Player, Screen>();
  for (const seat of [player1, player2]) screens.set(seat, await screenOf(rig, seat));

  const moves = Object.values(MOVES).map((move) => ({ move, order: random() }));
  let read = 0;
  moves.sort((a, b) => a.order - b.order);
  for (let next = 0; next < moves.length; next += MOVES_BETWEEN_LOOKS) {
    for (const { move } of [...moves.slice(next, next + MOVES_BETWEEN_LOOKS), pick(moves)]) await move(game);
    for (const [seat, screen] of screens) {
      mustKeepSecrets(seat, "chat", [await screen.chat(read)]);
      for (const [name, place] of Object.entries(PLACES)) mustKeepSecrets(seat, name, await place(game, seat, screen));
      mustKeepSecrets(seat, "a notice", [JSON.stringify(seat.notifications)]);
    }
    read = gm.globals.game.messages.size;
  }
  expect(rig.errors).toEqual([]);
  return (await (await screenOf(rig, gm)).chat()) + JSON.stringify(gm.api.places());
}

export async function playAll(patch?: RigOptions["patch"]): Promise<string> {
  const told: string[] = [];
  for (let seed = 1; seed <= 3; seed++) told.push(await play(seed, patch));
  return told.join();
}
