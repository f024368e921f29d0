import * as v from "valibot";
import { same, type Json } from "../../core/json";
import { stringAt } from "../../core/paths";
import { refuse, Refused } from "../../core/refusal";
import { AnyJson, Short } from "../../core/schemas";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import { Blueprint, blueprintRecord } from "../../model/records/blueprint";
import { findRuleset } from "../../rules/registry";
import { blueprintAt } from "../items/blueprint-for";
import { entryAt } from "../settings/entries";
import { grantsOf, setGrant } from "../settings/grants";
import { isOffered } from "../settings/offered";
import { deletedAt, keepFormerNames, setDeleted } from "./archive";
import { labelProblems } from "./labels";
import { blueprintProblems } from "./patch";
import { unmeetable } from "./unmeetable";

export const MOST_ROWS = 20_000;

/** The blueprint exactly as it is stored; null when there is none. */
export function storedAt({ world }: Env, key: string): Json {
  return entryAt(world, "blueprints", key) ?? null;
}

export const BlueprintKey = v.pipe(Short, v.regex(/^[^#]*\bItem\.\w+(?:#(?!1$)[1-9]\d{0,5})?$/));

/** What `storedAt` gave when the change was worked out. With it, a later save is never written over. */
export const Before = v.optional(AnyJson);

export function isStale(env: Env, key: string, before: Json | undefined, after: Blueprint | null): boolean {
  if (before === undefined || same(storedAt(env, key), before)) return false;
  const isDoneAlready = after ? same(blueprintAt(env, key), after) : storedAt(env, key) === null;
  return !isDoneAlready;
}

export function offerProblems({ system }: Env, blueprint: Blueprint): Text[] {
  const ruleset = findRuleset(blueprint.ruleset);
  return ruleset && !isOffered(system, ruleset) ? [text("workshop.rulesetNotOffered", { ruleset: ruleset.name })] : [];
}

export function problemsWith(env: Env, key: string | null, blueprint: Blueprint): Text[] {
  const before = key ? blueprintAt(env, key) : undefined;
  return [
    ...(key ? labelProblems(env, key, blueprint) : []),
    ...blueprintProblems(blueprint),
    ...offerProblems(env, blueprint),
    ...unmeetable(env, blueprint, before),
  ];
}

export function learnersOf(env: Env, key: string): string[] {
  return grantsOf(env, "learned").flatMap(([actor = "", known]) => (known === key ? actor : []));
}

export function setLearned(context: Context, key: string, actors: string[], learned: boolean): void {
  for (const actor of actors) setGrant(context, learned, "learned", actor, key);
}

export function writeBlueprint(context: Context, key: string, blueprint: Blueprint): void {
  const before = blueprintAt(context, key);
  if (before) keepFormerNames(context, key, before, blueprint);
  context.world.setEntry("blueprints", key, blueprintRecord.fields(blueprint));
  setDeleted(context, key, null);
}

export function removeBlueprint(context: Context, key: string): void {
  const blueprint = storedAt(context, key);
  const learnedBy = learnersOf(context, key);
  if (blueprint !== null) setDeleted(context, key, { blueprint, learnedBy });
  context.world.setEntry("blueprints", key, null);
  setLearned(context, key, learnedBy, false);
}

export function restoreBlueprint(context: Context, key: string): void {
  const { blueprint, learnedBy } = deletedAt(context, key) ?? refuse("blueprint.nothingToRestore");
  const [taken] = labelProblems(context, key, { label: stringAt(blueprint, "label") ?? "" });
  if (taken) throw new Refused([taken]);
  context.world.setEntry("blueprints", key, blueprint);
  setLearned(context, key, learnedBy, true);
  setDeleted(context, key, null);
}

/** A row with no key is for an item that is to be created. An option with no UUID is another row's new item. */
export const ImportedRow = v.object({ key: v.nullable(BlueprintKey), blueprint: Blueprint, before: Before });
export type ImportRow = v.InferOutput<typeof ImportedRow>;
