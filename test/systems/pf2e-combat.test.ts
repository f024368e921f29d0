import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { watchCombat } from "../../src/systems/pf2e/combat";
import { watch } from "./hooks";

let table: ReturnType<typeof watch>;
beforeEach(() => {
  table = watch(watchCombat);
  table.give("bow", "weapon", { range: 60 });
  table.give("knife", "weapon", { range: null });
});
afterEach(() => vi.unstubAllGlobals());

function post(uuid: string | undefined, context: object, more: object = {}, appliedDamage: object | null = null) {
  const message = { actor: table.actor, flags: { pf2e: { origin: { uuid }, context, appliedDamage } }, ...more };
  table.call("preCreateChatMessage", message);
  table.log.push(message);
  table.call("createChatMessage", message, {}, "me");
  return message;
}

const instances = [
  { type: "piercing", total: 6 },
  { type: "fire", total: 2 },
];
const rollDamage = (uuid?: string, options: string[] = []) =>
  post(uuid, { type: "damage-roll", options }, { rolls: [{ instances }] });
const takeDamage = (uuid: string | undefined, applied: object | null, context: object = {}) =>
  post(uuid, { type: "damage-taken", ...context }, { actor: { uuid: "foe" } }, applied);

it("reports shots, throws and hits, and a reroll as no new shot", () => {
  const target = { actor: "foe" };
  post("bow", { type: "attack-roll", outcome: "failure", target });
  post("bow", { type: "attack-roll", outcome: "criticalSuccess", target, isReroll: true });
  post("knife", { type: "attack-roll", altUsage: "thrown" });
  post("knife", { type: "attack-roll", outcome: "success", target });
  expect(table.heard.map(String)).toEqual([
    "fired,bow",
    "wielded,bow",
    "threatened,foe,false",
    "thrown,knife",
    "wielded,knife",
    "threatened,foe,true",
  ]);
});

it("reports only in the tab that sent the message", () => {
  const message = post("bow", { type: "attack-roll" });
  table.call("createChatMessage", message, {}, "me");
  table.call("createChatMessage", message, {}, "another");
  expect(table.heard).toHaveLength(1);
});

it("takes physical damage from the roll, and passes over healing", () => {
  rollDamage("knife");
  takeDamage("knife", { isHealing: true });
  takeDamage("knife", null, { domains: ["healing-received"] });
  takeDamage("knife", { isHealing: false });
  takeDamage("knife", null);
  expect(table.heard.map(String)).toEqual(["struck,foe,6", "struck,foe,6", "glanced,knife"]);
});

it("traces a bare fist, which leaves no origin", () => {
  const options = ["item:category:unarmed", "item:melee"];
  rollDamage("fist", options);
  takeDamage(undefined, null, { options });
  expect(table.heard.at(-1)).toEqual(["recoiled", "hero"]);
});
