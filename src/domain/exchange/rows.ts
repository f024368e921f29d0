import * as v from "valibot";
import { groupedBy } from "../../core/groups";
import { hasMoreKeysThan, isRecord, type Values } from "../../core/json";
import { stringAt } from "../../core/paths";
import { text, type Text } from "../../core/text";
import { ByRuleset, Recipe, rulesetsWith, type Blueprint } from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import type { Field } from "../../rules/contract/field";
import { rulesets } from "../../rules/registry";
import { addressOf, fieldAt, partsOf, valuesByAddress } from "../blueprints/addresses";
import { optionsIn, ownFields, type Patch } from "../blueprints/patch";
import { clipped, readTyped, singleSpaced, writeTyped, type Locale } from "../typing/fields";
import { loosely } from "../typing/loosely";
import { readFormulas, readNeeds, readOutputs, writeFormulas, writeNeeds, writeOutputs } from "./needs-text";
import type { Keyed } from "./stored";

/** The most characters in a cell that is read. */
const MOST_IN_CELL = 20_000;

/** The most entries in one of a JSON row's objects, which is far more than all rulesets have fields. */
const MOST_KEYS = 1000;

/** A row on its way in. Its job fields are still as typed, since how they are read depends on its item's ruleset. */
export interface Row extends Patch {
  /** Its number as a spreadsheet shows it. */
  line: number;
  name: string;
  /** May be blank, or from another world. */
  uuid: string;
  /** The label of one of the item's blueprints; blank for its first. */
  label: string;
  problems: Text[];
}

/** These say which blueprint a row is about. */
const NAMING = ["name", "uuid", "blueprint"];

/** These are for an item that the row creates. */
export const ITEM_COLUMNS = ["description", "img"];

function fileFields(): Field[] {
  return ownFields().filter(({ name }) => name !== "label");
}

/** By column. Assembly has a job field called "tools" too, so a blueprint's are "toolsNeeded". */
const LISTS = { ingredients: "ingredients", toolsNeeded: "tools", outputs: "outputs", formulas: "formulas" } as const;

/** The fields whose bare name would, in some row, mean another field in a world with another ruleset. */
function ambiguousNames(blueprints: Blueprint[]): Set<string> {
  const names = blueprints.flatMap((blueprint) =>
    Object.keys(valuesByAddress(blueprint))
      .map(partsOf)
      .filter(({ ruleset, name }) => ruleset !== blueprint.ruleset && rulesetsWith(name).length > 1),
  );
  return new Set([...partColumns(), ...names.map(({ name }) => name)]);
}

/** A field has one column for the whole file: its bare name, unless that is ambiguous. */
function jobCells(blueprint: Blueprint, ambiguous: Set<string>, locale: Locale): Map<string, string> {
  const cells = new Map<string, string>();
  for (const [address, value] of Object.entries(valuesByAddress(blueprint))) {
    const { name } = partsOf(address);
    const field = fieldAt(address);
    if (field) cells.set(ambiguous.has(name) ? address : name, writeTyped(field, value, locale));
  }
  return cells;
}

/** The columns that are no job fields. */
function partColumns(): string[] {
  return [...NAMING, ...fileFields().map(({ name }) => name), ...Object.keys(LISTS)];
}

export function toTable(entries: Keyed[], locale: Locale): string[][] {
  const own = fileFields();
  const ambiguous = ambiguousNames(entries.map(({ blueprint }) => blueprint));
  const rows = entries.map((entry) => ({ ...entry, cells: jobCells(entry.blueprint, ambiguous, locale) }));
  const used = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))].sort();
  const body = rows.map(({ key, blueprint, cells }) => [
    blueprint.name,
    entryIn(key),
    blueprint.label,
    ...own.map((field) => writeTyped(field, (blueprint as Values)[field.name], locale)),
    writeNeeds(blueprint.ingredients),
    writeNeeds(blueprint.tools),
    writeOutputs(blueprint.outputs),
    writeFormulas(blueprint.formulas),
    ...used.map((column) => cells.get(column) ?? ""),
  ]);
  return [[...partColumns(), ...used], ...body];
}

/** Every column that a heading can be matched to by hand, with its label. */
export function columnOptions(): { value: string; label: Text }[] {
  const fields = [...fileFields(), ...rulesets().flatMap((ruleset) => ruleset.fields())];
  const others = [...NAMING, ...ITEM_COLUMNS, ...Object.keys(LISTS), "creature", "count"];
  const labels = new Map([
    ...others.map((name) => [name, text(`exchange.column.${name}`)] as const),
    ...[...groupedBy(fields, ({ name }) => name)].map(([name, [field]]) => [name, field?.label ?? text(name)] as const),
  ]);
  return [...labels].map(([value, label]) => ({ value, label }));
}

/** Gives the column that a heading stands for: a field's name or label in any letter case, after its ruleset's or not. */
export function columnFinder({ say }: Locale): (heading: string) => string | undefined {
  const fields = [...fileFields(), ...rulesets().flatMap((ruleset) => ruleset.fields())];
  const names = [...partColumns(), ...fields.map(({ name }) => name)];
  const addressed = rulesets().flatMap((ruleset) =>
    ruleset.fields().flatMap(({ name, label }) => {
      const spellings = [ruleset.id + name, say(ruleset.name) + say(label), say(label) + say(ruleset.name)];
      return spellings.map((spelling) => [loosely(spelling), addressOf(ruleset.id, name)] as const);
    }),
  );
  const meanings = [
    ...names.map((name) => [loosely(name), name] as const),
    ...fields.map(({ name, label }) => [loosely(say(label)), name] as const),
    ...addressed,
  ];
  // In a map the last of a key wins, and here the first must.
  const known = new Map(meanings.reverse());
  return (heading) => known.get(loosely(heading));
}

