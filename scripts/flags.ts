// What the sandbox and the sweep both take on the command line.
import { resolve } from "node:path";
import type { SystemId } from "../test/host/common/protocol";
import { SYSTEMS } from "../test/host/systems";

export function oneOf<const T extends string | number>(flag: string, value: string, choices: T[]): T {
  const choice = choices.find((candidate) => String(candidate) === value);
  if (choice === undefined) throw new Error(`--${flag} must be one of ${choices.join(", ")}, not "${value}".`);
  return choice;
}

/** npm moves to the package's folder, but paths are meant from where the command was typed. */
export const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);

export function packEntry(value: string): [id: string, path: string] {
  const [, id, path] = /^([^=]+)=(.+)$/.exec(value) ?? [];
  if (!id || !path) throw new Error(`--pack must be ID=FILE, such as dnd5e.items=items.json, not "${value}".`);
  return [id, fromCaller(path)];
}

export function systemFrom(id: string, version: string): SystemId {
  const system = oneOf(
    "system",
    id,
    (Object.keys(SYSTEMS) as SystemId[]).filter((known) => known !== "dnd5e-6"),
  );
  if (oneOf("system-version", version, [5, 6]) === 5) return system;
  if (system !== "dnd5e") throw new Error("--system-version is only for dnd5e.");
  return "dnd5e-6";
}
