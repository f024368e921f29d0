import {
  clone,
  dataAt,
  getProperty,
  isData,
  isId,
  listAt,
  randomID,
  setProperty,
  type Data,
  type Source,
} from "./data";
import { shapeEffect } from "./effects";
import type { DocumentName, Generation } from "./protocol";

/** Cleans one value. Given undefined, it returns the initial value; returning undefined drops the field. */
export type Field = (value: unknown) => unknown;

/** Fields by their path under `system`. Paths that are not listed are stored as given. */
export type Schema = Record<string, Field>;

/** A system's schemas, by the type of actor or item. */
export type Schemas = Record<"Actor" | "Item", Record<string, Schema>> & {
  /** Brings an actor's or item's `system` up to date, in place, whenever one is made. */
  migrate?(system: Data): void;
};

export const initially =
  (initial: unknown): Field =>
  (value) =>
    value === undefined ? clone(initial) : value;

export const dropped: Field = () => undefined;

/** Like Foundry's number fields, it rounds and clamps in silence, and throws only for what is no number. */
export function number(initial: number, { integer = false, min = 0, max = Infinity } = {}): Field {
  return (value) => {
    const cast = Number(value ?? initial);
    if (!Number.isFinite(cast)) throw new Error("must be a finite number");
    return Math.min(max, Math.max(min, integer ? Math.round(cast) : cast));
  };
}

export const integer = (initial: number, max = Infinity): Field => number(initial, { integer: true, max });

/** Cleans `system` in place. A partial one, from an update, gains no initial values. */
export function cleanSystem(system: Data, schema: Schema, partial: boolean): void {
  for (const [path, field] of Object.entries(schema)) {
    const value = getProperty(system, path);
    if (partial && value === undefined) continue;
    try {
      const cleaned = field(value);
      if (cleaned === undefined) Reflect.deleteProperty(system, path);
      else setProperty(system, path, cleaned);
    } catch (cause) {
      throw new Error(`Validation failed: system.${path} is invalid.`, { cause });
    }
  }
}

const OWNED = { system: {}, effects: [], folder: null, sort: 0, ownership: { default: 0 } };
const STATS = { compendiumSource: null, duplicateSource: null };

const INITIAL: Partial<Record<DocumentName, Data>> = {
  User: { role: 1, character: null },
  Actor: { ...OWNED, img: "icons/svg/mystery-man.svg", items: [] },
  Item: { ...OWNED, img: "icons/svg/item-bag.svg" },
  ActiveEffect: { type: "base", system: {}, disabled: false, transfer: true, origin: null, statuses: [] },
  ChatMessage: { type: "base", system: {}, content: "", flavor: "", speaker: {}, whisper: [], blind: false, rolls: [] },
  Scene: { active: false, tokens: [] },
  Token: { actorLink: false, hidden: false, displayName: 0, delta: { items: [] } },
  RollTable: { formula: "", results: [], ownership: { default: 0 } },
  Combat: { active: true, round: 0, turn: null, scene: null, combatants: [] },
};

function checkName(name: DocumentName, data: Data): void {
  if (typeof data.name !== "string" || !data.name.trim()) throw new Error(`Validation failed: ${name} has no name.`);
}

/** Fills in and checks a new document, in place. */
export function complete(name: DocumentName, data: Data, schemas: Schemas, generation: Generation = 13): Source {
  for (const [key, initial] of Object.entries({ flags: {}, ...INITIAL[name] })) data[key] ??= clone(initial);
  data._id ??= randomID();
  if (!isId(data._id)) throw new Error(`Validation failed: the _id of a ${name} must be 16 letters and digits.`);
  if (name === "Actor" || name === "Item") {
    const type = String(data.type);
    const schema = Object.hasOwn(schemas[name], type) ? schemas[name][type] : undefined;
    if (!schema) throw new Error(`Validation failed: "${type}" is not a type of ${name} in this system.`);
    checkName(name, data);
    data._stats = { ...STATS, ...dataAt(data, "_stats") };
    if (!isData(data.system))
      throw new Error(`Validation failed: the system data of ${String(data.name)} is not an object.`);
    schemas.migrate?.(data.system);
    cleanSystem(data.system, schema, false);
  }
  if (name === "ActiveEffect") {
    checkName(name, data);
    shapeEffect(data, generation);
  }
  if (name === "Item")
    for (const effect of listAt(data, "effects")) complete("ActiveEffect", effect, schemas, generation);
  if (name === "Actor") for (const item of listAt(data, "items")) complete("Item", item, schemas, generation);
  if (name === "Scene") for (const token of listAt(data, "tokens")) complete("Token", token, schemas, generation);
  if (name === "RollTable") {
    for (const result of listAt(data, "results"))
      Object.assign(result, {
        type: "text",
        name: "",
        description: "",
        weight: 1,
        ...result,
        _id: result._id ?? randomID(),
      });
  }
  if (name === "Token" && isData(data.delta)) data.delta.items ??= [];
  return data as Source;
}
