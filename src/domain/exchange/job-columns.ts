import { groupedBy } from "../../core/groups";
import { same, type Json, type Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Field } from "../../rules/contract/field";
import { findRuleset } from "../../rules/registry";
import { addressMeant, fieldAt, partsOf } from "../blueprints/addresses";
import { valueProblems } from "../blueprints/patch";
import { clipped, readTyped, type Locale } from "../typing/fields";

// A price list has columns of its own, such as Category or Tools, whose headings are also the names of job fields.

/** Of so few cells, any number may be slips. */
const FEW_CELLS = 10;

/** A row's job fields as given, and its blueprint's ruleset: blank for the world's. */
export interface GivenFields {
  ruleset: string;
  fields: Values;
}

interface Cell {
  /** Its column. */
  name: string;
  address: string;
  field?: Field;
  given: Json;
  value: Json;
  problems: Text[];
  /** The row is made under a ruleset that has no such field. */
  foreign: boolean;
}

function readCells({ ruleset, fields }: GivenFields, usual: string, locale: Locale): Cell[] {
  const inForce = findRuleset(ruleset || usual);
  // A ruleset that is not installed is the row's own fault, and no column's.
  if (!inForce) return [];
  return Object.entries(fields).map(([name, given]): Cell => {
    const address = addressMeant(name, inForce.id);
    const field = fieldAt(address);
    // A column that names its ruleset is never a price list's own.
    const foreign = !partsOf(name).ruleset && !inForce.fields().some((one) => one.name === name);
    const cell = { name, address, field, given, foreign };
    if (given === null || (typeof given === "string" && !given.trim())) return { ...cell, value: null, problems: [] };
    const read = field && typeof given === "string" ? readTyped(field, given, locale) : { value: given };
    if (read.problem) return { ...cell, value: given, problems: [read.problem] };
    return { ...cell, value: read.value, problems: valueProblems(address, read.value) };
  });
}

/** A field may have two columns, one with its ruleset's name and one without. The one that is filled in counts. */
function rowFrom(cells: Cell[]): { fields: Values; problems: Text[] } {
  const fields = new Map<string, Json>();
  const problems = cells.flatMap((cell) => cell.problems);
  for (const { address, field, value } of cells.filter((cell) => !cell.problems.length)) {
    const earlier = fields.get(address) ?? null;
    const clashes = earlier !== null && value !== null && !same(earlier, value);
    if (clashes) problems.push(text("blueprint.fieldTwice", { field: field?.label ?? address }));
    fields.set(address, earlier ?? value);
  }
  return { fields: Object.fromEntries(fields), problems };
}

/**
 * The cell that shows that a column is about something else: no row's ruleset uses the field, or most of many cells do
 * not fit. An amount of money that is in use is never given up on.
 */
function misfitIn(filled: Cell[]): Cell | undefined {
  const misfits = filled.filter(({ problems }) => problems.length);
  if (filled.every(({ foreign, address }) => foreign && partsOf(address).ruleset)) return misfits[0];
  const isMost = filled.length > FEW_CELLS && 2 * misfits.length > filled.length;
  return isMost ? misfits.find(({ field }) => field?.type !== "money") : undefined;
}

/** Reads each row's job fields by address, without the columns that do not fit. `usual` is the world's ruleset. */
export function readJobColumns(
  rows: GivenFields[],
  usual: string,
  locale: Locale,
): { rows: { fields: Values; problems: Text[] }[]; notes: Text[] } {
  const table = rows.map((row) => readCells(row, usual, locale));
  const filledCells = table.flat().filter(({ field, value }) => field && value !== null);
  const columns = groupedBy(filledCells, ({ name }) => name);

  const aside = new Set<string>();
  const notes: Text[] = [];
  for (const [name, filled] of columns) {
    const misfit = misfitIn(filled);
    const column = filled[0]?.field?.label ?? name;
    if (misfit) {
      const typed = clipped(typeof misfit.given === "string" ? misfit.given : JSON.stringify(misfit.given));
      aside.add(name);
      notes.push(text("exchange.setAside", { column, typed, why: { sentences: misfit.problems } }));
    } else if (filled.every(({ foreign }) => foreign)) notes.push(text("exchange.otherRuleset", { column }));
  }

  return { rows: table.map((cells) => rowFrom(cells.filter(({ name }) => !aside.has(name)))), notes };
}