/** Reads a blueprint's own part from text. Blank text clears it. */
function readOwn(name: string, typed: string, locale: Locale): ReturnType<typeof readTyped> {
  if (!typed.trim()) return { value: null };
  const field = fileFields().find((one) => one.name === name);
  if (field) return readTyped(field, typed, locale);
  if (name === "formulas") return { value: readFormulas(typed) };
  const needs = name === "outputs" ? readOutputs(typed) : readNeeds(typed);
  return Array.isArray(needs) ? { value: needs } : { problem: needs };
}

/** Whatever is given as text is read as it is typed, in a JSON file too. */
function rowOf(line: number, { name, uuid, blueprint, ...own }: Values, fields: Values, locale: Locale): Row {
  const row: Row = {
    line,
    name: typeof name === "string" ? singleSpaced(name.slice(0, MOST_IN_CELL)) : "",
    uuid: typeof uuid === "string" ? uuid.trim() : "",
    label: singleSpaced(String(blueprint ?? "").slice(0, MOST_IN_CELL)),
    own: {},
    fields: {},
    problems: [],
  };
  const huge = Object.entries({ name, uuid, ...own, ...fields }).filter(
    ([, value]) => typeof value === "string" && value.length > MOST_IN_CELL,
  );
  if (huge.length) {
    const names = { list: huge.map(([column]) => clipped(column)) };
    return { ...row, problems: [text("exchange.cellTooLong", { names, limit: MOST_IN_CELL })] };
  }
  if (typeof blueprint === "object" && blueprint !== null) row.problems.push(text("blueprint.invalid.label"));
  if (!row.name) row.problems.push(text("exchange.noName"));
  for (const [part, given] of Object.entries(own)) {
    const read = typeof given === "string" ? readOwn(part, given, locale) : { value: given };
    if (read.problem) row.problems.push(read.problem);
    else row.own[part] = read.value;
  }
  return { ...row, fields };
}

/** Gives a reader of a spreadsheet's rows. A cell that a short row lacks is blank. */
export function cellsReader(columns: (string | undefined)[], locale: Locale): (cells: string[], line: number) => Row {
  const ownNames = [...NAMING, ...fileFields().map(({ name }) => name)];
  const parts = new Map([...ownNames.map((name) => [name, name] as const), ...Object.entries(LISTS)]);
  const known = columns.flatMap((name, place) =>
    name && !ITEM_COLUMNS.includes(name) ? { name, place, part: parts.get(name) } : [],
  );
  return (cells, line) => {
    const own: Values = {};
    const fields: Values = {};
    for (const { name, place, part } of known) {
      if (part) own[part] = cells[place] ?? "";
      else fields[name] = cells[place] ?? "";
    }
    const row = rowOf(line, own, fields, locale);
    if (!cells.slice(columns.length).some((cell) => cell.trim())) return row;
    // Its cells have slipped, so they say nothing about what their columns hold.
    return { ...row, fields: {}, problems: [text("exchange.extraCells")] };
  };
}

export function jsonRow(entry: unknown, line: number, locale: Locale): Row {
  if (hasMoreKeysThan(entry, MOST_KEYS, 2)) {
    const problems = [text("exchange.tooManyKeys", { limit: MOST_KEYS })];
    return { ...rowOf(line, { name: stringAt(entry, "name") ?? "" }, {}, locale), problems };
  }
  const { fields = null, byRuleset = null, ...given } = isRecord(entry) ? (entry as Values) : {};
  const known = [...NAMING, ...Object.values(LISTS), ...fileFields().map(({ name }) => name)];
  const own = Object.fromEntries(Object.entries(given).filter(([name]) => known.includes(name)));
  const grouped = v.safeParse(ByRuleset, byRuleset ?? {});
  const addressed = valuesByAddress({ fields: {}, byRuleset: grouped.success ? grouped.output : {} });
  const row = rowOf(line, own, { ...(isRecord(fields) && fields), ...addressed }, locale);
  if (!grouped.success) row.problems.push(text("blueprint.invalid.byRuleset"));
  const unknown = Object.keys(given).filter((name) => !known.includes(name));
  row.problems.push(...unknown.slice(0, 3).map((name) => text("exchange.unknownKey", { name: clipped(name) })));
  if (fields !== null && !isRecord(fields)) row.problems.push(text("blueprint.invalid.fields"));
  return row;
}

/** The UUIDs that a row gives, for its own item and for those that it needs. */
export function citedBy({ uuid, own }: Row): string[] {
  const lists = { ingredients: own.ingredients ?? [], tools: own.tools ?? [], outputs: own.outputs ?? [] };
  const needs = v.safeParse(Recipe, lists, { abortEarly: true });
  const options = needs.success ? optionsIn(needs.output) : [];
  return [uuid, ...options.flatMap((option) => ("uuid" in option ? option.uuid : []))];
}
