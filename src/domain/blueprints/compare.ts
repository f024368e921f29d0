import { same, type Json, type Values } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import {
  alternativesOf,
  type Blueprint,
  type Formula,
  type Ingredient,
  type Output,
} from "../../model/records/blueprint";
import type { Field } from "../../rules/contract/field";
import { clipped, writeTyped, type Locale } from "../typing/fields";
import { fieldAt, labelAt, valuesByAddress } from "./addresses";
import { NEED_LISTS, ownFields, type Patch } from "./patch";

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
      any.map((option) => ["tag" in option ? { tag: option.tag } : option.uuid || option.name, option.instead ?? 0]),
    ]);
  return same(bare(a), bare(b));
}

export function shownNeeds(needs: Ingredient[]): Value {
  const shownWay = ({ count, any }: Ingredient): string =>
    `${count} × ${any.map((one) => ("tag" in one ? `#${one.tag}` : one.name)).join(" | ")}`;
  return needs.map((need) => alternativesOf(need).map(shownWay).join(" | ")).join("; ") || text("blueprint.blank");
}

function shown(field: Field | undefined, value: Json | undefined, locale: Locale): Value {
  if (value === undefined || value === "") return text("blueprint.blank");
  if (!field) return clipped(JSON.stringify(value));
  if (field.type === "money" && typeof value === "number") return { money: value };
  const option = field.options?.find((one) => one.value === value);
  return option?.label ?? (clipped(writeTyped(field, value, locale), 200) || text("blueprint.blank"));
}

export function sameOutputs(a: Output[] = [], b: Output[] = []): boolean {
  const bare = (outputs: Output[]): Json =>
    outputs.map(({ uuid, name, count, role, weight = 1 }) => [uuid || name, count, role, weight]);
  return same(bare(a), bare(b));
}

function shownOutputs(outputs: Output[] = []): Value {
  const list = outputs.map(({ count, name, role }) =>
    text("blueprint.outputWhen", { count, name, when: text(`blueprint.role.${role}`) }),
  );
  return list.length ? { list } : text("blueprint.blank");
}

function sameFormulas(a: Formula[] = [], b: Formula[] = []): boolean {
  const bare = (formulas: Formula[]): Json => formulas.map(({ id, name }) => id || name);
  return same(bare(a), bare(b));
}

function shownFormulas(formulas: Formula[] = []): Value {
  return formulas.length ? { list: formulas.map(({ name }) => name) } : text("blueprint.blank");
}

function jobDifferences(before: Blueprint, after: Blueprint, usual: string, locale: Locale): Difference[] {
  const [was, now] = [valuesByAddress(before), valuesByAddress(after)];
  const changed = Object.keys({ ...was, ...now }).filter((address) => !same(was[address], now[address]));
  return changed.map((address) => ({
    group: "fields",
    name: address,
    label: labelAt(address, after.ruleset || usual),
    from: shown(fieldAt(address), was[address], locale),
    to: shown(fieldAt(address), now[address], locale),
  }));
}

function listDifferences(before: Blueprint, after: Blueprint): Difference[] {
  const difference = (name: string, from: Value, to: Value): Difference => {
    return { group: "own", name, label: text(`blueprint.${name}`), from, to };
  };
  const changed = NEED_LISTS.filter((name) => !sameNeeds(before[name], after[name]));
  const needs = changed.map((name) => difference(name, shownNeeds(before[name]), shownNeeds(after[name])));
  const outputs = difference("outputs", shownOutputs(before.outputs), shownOutputs(after.outputs));
  const formulas = difference("formulas", shownFormulas(before.formulas), shownFormulas(after.formulas));
  return [
    ...needs,
    ...(sameOutputs(before.outputs, after.outputs) ? [] : [outputs]),
    ...(sameFormulas(before.formulas, after.formulas) ? [] : [formulas]),
  ];
}

function ownDifferences(before: Values, after: Values, locale: Locale): Difference[] {
  const changed = ownFields().filter(({ name }) => !same(before[name], after[name]));
  return changed.map((field) => ({
    group: "own",
    name: field.name,
    label: field.label,
    from: shown(field, before[field.name], locale),
    to: shown(field, after[field.name], locale),
  }));
}

/** `usual` is the world's ruleset. */
export function differences(before: Blueprint, after: Blueprint, usual: string, locale: Locale): Difference[] {
  return [
    ...jobDifferences(before, after, usual, locale),
    ...listDifferences(before, after),
    ...ownDifferences(before, after, locale),
  ];
}

export function describeDifference({ label, from, to }: Difference): Text {
  return text("blueprint.difference", { label, from, to });
}
