import type { Json } from "../../core/json";
import { skillNames } from "../../domain/crafters/crafter";
import type { Env } from "../../model/ports/env";
import type { Field } from "../../rules/contract/field";
import { named } from "./form";

/** A list of the game system's skills in place of a field for typing one. It stays text where none is known. */
export function withSkillList<One extends Field & { namesSkill?: boolean }>(env: Env, one: One, current?: Json): One {
  const names = one.namesSkill ? skillNames(env) : [];
  if (!names.length) return one;
  const all = typeof current === "string" && current && !names.includes(current) ? [current, ...names] : names;
  return { ...one, type: "select", options: all.map((name) => named(name, name)) };
}
