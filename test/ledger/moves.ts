import { awaitedFrom } from "../../src/domain/projects/consent";
import { mayWithdraw } from "../../src/domain/projects/pending";
import { debtsOf } from "../../src/domain/wear/debts";
import { isOpen } from "../../src/model/records/project";
import { projectsOf } from "../../src/model/records/project-list";
import { shoppingRecord } from "../../src/model/records/shopping-list";
import { BRAM, ISOLDE, itemUuid, WREN, type Player } from "../rig";
import { asSeen, lastStep, parts } from "../rig/steps";
import { luckOf } from "../rules/chance";
import { PRODUCTS } from "./books";
import { RECIPES, SMITH, SPELL, TEMPLATE } from "./countryside";
import type { Move, WeightedMoves } from "./move";
import { placeMoves } from "./place-moves";

export const HEROES = [WREN, BRAM, ISOLDE];

const MECHANICAL = { ruleset: "futurepath", kind: "mechanical", grade: 1 };

/** Commands that are mostly sensible for what this seat sees, and now and then not its to send. */
export function movesFor(player: Player, random: () => number, serial: number): WeightedMoves {
  const luck = luckOf(random);
  const { pick, chance } = luck;
  const { world, system } = player.liveEnv();
  const own = HEROES.filter((uuid) => world.owns(player.me().id, uuid));
  const actor = pick(chance(0.85) ? own : HEROES);
  const other = pick(HEROES.filter((uuid) => uuid !== actor));
  const open = player.api.projects(actor).filter(({ status }) => status === "active" || status === "awaiting-approval");
  const { id: project = "none", asks = [] } = pick(open) ?? {};
  const waiting = open.find(({ status }) => status === "awaiting-approval")?.id ?? project;
  const held = world.actor(actor)!;
  const gear = pick(
    held.items.filter((item) => system.facts(item) && !JSON.stringify(item.source.flags).includes('"material"')),
  );
  const item = gear?.source._id ?? "none";
  const damaged = () => held.items.find(({ uuid }) => player.api.condition(uuid).needsRepair)?.uuid ?? gear?.uuid;
  const worth = 0.01 * Math.ceil(random() * 3000);
  const name = `Project ${serial}`;

  function jobInput(): object {
    const product = pick(PRODUCTS);
    const given = {
      "Reed Arrows": { quantity: 1 + Math.floor(random() * 50) },
      "Robotic Arm": { wr: 2, term: "short", cost: 3 },
    }[product];
    const crew = chance(0.25) ? [{ uuid: other }] : [];
    // Of the heroes, only Wren has the tools that D&D's rules ask for.
    const ruleset = actor === WREN && !given && chance(0.4) ? "dnd-2024" : "";
    const item = itemUuid(product);
    return { item, name, ruleset, given, crew, buyMissing: chance(0.8), toStash: chance(0.2) };
  }

  function recipe(): object {
    const blueprint = pick(Object.keys(RECIPES));
    const given = { quantity: pick([1, 1, 2]) };
    return { item: itemUuid(RECIPES[blueprint].makes), blueprint, name, given, buyMissing: chance(0.7) };
  }

  /** A scroll, or an enchantment on a sword that is bought or carried. */
  function magic(): object {
    const { items } = player.globals.game;
    const sword = held.items.find(({ source }) => source.name === "Ferry Sword")?.uuid ?? itemUuid("Ferry Sword");
    const onto = pick([sword, itemUuid("Ferry Sword")]);
    const product = chance(0.5)
      ? { item: items.getName(SPELL)!.uuid }
      : { item: items.getName(TEMPLATE)!.uuid, enchantment: "Storm", onto };
    return { ...product, name, buyMissing: true };
  }

  const notes = held.items.find(({ source }) => source.name === "Ropewalk Notes")?.source._id ?? item;
  const invitation = HEROES.flatMap((lead) => projectsOf(world.actor(lead)!))
    .filter(isOpen)
    .find((one) => awaitedFrom(player.liveEnv(), one.home, one).includes(actor));
  const isIdle = open.length < 4;

  return [
    [isIdle ? 4 : 1, () => ["start", actor, recipe()]],
    [isIdle ? 4 : 0, () => ["queueChain", actor, recipe()]],
    ...placeMoves(player, luck, actor, isIdle),
    [isIdle ? 3 : 0, () => ["start", actor, magic()]],
    [isIdle ? 3 : 0, () => ["commission", actor, { ...jobInput(), artisan: SMITH }]],
    [1, () => ["commission", actor, { item: damaged(), task: "repair", name, artisan: SMITH }]],
    [2, () => ["learn", actor, { item: notes }]],
    [1, () => ["makeFormula", null, { keys: [pick(Object.keys(RECIPES))], name }]],
    [isIdle ? 14 : 2, () => ["start", actor, jobInput()]],
    [3, () => ["start", pick([actor, other]), { item: damaged(), task: "repair", name, buyMissing: true }]],
    [open.length ? 26 : 1, () => ["work", actor, { project, ask: pick(asks)?.id ?? "", checks: pick([0, 1, 3, 100]) }]],
    [
      asks.length ? 5 : 0,
      () => ["work", actor, { project, ask: pick(asks)?.id ?? "", entered: { outcome: "success" } }],
    ],
    [3, () => ["cancel", actor, { project, wholeChain: chance(0.3) }]],
    [1, () => ["discard", actor, { project }]],
    [2, () => ["amend", actor, { project, crew: chance(0.5) ? [{ uuid: other }] : [] }]],
    [
      invitation ? 12 : 1,
      () => [
        "consent",
        invitation?.home ?? other,
        { project: invitation?.id ?? "none", member: actor, agree: chance(0.8) },
      ],
    ],
    [1, () => ["proceed", actor, { project: waiting }]],
    [1, () => ["handOver", actor, { project, to: other }]],
    [6, () => ["approve", actor, asSeen(player, actor, waiting)]],
    [2, () => ["reject", actor, asSeen(player, actor, waiting)]],
    [projectsOf(held).some(mayWithdraw) ? 20 : 1, () => ["withdraw", actor, asSeen(player, actor, waiting)]],
    [1, () => ["trust", actor, { project, trusted: chance(0.7) }]],
    [5, () => ["buy", actor, { material: pick([parts(), MECHANICAL]), worth, toStash: chance(0.3) }]],
    [3, () => ["give", actor, { material: pick([parts(), parts(2), MECHANICAL]), worth }]],
    [1, () => ["sellMaterials", actor, { material: parts(), worth }]],
    [
      1,
      () => [
        "sell",
        actor,
        { item: held.items.find(({ source }) => source.name === "Copper Ingot")?.source._id ?? item, count: 1 },
      ],
    ],
    [3, () => ["fund", actor, { worth: worth * 8, out: chance(0.15) }]],
    [3, () => ["salvage", actor, { item, count: 1 }]],
    [1, () => ["addToShoppingList", actor, jobInput()]],
    [1, () => ["removeFromShoppingList", actor, { shoppingEntry: pick(shoppingRecord.read(held).list)?.id ?? "none" }]],
    [1, () => ["buyAll", actor, {}]],
    [5, () => ["wear", actor, { item, event: { kind: pick(["fired", "thrown", "check"]) }, byHand: chance(0.6) }]],
    [2, () => ["answerPrompt", actor, { prompt: pick(debtsOf(player.liveEnv(), actor))?.check.id ?? "none" }]],
    [1, () => ["wearAction", actor, { item, action: "clearJam" }]],
    [1, () => ["wield", actor, { item, attack: `attack${serial}` }]],
    [2, () => ["editCondition", actor, { item, values: { current: "poor" } }]],
    [1, () => ["wearAction", actor, { item, action: "parry" }]],
    [1, () => ["threaten", other, { melee: true, weapon: gear?.uuid, shown: "openly" }]],
    [1, () => ["takeHit", actor, {}]],
    [1, () => ["setCounter", actor, { count: 2 }]],
    [
      1,
      () =>
        pick<Move>([
          ["setFatigue", actor, { level: pick([null, "fatigued"]) }],
          ["combatStarted", actor, {}],
        ]),
    ],
    [1, () => ["grantTime", null, { days: pick([0, 3, 10]), actors: HEROES }]],
    [1, () => ["passDays", null, { days: pick([1, 7]), actors: HEROES }]],
    [2, () => ["startActivity", actor, { activity: pick(["work", "carousing"]), now: chance(0.5) }]],
    [1, () => ["setLeftover", actor, { choice: chance(0.5) ? { activity: "work" } : null }]],
    [0.5, () => ["askToPlan", null, { days: 7, actors: HEROES }]],
    [0.5, () => ["saveActivity", null, { activity: { id: "carousing", name: "Revels", days: 2, cost: pick([1, 3]) } }]],
    [0.5, () => ["deleteActivity", null, { activity: "carousing" }]],
    [1, () => ["agreeToFees", actor, { project, fees: 500 }]],
    [2, () => ["enqueue", actor, { projects: open.map(({ id }) => id) }]],
    [
      2,
      () =>
        pick<Move>([
          ["runOwn", actor, {}],
          ["runParty", null, {}],
        ]),
    ],
    [6, () => ["undo", actor, lastStep(player, actor)]],
  ];
}

export function randomMove(player: Player, random: () => number, serial: number): Move {
  const moves = movesFor(player, random, serial);
  let roll = random() * moves.reduce((sum, [weight]) => sum + weight, 0);
  return (moves.find(([weight]) => (roll -= weight) < 0) ?? moves[0])[1]();
}
