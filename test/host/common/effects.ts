import { dataAt, listAt, numberAt, textAt, type Data } from "./data";
import type { Generation } from "./protocol";

/** v14's types of change, at the index that is v13's mode. v13 cannot subtract. */
const TYPES_BY_MODE = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const ADD = TYPES_BY_MODE.indexOf("add");
const DURATION_UNITS = ["seconds", "rounds", "turns"];

export interface Change {
  key: string;
  type: string;
  value: unknown;
  priority: number;
}

function shapeForV13(effect: Data): void {
  effect.changes = listAt<Data>(effect, "changes").map((change) => ({
    key: textAt(change, "key"),
    mode: numberAt(change, "mode", ADD),
    value: String(change.value ?? ""),
    priority: change.priority ?? null,
  }));
  effect.duration = { seconds: null, rounds: null, turns: null, ...dataAt(effect, "duration") };
}

/** v14's values need not be text. */
function migrateChange({ mode = ADD, value, ...change }: Data): Data {
  const isNumeral = typeof value === "string" && String(Number(value)) === value;
  return { ...change, type: TYPES_BY_MODE[Number(mode)], value: isNumeral ? Number(value) : value };
}

function migrateDuration(duration: Data): Data {
  const units = DURATION_UNITS.find((key) => duration[key]) ?? "seconds";
  return { value: duration[units] ?? null, units, expiry: null };
}

function shapeForV14(effect: Data): void {
  const system = dataAt(effect, "system");
  const given = "changes" in system ? listAt<Data>(system, "changes") : listAt(effect, "changes").map(migrateChange);
  const changes = given.map((change) => ({ type: "add", phase: "initial", priority: null, ...change }));
  effect.system = { ...system, changes };
  delete effect.changes;
  const duration = dataAt(effect, "duration");
  effect.duration = "value" in duration ? { units: "seconds", expiry: null, ...duration } : migrateDuration(duration);
}

/** Gives a whole effect one generation's shape, in place. v13 makes nothing of `system.changes`. */
export function shapeEffect(effect: Data, generation: Generation): void {
  if (generation >= 14) shapeForV14(effect);
  else shapeForV13(effect);
}

/** Whether v14 migrates an effect that is written on its own is unconfirmed, so nothing may rely on it. */
export function checkEffectShape(effect: Data, generation: Generation): void {
  if (generation >= 14 && "changes" in effect) throw new Error("On v14 an effect's changes are in system.changes.");
}

/** An effect's changes, whichever generation stored them. */
export function changesOf(effect: Data, generation: Generation): Change[] {
  return listAt<Data>(effect, generation >= 14 ? "system.changes" : "changes").map((change) => {
    const type = generation >= 14 ? textAt(change, "type") : (TYPES_BY_MODE[numberAt(change, "mode", ADD)] ?? "custom");
    const usualPriority = 10 * TYPES_BY_MODE.indexOf(type === "subtract" ? "add" : type);
    const priority = numberAt(change, "priority", usualPriority);
    return { key: textAt(change, "key"), type, value: change.value, priority };
  });
}
