import { same, type Json, type Values } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import type { Blueprint, Ingredient } from "../../model/records/blueprint";
import type { Field } from "../../rules/contract/field";
import { clipped, writeTyped, type Locale } from "../typing/fields";
import { jobFields, NEED_LISTS, ownFields, type Patch } from "./patch";

/** One part in which two blueprints differ. `group` and `name` are its place in a patch. */
export interface Difference {
  group: keyof Patch;
  name: string;
  label: Value;
  from: Value;
  to: Value;
}

/** Items are told apart by their UUIDs, so a new name is no difference. */
export function sameNeeds(a: Ingredient[], b: Ingredient[]): boolean {
  const bare = (needs: Ingredient[]): Json =>
    needs.map(({ count, any }) => [
      count,
      any.map((option) => ("tag" in option ? option : option.uuid || option.name)),
    ]);
  return same(bare(a), bare(b));
}

function shownNeeds(needs: Ingredient[]): Value {
  const names = ({ any }: Ingredient): string[] => any.map((one) => ("tag" in one ? `#${one.tag}` : one.name));
  return needs.map((need) => `${need.count} × ${names(need).join(" | ")}`).join("; ") || text("blueprint.blank");
}

function shown(field: Field | undefined, value: Json | undefined, locale: Locale): Value {
  if (value === undefined || value === "") return text("blueprint.blank");
  if (!field) return clipped(JSON.stringify(value));
  if (field.type === "money" && typeof value === "number") return { money: value };
  const option = field.options?.find((one) => one.value === value);
  return option?.label ?? (clipped(writeTyped(field, value, locale), 200) || text("blueprint.blank"));
}

export function differences(before: Blueprint, after: Blueprint, locale: Locale): Difference[] {
  const among = (group: keyof Patch, names: string[], fields: Field[], from: Values, to: Values): Difference[] =>
    names.flatMap((name) => {
      if (same(from[name], to[name])) return [];
      const field = fields.find((one) => one.name === name);
      const label = field?.label ?? name;
      return { group, name, label, from: shown(field, from[name], locale), to: shown(field, to[name], locale) };
    });
  const own = ownFields();
  const ownNames = own.map(({ name }) => name);
  const jobNames = Object.keys({ ...before.fields, ...after.fields });
  const lists = NEED_LISTS.filter((name) => !sameNeeds(before[name], after[name]));
  return [
    ...among("fields", jobNames, jobFields(after.ruleset), before.fields, after.fields),
    ...lists.map((name): Difference => {
      const label = text(`blueprint.${name}`);
      return { group: "own", name, label, from: shownNeeds(before[name]), to: shownNeeds(after[name]) };
    }),
    ...among("own", ownNames, own, before, after),
  ];
}

export function describeDifference({ label, from, to }: Difference): Text {
  return text("blueprint.difference", { label, from, to });
}
