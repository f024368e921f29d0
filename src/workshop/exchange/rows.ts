import * as v from "valibot";
import type { Field } from "../../rules/field";
import { rulesets } from "../../rules/registry";
import { text, type Text, type Values } from "../../rules/text";
import { isRecord } from "../../rules/values";
import { Blueprint } from "../blueprints/blueprint";
import { loosely, readTyped, writeTyped, type Tongue } from "../typing/fields";
import { readNeeds, writeNeeds } from "./needs-text";

/** A blueprint on its way in or out. `uuid` may be blank, or from another world. */
export type Keyed = { uuid: string; blueprint: Blueprint };

/** `line` is the row's number as a spreadsheet shows it. */
export type Row = { line: number; name: string; problems: Text[] } & Partial<Keyed>;

/** What a blueprint says beside its job fields and its lists of needs. */
export function ownFields(): Field[] {
  const field = (name: string, type: Field["type"], initial: Field["initial"], more?: Partial<Field>): Field => ({
    name,
    type,
    initial,
    label: text(`blueprint.field.${name}.label`),
    hint: text(`blueprint.field.${name}.hint`),
    ...more,
  });
  return [
    field("ruleset", "select", null, { options: rulesets().map(({ id, name }) => ({ value: id, label: name })) }),
    field("yield", "integer", 1, { min: 1, max: 100_000 }),
    field("tags", "words", [], { max: 30 }),
    field("hidden", "boolean", false),
    field("secret", "text", "", { max: 5000 }),
  ];
}

/** Assembly has a job field called "tools" too, so a blueprint's are "toolsNeeded". */
const NEEDS = { ingredients: "ingredients", toolsNeeded: "tools" } as const;

function jobFields(first: string): Field[] {
  return rulesets()
    .toSorted((a, b) => Number(b.id === first) - Number(a.id === first))
    .flatMap((ruleset) => ruleset.fields());
}

export function toTable(entries: Keyed[], tongue: Tongue): string[][] {
  const used = [...new Set(entries.flatMap(({ blueprint }) => Object.keys(blueprint.fields)))].sort();
  const own = ownFields();
  const row = ({ uuid, blueprint }: Keyed): string[] => {
    const fields = jobFields(blueprint.ruleset);
    const cell = (name: string): string => {
      const field = fields.find((known) => known.name === name);
      return field ? writeTyped(field, blueprint.fields[name], tongue) : "";
    };
    return [
      blueprint.name,
      uuid,
      ...own.map((field) => writeTyped(field, (blueprint as Values)[field.name], tongue)),
      ...Object.values(NEEDS).map((list) => writeNeeds(blueprint[list])),
      ...used.map(cell),
    ];
  };
  return [["name", "uuid", ...own.map(({ name }) => name), ...Object.keys(NEEDS), ...used], ...entries.map(row)];
}

/** The name of the column that a heading stands for: a field's name or its label, in any letter case. */
export function columnFor(heading: string, { say }: Tongue): string | undefined {
  const wanted = loosely(heading);
  const fields = [...ownFields(), ...jobFields("")];
  const names = ["name", "uuid", ...Object.keys(NEEDS), ...fields.map(({ name }) => name)];
  return (
    names.find((name) => loosely(name) === wanted) ?? fields.find(({ label }) => loosely(say(label)) === wanted)?.name
  );
}

export function checkedRow(line: number, uuid: string, raw: unknown, problems: Text[] = []): Row {
  const parsed = v.safeParse(Blueprint, raw);
  const name = v.is(v.object({ name: v.string() }), raw) ? raw.name.trim() : "";
  const issues = (parsed.issues ?? []).map((issue) =>
    text("workshop.badInput", { field: v.getDotPath(issue) ?? "", value: issue.received.slice(0, 60) }),
  );
  const all = [...(name ? issues : [text("exchange.noName")]), ...problems];
  return {
    line,
    name,
    problems: all,
    ...(parsed.success && !all.length ? { uuid, blueprint: { ...parsed.output, name } } : {}),
  };
}

/** Gives a reader of rows under these columns. A blank cell says nothing. */
export function rowReader(columns: (string | undefined)[], tongue: Tongue): (cells: string[], line: number) => Row {
  const own = ownFields();
  const byRuleset = new Map(["", ...rulesets().map(({ id }) => id)].map((id) => [id, jobFields(id)]));
  return (cells, line) => {
    const typed = new Map(
      columns.flatMap((name, place) => (name && cells[place]?.trim() ? [[name, cells[place].trim()] as const] : [])),
    );
    const problems: Text[] = cells.slice(columns.length).some((cell) => cell.trim())
      ? [text("exchange.extraCells")]
      : [];
    const read = (fields: Field[]): Values => {
      const values: Values = {};
      for (const field of fields) {
        const cell = typed.get(field.name);
        if (cell === undefined || !typed.delete(field.name)) continue;
        const { value, problem } = readTyped(field, cell, tongue);
        if (problem) problems.push(problem);
        else values[field.name] = value;
      }
      return values;
    };
    const raw: Record<string, unknown> = { name: typed.get("name") ?? "", ...read(own) };
    raw.fields = read(byRuleset.get(String(raw.ruleset)) ?? byRuleset.get("") ?? []);
    for (const [column, list] of Object.entries(NEEDS)) {
      const needs = readNeeds(typed.get(column) ?? "");
      if (Array.isArray(needs)) raw[list] = needs;
      else problems.push(needs);
    }
    return checkedRow(line, typed.get("uuid") ?? "", raw, problems);
  };
}

/** A job field that a JSON file gives as text is read as a spreadsheet's cell is, and null says nothing. */
export function withTypedFields(raw: unknown, tongue: Tongue): unknown {
  if (!isRecord(raw) || !isRecord(raw.fields)) return raw;
  const known = jobFields(String(raw.ruleset));
  const read = ([name, value]: [string, unknown]): [string, unknown] => {
    const field = known.find((one) => one.name === name);
    return [name, (field && typeof value === "string" ? readTyped(field, value, tongue).value : undefined) ?? value];
  };
  return {
    ...raw,
    fields: Object.fromEntries(
      Object.entries(raw.fields)
        .filter(([, value]) => value !== null)
        .map(read),
    ),
  };
}
