import { parseJson, type Json, type Values } from "../../core/json";
import { valueAt } from "../../core/paths";
import { text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ActorData, ItemData } from "../../model/ports/world";
import { crafterRecord } from "../../model/records/crafter";
import type { Ruleset, Talent, Worker } from "../../rules/contract/ruleset";
import { tagsOf } from "../items/blueprint-for";
import { unusable } from "../items/condition";
import { pathsOf, soundValues } from "../settings/options";

/** The value at a path that the GM named, in the prepared data or else the stored. */
function readPath(actor: ActorData, path: string): unknown {
  const found = valueAt({ system: actor.prepared }, path) ?? valueAt(actor.source, path);
  return typeof found === "string" ? (parseJson(found.replace(/^\+/, "")) ?? found) : found;
}

export function profileOf(env: Env, actor: ActorData, ruleset: Ruleset): Values {
  const values = { ...crafterRecord.read(actor).profiles[ruleset.id] };
  for (const { name, type } of ruleset.profile) {
    const path = pathsOf(env, ruleset)[name];
    if (typeof path !== "string" || !path) continue;
    const found = readPath(actor, path);
    values[name] = type === "boolean" ? Boolean(found) : ((found ?? null) as Json);
  }
  return soundValues(ruleset.profile, values);
}

function typedTalent(actor: ActorData, name: string): Talent | undefined {
  const skill = crafterRecord.read(actor).skills.find((typed) => typed.name.toLowerCase() === name.toLowerCase());
  return skill && { ...skill, modifier: skill.target - 10, lines: [text("workshop.typedSkill", skill)] };
}

/** A skill by name: typed on the actor, else the system's. */
export function knownTalent({ system }: Env, actor: ActorData, name: string): Talent | undefined {
  return typedTalent(actor, name) ?? system.talent(actor, name);
}

function talentNamed(env: Env, actor: ActorData, name: string): Talent {
  return knownTalent(env, actor, name) ?? { name, modifier: 0, lines: [text("workshop.untrained", { name })] };
}

function carriedTags(env: Env, actor: ActorData): string[] {
  const usable = actor.items.filter((item) => env.system.facts(item)?.quantity && !unusable(env, item));
  return [...new Set(usable.flatMap((item) => tagsOf(env, item)))];
}

/** `skills` names those that the work calls for; with none, the system picks one for the item. */
export function talentsOf(env: Env, actor: ActorData, item: ItemData | undefined, skills: string[]): Talent[] {
  if (skills.length) return skills.map((name) => talentNamed(env, actor, name));
  const usual = env.system.talentFor(actor, item);
  return [typedTalent(actor, usual.name) ?? usual];
}

// A catalogue asks for the same worker thousands of times, and a snapshot of an actor never changes.
const standings = new WeakMap<ActorData, Map<Ruleset, Pick<Worker, "profile" | "carries">>>();

export function standingOf(env: Env, actor: ActorData, ruleset: Ruleset): Pick<Worker, "profile" | "carries"> {
  const known = standings.get(actor) ?? new Map<Ruleset, Pick<Worker, "profile" | "carries">>();
  const standing = known.get(ruleset) ?? { profile: profileOf(env, actor, ruleset), carries: carriedTags(env, actor) };
  standings.set(actor, known.set(ruleset, standing));
  return standing;
}

/** Asks the game system for its skills in a world that has no characters yet. */
const NOBODY: ActorData = { uuid: "", name: "", img: "", type: "character", source: {}, items: [] };

function sampleSheets({ world }: Env): ActorData[] {
  return [...world.characters().flatMap((uuid) => world.actor(uuid) ?? []), NOBODY];
}

/** Its name as a sheet has it, given that or its key. */
export function skillNamed(env: Env, name: string): string | undefined {
  return sampleSheets(env)
    .map((actor) => knownTalent(env, actor, name))
    .find(Boolean)?.name;
}

export function isSkill(env: Env, name: string): boolean {
  return skillNamed(env, name) !== undefined;
}

/** The names of the checks that the game system or any character has. */
export function skillNames(env: Env): string[] {
  const ofSheet = (actor: ActorData): { name: string }[] => [
    ...(env.system.talents?.(actor) ?? []),
    ...crafterRecord.read(actor).skills,
  ];
  return [...new Set(sampleSheets(env).flatMap((actor) => ofSheet(actor).map(({ name }) => name)))];
}
