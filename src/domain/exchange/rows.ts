import * as v from "valibot";
import { isRecord, type Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { Recipe } from "../../model/records/blueprint";
import { jobFields, optionsIn, ownFields, type Patch } from "../blueprints/patch";
import { clipped, loosely, readTyped, singleSpaced, writeTyped, type Locale } from "../typing/fields";
import { readNeeds, writeNeeds } from "./needs-text";
import type { Keyed } from "./stored";

/** The most characters in a cell that is read. */
export const MOST_IN_CELL = 20_000;

/** A row on its way in. Its job fields are still as typed, since how they are read depends on its item's ruleset. */
export interface Row extends Patch {
  /** Its number as a spreadsheet shows it. */
  line: number;
  name: string;
  /** May be blank, or from another world. */
  uuid: string;
  problems: Text[];
}

/** By column. Assembly has a job field called "tools" too, so a blueprint's are "toolsNeeded". */
const NEEDS = { ingredients: "ingredients", toolsNeeded: "tools" } as const;

export function toTable(entries: Keyed[], locale: Locale): string[][] {
  const used = [...new Set(entries.flatMap(({ blueprint }) => Object.keys(blueprint.fields)))].sort();
  const own = ownFields();
  const row = ({ uuid, blueprint }: Keyed): string[] => {
    const fields = jobFields(blueprint.ruleset);
    const cell = (name: string): string => {
      const field = fields.find((known) => known.name === name);
      return field ? writeTyped(field, blueprint.fields[name], locale) : "";
    };
    return [
      blueprint.name,
      uuid,
      ...own.map((field) => writeTyped(field, (blueprint as Values)[field.name], locale)),
      ...Object.values(NEEDS).map((list) => writeNeeds(blueprint[list])),
      ...used.map(cell),
    ];
  };
  return [["name", "uuid", ...own.map(({ name }) => name), ...Object.keys(NEEDS), ...used], ...entries.map(row)];
}

/** The column that each heading stands for: a field's name or else its label, in any letter case. */
export function columnsFor(headings: string[], { say }: Locale): (string | undefined)[] {
  const fields = [...ownFields(), ...jobFields("")];
  const names = ["name", "uuid", ...Object.keys(NEEDS), ...fields.map(({ name }) => name)];
  const meanings = [
    ...names.map((name) => [loosely(name), name] as const),
    ...fields.map(({ name, label }) => [loosely(say(label)), name] as const),
  ];
  // In a map the last of a key wins, and here the first must.
  const known = new Map(meanings.reverse());
  return headings.map((heading) => known.get(loosely(heading)));
}

/** Reads a blueprint's own part from text. Blank text clears it. */
function readOwn(name: string, typed: string, locale: Locale): ReturnType<typeof readTyped> {
  if (!typed.trim()) return { value: null };
  const field = ownFields().find((one) => one.name === name);
  if (field) return readTyped(field, typed, locale);
  const needs = readNeeds(typed);
  return Array.isArray(needs) ? { value: needs } : { problem: needs };
}

/** Whatever is given as text is read as it is typed, in a JSON file too. */
function rowOf(line: number, { name, uuid, ...own }: Values, fields: Values, locale: Locale): Row {
  const row: Row = {
    line,
    name: typeof name === "string" ? singleSpaced(name.slice(0, MOST_IN_CELL)) : "",
    uuid: typeof uuid === "string" ? uuid.trim() : "",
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
  const ownNames = ["name", "uuid", ...ownFields().map(({ name }) => name)];
  const parts = new Map([...ownNames.map((name) => [name, name] as const), ...Object.entries(NEEDS)]);
  const known = columns.flatMap((name, place) => (name ? { name, place, part: parts.get(name) } : []));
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
  const { fields = null, ...given } = isRecord(entry) ? (entry as Values) : {};
  const known = ["name", "uuid", ...Object.values(NEEDS), ...ownFields().map(({ name }) => name)];
  const own = Object.fromEntries(Object.entries(given).filter(([name]) => known.includes(name)));
  const row = rowOf(line, own, isRecord(fields) ? fields : {}, locale);
  const unknown = Object.keys(given).filter((name) => !known.includes(name));
  row.problems.push(...unknown.slice(0, 3).map((name) => text("exchange.unknownKey", { name: clipped(name) })));
  if (fields !== null && !isRecord(fields)) row.problems.push(text("blueprint.invalid.fields"));
  return row;
}

/** The UUIDs that a row gives, for its own item and for those that it needs. */
export function citedBy({ uuid, own }: Row): string[] {
  const needs = v.safeParse(Recipe, { ingredients: own.ingredients ?? [], tools: own.tools ?? [] });
  const options = needs.success ? optionsIn(needs.output) : [];
  return [uuid, ...options.flatMap((option) => ("uuid" in option ? option.uuid : []))];
}
