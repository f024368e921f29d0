import type { CommandName, InputOf } from "../../src/commands";
import { asSeen as itemAsSeen } from "../../src/domain/items/verification";
import { keptLoans } from "../../src/domain/projects/remains";
import { idFor } from "../host";
import { BRAM, ISOLDE, itemUuid, ODO, WREN, type Player, type Rig } from "../rig";
import {
  actorAt,
  asSeen,
  configure,
  d6,
  finish,
  itemsNamed,
  lastStep,
  nextAsk,
  parts,
  rule,
  start,
  work,
} from "../rig/steps";

export interface Seats {
  rig: Rig;
  gm: Player;
  player1: Player;
  player2: Player;
}

type Order = {
  [Name in CommandName]: [sender: Exclude<keyof Seats, "rig">, type: Name, actor: string | null, input: InputOf<Name>];
}[CommandName];

const PISTOL = idFor("Clockwork Pistol");
const DAGGER = idFor("Balanced Dagger");
const MAIL = idFor("Riveted Mail");
const ALL = { checks: 500 };

const damaged = (gm: Player, actor: string, item: string, values: object = { current: "poor" }) =>
  gm.do("editCondition", actor, { item, values: values as never });

async function arm({ gm, player1 }: Seats, rolled: boolean): Promise<string> {
  const id = await start(gm, WREN, "Robotic Arm", { given: { cost: 10 } });
  if (rolled) await work(player1, WREN, id, { checks: 3 });
  return id;
}

const repriced = ({ player1 }: Seats) =>
  actorAt(player1, WREN).items.get(DAGGER)!.update({ "system.price.value": 400 });

async function queued({ gm }: Seats): Promise<void> {
  await gm.do("grantTime", null, { days: 14, actors: [WREN, BRAM] });
  await start(gm, WREN, "Ferry Sword");
  await start(gm, BRAM, "Hatch Shield");
}

async function planned({ player1 }: Seats): Promise<string> {
  await player1.do("addToShoppingList", WREN, { item: itemUuid("Ferry Sword") });
  const { planned } = actorAt(player1, WREN).flags["make-and-mend"] as { planned: string };
  return JSON.parse(planned).list[0].id;
}

const LOT = { material: parts(), worth: 12.5, stash: true };
const LOANS = { lead: "Actor.gone", loans: [{ lead: "Gone", project: "lost", name: "Sword", lots: [LOT], taken: [] }] };

async function keptLoan({ gm }: Seats): Promise<string> {
  await gm.do("keepLoans", null, LOANS);
  return keptLoans(gm.liveEnv())[0]!.key;
}

