import type { Json, Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { rulesetMeant, type Blueprint } from "../../model/records/blueprint";
import type { Field } from "../../rules/contract/field";
import { SHARED_FIELDS } from "../../rules/kit/common";
import { findRuleset } from "../../rules/registry";

// An address names one job field of a blueprint: a shared one by its name, and a ruleset's own as ruleset.name.

type JobValues = Pick<Blueprint, "fields" | "byRuleset">;

function isShared(name: string): boolean {
  return SHARED_FIELDS.some((field) => field.name === name);
}

export function addressOf(ruleset: string, name: string): string {
  return ruleset && !isShared(name) ? `${ruleset}.${name}` : name;
}

export function partsOf(address: string): { ruleset: string; name: string } {
  const dot = address.lastIndexOf(".");
  return { ruleset: address.slice(0, Math.max(0, dot)), name: address.slice(dot + 1) };
}

/** The address that a name means under the ruleset in force. One that is an address already stays so. */
export function addressMeant(given: string, inForce: string): string {
  const { ruleset, name } = partsOf(given);
  return addressOf(ruleset || rulesetMeant(name, inForce), name);
}

export function fieldAt(address: string): Field | undefined {
  const { ruleset, name } = partsOf(address);
  const fields = ruleset ? findRuleset(ruleset)?.fields() : SHARED_FIELDS;
  return fields?.find((field) => field.name === name);
}

/** It names its ruleset, unless that is the one in force. */
export function labelAt(address: string, inForce: string): Text | string {
  const field = fieldAt(address);
  const ruleset = findRuleset(partsOf(address).ruleset);
  if (!field) return address;
  if (!ruleset || ruleset.id === inForce) return field.label;
  return text("blueprint.underRuleset", { field: field.label, ruleset: ruleset.name });
}

export function valuesByAddress({ fields, byRuleset }: JobValues): Values {
  const own = Object.entries(byRuleset).flatMap(([ruleset, values]) =>
    Object.entries(values).map(([name, value]) => [addressOf(ruleset, name), value] as const),
  );
  return { ...fields, ...Object.fromEntries(own) };
}

export function valuesByRuleset(byAddress: Values): JobValues {
  const groups = new Map<string, [string, Json][]>();
  for (const [address, value] of Object.entries(byAddress)) {
    const { ruleset, name } = partsOf(address);
    groups.set(ruleset, [...(groups.get(ruleset) ?? []), [name, value]]);
  }
  const entries = [...groups].map(([ruleset, values]) => [ruleset, Object.fromEntries(values)] as const);
  const { "": fields = {}, ...byRuleset } = Object.fromEntries(entries);
  return { fields, byRuleset };
}
