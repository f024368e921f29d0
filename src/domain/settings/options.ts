import type { Json, Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { SystemAdapter } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { Place } from "../../model/records/place";
import type { Field, SettingField } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { readFields } from "../../rules/contract/values";
import { findRuleset, findWear, rulesets, settingsFor } from "../../rules/registry";
import { sectionOf } from "./entries";
import { offeredRulesets } from "./offered";
import { partedSettings, placeHere, storedHere } from "./places";

/** The settings that belong to no ruleset. */
export type Options = {
  ruleset: string;
  /** The id of some wear rules, or "ruleset" or "none". */
  wear: string;
  quality: boolean;
  otherRulesets: "ask" | "free" | "no";
  policy: "priced" | "blueprints" | "learned";
  askMagic: boolean;
  askTrade: boolean;
  reliability: "prompt" | "auto" | "off";
  allGear: boolean;
  /** Players' work uses downtime, unless it takes at most `freeMinutes`. */
  timeOnly: boolean;
  freeMinutes: number;
  /** Days go by with the world clock. */
  followClock: boolean;
  /** Passing days moves the world clock. */
  moveClock: boolean;
  salvage: number;
  salvageDestroyed: number;
  /** A percentage of what the game gives for a creature's parts. */
  harvestWorth: number;
  stash: string;
  packs: string[];
  welcomed: boolean;
};

function option(name: string, type: Field["type"], initial: Json, more?: Partial<SettingField>): SettingField {
  return { name, type, initial, label: text(`options.${name}.label`), hint: text(`options.${name}.hint`), ...more };
}

function oneOf(name: string, values: string[], initial = values[0] ?? ""): SettingField {
  const options = values.map((value) => ({ value, label: text(`options.${name}.${value}`) }));
  return option(name, "select", initial, { options });
}

function wearOption(): SettingField {
  const plain = oneOf("wear", ["ruleset", "none"]);
  const named = rulesets().flatMap(({ id, name }) => (findWear(id) ? { value: id, label: name } : []));
  return { ...plain, options: [...(plain.options ?? []), ...named] };
}

export function optionFields(system: SystemAdapter): SettingField[] {
  const names = offeredRulesets(system).map(({ id, name }) => ({ value: id, label: name }));
  return [
    option("ruleset", "select", names[0]?.value ?? "", { options: names }),
    oneOf("otherRulesets", ["ask", "free", "no"]),
    oneOf("policy", ["priced", "blueprints", "learned"]),
    option("askMagic", "boolean", true),
    option("askTrade", "boolean", true),
    wearOption(),
    option("quality", "boolean", false),
    oneOf("reliability", ["prompt", "auto", "off"]),
    option("allGear", "boolean", system.checksAllGear),
    option("timeOnly", "boolean", false),
    option("freeMinutes", "integer", 0, { min: 0, max: 100_000 }),
    option("followClock", "boolean", false),
    option("moveClock", "boolean", false),
    option("salvage", "integer", 50, { min: 0, max: 100, house: true }),
    option("salvageDestroyed", "integer", 50, { min: 0, max: 100, house: true }),
    option("harvestWorth", "integer", 100, { min: 1, max: 1000, house: true }),
    option("stash", "text", ""),
    option("packs", "words", [], { max: 500 }),
    option("welcomed", "boolean", false),
  ];
}

/** Each stored value that is sound, and the default in place of any other. */
export function soundValues(fields: Field[], stored: Values): Values {
  const read = (field: Field): Json => {
    const { values, problems } = readFields([field], stored);
    return problems.length ? field.initial : (values[field.name] ?? field.initial);
  };
  return Object.fromEntries(fields.map((field) => [field.name, read(field)]));
}

// Options and settings are read for each of a catalogue's thousands of rows, so both are kept until they change.
let known: { stored: Values; system: SystemAdapter; rulesets: number; options: Options } | undefined;

export function optionsOf({ world, system }: Env): Options {
  const stored = sectionOf(world, "options", "world");
  const count = rulesets().length;
  if (known?.stored !== stored || known.system !== system || known.rulesets !== count) {
    known = { stored, system, rulesets: count, options: soundValues(optionFields(system), stored) as Options };
  }
  return known.options;
}

export function rulesetOf(id: string): Ruleset {
  return findRuleset(id) ?? refuse("workshop.noRuleset", { id });
}

export function approvalField(ruleset: Ruleset): SettingField {
  return oneOf("approval", ["every", "start", "never"], ruleset.approval);
}

export function approvalOf({ world }: Env, ruleset: Ruleset): Ruleset["approval"] {
  const stored = sectionOf(world, "options", `rules:${ruleset.id}`);
  return soundValues([approvalField(ruleset)], stored).approval as Ruleset["approval"];
}

const knownSettings = new Map<Ruleset, { stored: Values; place?: Place; settings: Values }>();

/** A ruleset's settings as stored. Those that describe a place are of the one where the party is. */
export function storedSettings(env: Env, ruleset: Ruleset): Values {
  const stored = sectionOf(env.world, "options", `rules:${ruleset.id}`);
  if (!storedHere(env)) return stored;
  return { ...partedSettings(ruleset, stored).others, ...placeHere(env).rules[ruleset.id] };
}

export function settingsOf(env: Env, ruleset: Ruleset): Values {
  const stored = sectionOf(env.world, "options", `rules:${ruleset.id}`);
  const place = storedHere(env) ? placeHere(env) : undefined;
  const known = knownSettings.get(ruleset);
  if (known?.stored === stored && known.place === place) return known.settings;
  const settings = settingsFor(ruleset, storedSettings(env, ruleset));
  knownSettings.set(ruleset, { stored, place, settings });
  return settings;
}

/** The data paths that the GM named for a ruleset's profile, by field. */
export function pathsOf({ world }: Env, ruleset: Ruleset): Values {
  return sectionOf(world, "options", `paths:${ruleset.id}`);
}