/** Each sets a world up and gives the order to try on it. Between them they use every command. */
export const SCENARIOS: Record<string, (seats: Seats) => Order | Promise<Order>> = {
  "start, buying what is missing": () => [
    "player1",
    "start",
    WREN,
    { item: itemUuid("Clockwork Pistol"), buyMissing: true },
  ],
  async "start, using up one stack and breaking into another"({ gm }) {
    await gm.do("give", WREN, { material: parts(1), worth: 3 });
    await gm.do("give", WREN, { material: parts(2), worth: 10 });
    return ["player1", "start", WREN, { item: itemUuid("Ferry Sword") }];
  },
  "start, from the stash": () => ["player1", "start", WREN, { item: itemUuid("Ship Hull") }],
  async "start, with ingredients"({ gm }) {
    const ingredients = [
      { count: 2, any: [{ uuid: itemUuid("Ember Tonic"), name: "" }] },
      { count: 1, any: [{ uuid: itemUuid("Copper Ingot"), name: "" }] },
    ];
    await gm.do("saveBlueprint", null, { key: itemUuid("Marsh Bow"), blueprint: { name: "Marsh Bow", ingredients } });
    return [
      "player1",
      "start",
      WREN,
      { item: itemUuid("Marsh Bow"), buyMissing: true, use: [itemUuid("Ember Tonic", WREN)] },
    ];
  },
  "work until a pack and its contents are made": async ({ gm }) => [
    "player1",
    "work",
    WREN,
    { ...nextAsk(gm, WREN, await start(gm, WREN, "Delver's Pack")), ...ALL },
  ],
  async "work days that cost fees and tire a helper"({ gm }) {
    const id = await start(gm, WREN, "Pulse Carbine", {
      crew: [{ uuid: ISOLDE }],
      given: { help: "shifts" },
      toStash: true,
    });
    for (let rolls = 0; rolls < 2; rolls++) await rule(gm, WREN, id, "success");
    return ["player1", "work", WREN, { ...nextAsk(gm, WREN, id), ...ALL }];
  },
  async "replace the materials of a failed share"({ gm }) {
    const id = await start(gm, WREN, "Ship Hull", { given: { help: "divide", hirelings: 1, days: 2 } });
    for (const outcome of ["success", "failure"]) await rule(gm, WREN, id, outcome);
    await gm.do("give", WREN, { material: { ruleset: "futurepath", kind: "structural", grade: 1 }, worth: 5050 });
    await work(gm, WREN, id);
    return ["player1", "work", WREN, nextAsk(gm, WREN, id)];
  },
  async "finish repairing another's item"({ gm }) {
    await damaged(gm, ISOLDE, idFor("Marsh Bow"));
    const id = await start(gm, WREN, null, { item: itemUuid("Marsh Bow", ISOLDE), task: "repair" });
    return ["player1", "work", WREN, { ...nextAsk(gm, WREN, id), ...ALL }];
  },
  discard: async ({ gm }) => ["gm", "discard", WREN, { project: await start(gm, WREN, "Ferry Sword") }],
  keepLoans: () => ["gm", "keepLoans", null, LOANS],
  recoverLoan: async (seats) => ["gm", "recoverLoan", WREN, { key: await keptLoan(seats) }],
  writeOffLoan: async (seats) => ["gm", "writeOffLoan", null, { key: await keptLoan(seats) }],
  cancel: async ({ gm }) => ["player1", "cancel", WREN, { project: await start(gm, WREN, "Ferry Sword") }],
  amend: async (seats) => [
    "player1",
    "amend",
    WREN,
    { project: await arm(seats, false), crew: [{ uuid: BRAM }], given: { investedBase: true } },
  ],
  consent: async ({ player1 }) => [
    "player2",
    "consent",
    WREN,
    { project: await start(player1, WREN, "Ferry Sword", { crew: [{ uuid: ISOLDE }] }), member: ISOLDE, agree: true },
  ],
  async proceed({ gm, player1 }) {
    const project = await start(player1, WREN, "Ferry Sword", { crew: [{ uuid: ODO }] });
    await actorAt(gm, ODO).delete();
    return ["player1", "proceed", WREN, { project }];
  },
  handOver: async (seats) => ["gm", "handOver", WREN, { project: await arm(seats, false), to: ISOLDE }],
  "approve checks": async (seats) => ["gm", "approve", WREN, asSeen(seats.gm, WREN, await arm(seats, true))],
  "approve a start, for always": async ({ gm, player1 }) => [
    "gm",
    "approve",
    WREN,
    { ...asSeen(gm, WREN, await start(player1, WREN, "Copper Ingot")), always: true },
  ],
  reject: async (seats) => ["gm", "reject", WREN, asSeen(seats.gm, WREN, await arm(seats, true))],
  trust: async (seats) => ["gm", "trust", WREN, { project: await arm(seats, false), trusted: true }],
  buy: () => ["player1", "buy", WREN, { material: parts(), worth: 2.55 }],
  give: () => ["gm", "give", WREN, { material: parts(), worth: 5 }],
  fund: () => ["player1", "fund", WREN, { worth: 3, out: true }],
  salvage: () => ["player1", "salvage", WREN, { item: PISTOL, count: 1 }],
  "ask to salvage": async (seats) => (await repriced(seats), ["player1", "salvage", WREN, { item: DAGGER, count: 1 }]),
  async dropSalvage(seats) {
    await repriced(seats);
    await seats.player1.do("salvage", WREN, { item: DAGGER, count: 1 });
    return ["gm", "dropSalvage", WREN, { item: DAGGER }];
  },
  async withdraw(seats) {
    const id = await arm(seats, false);
    await work(seats.player1, WREN, id, { entered: { total: 12 } });
    return ["player1", "withdraw", WREN, asSeen(seats.gm, WREN, id)];
  },
  addToShoppingList: () => ["player1", "addToShoppingList", WREN, { item: itemUuid("Ferry Sword") }],
  removeFromShoppingList: async (seats) => [
    "player1",
    "removeFromShoppingList",
    WREN,
    { shoppingEntry: await planned(seats) },
  ],
  buyAll: async (seats) => (await planned(seats), ["player1", "buyAll", WREN, {}]),
  "prompt for a check": () => ["player1", "wear", WREN, { item: PISTOL, event: { kind: "fired" } }],
  async "fail a check that splits a stack"({ gm }) {
    await damaged(gm, WREN, DAGGER, { score: 0 });
    return ["player1", "wear", WREN, { item: DAGGER, event: { kind: "thrown" }, byHand: true }];
  },
  async answerPrompt({ gm }) {
    await damaged(gm, WREN, PISTOL, { score: 0 });
    await gm.do("wear", WREN, { item: PISTOL, event: { kind: "fired" } }, "firstShot");
    return ["player1", "answerPrompt", WREN, { prompt: "firstShot" }];
  },
  async "clear a jam"({ gm }) {
    await damaged(gm, WREN, PISTOL, { jammed: true });
    return ["player1", "wearAction", WREN, { item: PISTOL, action: "clearJam" }];
  },
  async wield({ gm }) {
    await damaged(gm, WREN, PISTOL, { score: 0 });
    await gm.do("wear", WREN, { item: PISTOL, event: { kind: "fired" }, attack: "firstShot" });
    return ["player1", "wield", WREN, { item: PISTOL, attack: "reroll" }];
  },
  editCondition: () => ["gm", "editCondition", WREN, { item: PISTOL, values: { current: "improvised" }, maker: "Odo" }],
  async "take up an offer to parry"({ gm }) {
    await configure(gm, "rules:ashen-age", { parry: true });
    await gm.do("threaten", BRAM, { melee: true, shown: "openly" }, "hit");
    return ["player1", "wearAction", BRAM, { item: MAIL, action: "parry", offer: "hit" }];
  },
  async threaten({ gm }) {
    await configure(gm, "rules:ashen-age", { parry: true });
    return ["player1", "threaten", BRAM, { melee: false, weapon: itemUuid("Clockwork Pistol", WREN), shown: "openly" }];
  },
  async takeHit({ gm }) {
    await configure(gm, "rules:ashen-age", { parry: true });
    await gm.do("threaten", BRAM, { melee: true, shown: "openly" });
    return ["player1", "takeHit", BRAM, {}];
  },
  fillInGear: () => ["player1", "fillInGear", BRAM, { item: MAIL, values: { pv: 4 } }],
  async setCounter({ gm }) {
    await configure(gm, "rules:ashen-age", { parry: true });
    return ["gm", "setCounter", BRAM, { count: 1 }];
  },
  combatStarted: async ({ gm }) => (
    await gm.do("setFatigue", WREN, { level: "fatigued" }),
    ["gm", "combatStarted", WREN, {}]
  ),
  setCrafter: () => ["gm", "setCrafter", WREN, { skills: [{ name: "Chemistry", target: 12 }] }],
  setFatigue: () => ["player1", "setFatigue", WREN, { level: "fatigued" }],
  grantTime: () => ["gm", "grantTime", null, { days: 7, actors: [WREN] }],
  enqueue: async ({ gm }) => ["player1", "enqueue", WREN, { projects: [await start(gm, WREN, "Ferry Sword")] }],
  async passDays(seats) {
    await queued(seats);
    await start(seats.gm, ISOLDE, "Robotic Arm", { given: { cost: 10 } });
    return ["gm", "passDays", null, { days: 7, actors: [WREN, BRAM, ISOLDE], clock: true }];
  },
  agreeToFees: async ({ gm }) => [
    "player1",
    "agreeToFees",
    WREN,
    { project: await start(gm, WREN, "Ferry Sword"), fees: 500 },
  ],
  async sellMaterials({ player1 }) {
    await player1.do("buy", WREN, { material: parts(), worth: 10 });
    return ["player1", "sellMaterials", WREN, { material: parts(), worth: 4 }];
  },
  async sell({ gm }) {
    await gm.do("saveBlueprint", null, {
      key: itemUuid("Balanced Dagger"),
      blueprint: { name: "Balanced Dagger", tags: ["gathered"] },
    });
    return ["player1", "sell", WREN, { item: DAGGER, count: 1 }];
  },
  startActivity: () => ["player1", "startActivity", WREN, { activity: "work", days: 3 }],
  saveActivity: () => ["gm", "saveActivity", null, { activity: { name: "Fishing" } }],
  deleteActivity: async ({ gm }) => [
    "gm",
    "deleteActivity",
    null,
    { activity: String(await gm.do("saveActivity", null, { activity: { name: "Fishing" } })) },
  ],
  setLeftover: () => ["player1", "setLeftover", WREN, { choice: { activity: "work" } }],
  askToPlan: () => ["gm", "askToPlan", null, { days: 7, actors: [WREN, ISOLDE] }],
  async "pass days of activities"({ player1 }) {
    await player1.do("startActivity", WREN, { activity: "carousing" });
    await player1.do("setLeftover", WREN, { choice: { activity: "work" } });
    return ["gm", "passDays", null, { days: 7, actors: [WREN], clock: true }];
  },
  async "give the days that were asked for"({ gm, player1 }) {
    const id = String(await player1.do("startActivity", WREN, { activity: "work", days: 3, now: true }));
    return ["gm", "approve", WREN, asSeen(gm, WREN, id)];
  },
  runOwn: async (seats) => (await queued(seats), ["player1", "runOwn", WREN, {}]),
  runParty: async (seats) => (await queued(seats), ["gm", "runParty", null, { clock: true }]),
  configure: () => ["gm", "configure", null, { world: { timeOnly: true }, "rules:ashen-age": { highestMl: 2 } }],
  addStarters: () => ["gm", "addStarters", null, { rulesets: ["ashen-age"] }],
  saveBlueprint: () => [
    "gm",
    "saveBlueprint",
    null,
    { key: itemUuid("Marsh Bow"), blueprint: { name: "Marsh Bow" }, learnedBy: [WREN] },
  ],
  importBlueprints: () => [
    "gm",
    "importBlueprints",
    null,
    { rows: [{ key: null, blueprint: { name: "Gyroscope", fields: { price: 40 } } }] },
  ],
  async verify({ gm, player1 }) {
    await actorAt(player1, WREN).items.get(DAGGER)!.update({ name: "Bread Knife" });
    const env = gm.liveEnv();
    return ["gm", "verify", WREN, { items: [itemAsSeen(env, env.world.peek(itemUuid("Balanced Dagger", WREN))!)] }];
  },
  async "repair a unit, which rejoins its stack"({ gm }) {
    gm.scriptDice(...d6(6, 6, 6));
    await gm.do("wear", WREN, { item: DAGGER, event: { kind: "thrown" }, byHand: true });
    const [worn] = itemsNamed(gm, WREN, "Balanced Dagger (Poor)");
    const id = await start(gm, WREN, null, { item: worn.uuid, task: "repair" });
    return ["gm", "work", WREN, { ...nextAsk(gm, WREN, id), entered: { outcome: "success" } }];
  },
  async upgrade({ gm }) {
    // Written as part of the actor, the item sets off no upgrade of its own.
    const flags = {
      "make-and-mend": {
        condition: { v: 1, ruleset: "ashen-age", current: "poor" },
        mark: { v: 1, suffix: " (Poor)" },
      },
    };
    await actorAt(gm, WREN).update({ items: [{ _id: PISTOL, name: "Clockwork Pistol (Poor)", flags }] });
    return ["gm", "upgrade", WREN, {}];
  },
  async "undo a delivery"({ gm }) {
    await finish(gm, WREN, await start(gm, WREN, "Delver's Pack"));
    if (!itemsNamed(gm, WREN, "Tarred Rope").length) throw new Error("The pack was not made.");
    return ["gm", "undo", WREN, lastStep(gm, WREN)];
  },
  "undo a start from the stash": async ({ gm }) => (
    await start(gm, WREN, "Ship Hull"),
    ["gm", "undo", WREN, lastStep(gm, WREN)]
  ),
};

/** The scenarios that need another game system than dnd5e. */
export const SYSTEMS: Record<string, "worldbuilding" | undefined> = { fillInGear: "worldbuilding" };
