import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Blueprint, Option } from "../../model/records/blueprint";
import { describeDifference, differences } from "../blueprints/compare";
import { optionFor } from "../blueprints/options";
import { blankBlueprint, optionsIn, patched, withOptions } from "../blueprints/patch";
import { offerProblems, storedAt, type ImportRow } from "../blueprints/saving";
import { unmeetable } from "../blueprints/unmeetable";
import { blueprintAt, keyToEdit, withLiveNames } from "../items/blueprint-for";
import { plainName } from "../items/marks";
import { optionsOf } from "../settings/options";
import { clipped, localeOf } from "../typing/fields";
import { foldTypedName } from "../typing/names";
import type { AtlasChanges } from "./atlas";
import { finder, type Finder, type Found } from "./finder";
import { readJobColumns } from "./job-columns";
import type { Row } from "./rows";

export type Effect = "added" | "changed" | "unchanged" | "created";

export interface Preview {
  /** What the import command takes. */
  rows: ImportRow[];
  /** What each of those does, field by field. `kind` is given for what is no blueprint. */
  changes: { line: number; name: string; kind?: Text; effect: Effect; fields: Text[] }[];
  counts: Record<Effect, number>;
  bad: (Pick<Row, "line" | "name" | "problems"> & { kind?: Text })[];
  /** About the file as a whole. */
  notes: Text[];
  /** The places and harvest rules that would be added or changed. */
  atlas?: AtlasChanges;
}

/** "Total", "Subtotal:", "Total (12 items)", and what Excel's Subtotal command writes: "Weapon Total". */
const TOTAL = /(?:^sum|(?:^| )(?:sub-?)?totals?) ?(?::|\([^()]*\))?$/i;

/** A row being worked out. `key` is null while it has no item, and `before` is what that item's blueprint says now. */
interface Line extends Row {
  key: string | null;
  before?: Blueprint;
  after?: Blueprint;
  /** The names of what it needs and no item answers to. Another row may create them. */
  unfound: string[];
}

function placed(env: Env, row: Row, { uuid, item, problem }: Found, creates: boolean): Line {
  const key = item ? keyToEdit(env, item) : uuid;
  const stored = key ? blueprintAt(env, key) : undefined;
  const before = key && stored ? withLiveNames(env, key, stored) : undefined;
  const name = item ? plainName(item) : row.name;
  const problems = [...row.problems];
  if (problem) problems.push(problem);
  else if (!uuid && name && !creates) problems.push(text("exchange.noItem", { name: clipped(name) }));
  if (stored === null) problems.push(text("stored.damaged", { what: name }));
  return { ...row, name, problems, key: key ?? null, before, unfound: [] };
}

function refuseRepeats(lines: Line[]): void {
  const seen = new Map<string, number>();
  for (const { key, name, line, problems } of lines.filter(({ name }) => name)) {
    const first = seen.get(key ?? foldTypedName(name));
    if (first) problems.push(text("exchange.rowTwice", { line: String(first) }));
    else seen.set(key ?? foldTypedName(name), line);
  }
}

/** Gives each option its item. One that no item answers to keeps a blank UUID. */
function resolved(env: Env, { before, problems, unfound }: Line, blueprint: Blueprint, find: Finder): Blueprint {
  const had = before ? optionsIn(before) : [];
  const result = withOptions(blueprint, (option): Option => {
    if ("tag" in option) return option;
    const { uuid = "", item, problem } = find(option.uuid, option.name);
    if (problem) problems.push(problem);
    else if (!uuid) unfound.push(option.name);
    const kept = had.find((old) => "uuid" in old && old.uuid === uuid);
    return kept ?? (item ? optionFor(env, item) : { ...option, uuid });
  });
  problems.push(...unmeetable(env, result, before), ...offerProblems(env, result));
  return result;
}

/** Leaves out each row that needs an item which will not be there, and so in turn those that need its item. */
function refuseDependents(lines: Line[]): void {
  const makers = new Map(lines.toReversed().flatMap((line) => (line.key ? [] : [[foldTypedName(line.name), line]])));
  const dependents = new Map<Line, Set<Line>>();
  for (const line of lines) {
    for (const name of line.unfound) {
      const maker = makers.get(foldTypedName(name));
      if (maker) dependents.set(maker, (dependents.get(maker) ?? new Set<Line>()).add(line));
      else line.problems.push(text("exchange.noIngredient", { name }));
    }
  }
  // A set's loop goes on to what is added during it.
  const bad = new Set(lines.filter(({ problems }) => problems.length));
  for (const maker of bad) {
    for (const line of dependents.get(maker) ?? []) {
      if (bad.has(line)) continue;
      line.problems.push(text("exchange.needsBadRow", { name: maker.name, line: String(maker.line) }));
      bad.add(line);
    }
  }
}

function effectOf({ key, before }: Line, differs: boolean): Effect {
  if (!key) return "created";
  if (!before) return "added";
  return differs ? "changed" : "unchanged";
}

function summarised(env: Env, lines: Line[], notes: Text[]): Preview {
  const counts = { added: 0, changed: 0, unchanged: 0, created: 0 };
  const preview: Preview = { rows: [], changes: [], counts, bad: [], notes };
  const locale = localeOf(env);
  for (const row of lines) {
    const { line, name, key, before, after, problems } = row;
    if (!after || problems.length) {
      preview.bad.push({ line, name: clipped(name), problems });
      continue;
    }
    const fields = differences(before ?? blankBlueprint(name), after, optionsOf(env).ruleset, locale).map(
      describeDifference,
    );
    const effect = effectOf(row, fields.length > 0);
    counts[effect]++;
    if (effect === "unchanged") continue;
    preview.rows.push({ key, blueprint: after, before: key && storedAt(env, key) });
    preview.changes.push({ line, name, effect, fields });
  }
  return preview;
}

/** What importing the rows would do. `items` are those that a row may refer to. */
export function previewOf(env: Env, items: ItemData[], rows: Row[], creates: boolean): Preview {
  const find = finder(env, items);
  const found = rows.map((row) => ({ row, item: find(row.uuid, row.name) }));
  const totals = new Set(found.filter(({ row, item }) => !item.uuid && TOTAL.test(row.name)));
  const lines = found.filter((one) => !totals.has(one)).map(({ row, item }) => placed(env, row, item, creates));
  refuseRepeats(lines);

  const given = lines.map(({ own, fields, before }) => {
    const ruleset = "ruleset" in own ? own.ruleset : before?.ruleset;
    return { ruleset: String(ruleset ?? ""), fields };
  });
  const { rows: read, notes } = readJobColumns(given, optionsOf(env).ruleset, localeOf(env));
  for (const [place, line] of lines.entries()) {
    const { fields = {}, problems = [] } = read[place] ?? {};
    const result = patched({ ...(line.before ?? blankBlueprint("")), name: line.name }, { own: line.own, fields });
    line.problems.push(...problems, ...result.problems);
    line.after = result.blueprint && resolved(env, line, result.blueprint, find);
  }
  refuseDependents(lines);

  const skipped = [...totals]
    .slice(0, 20)
    .map(({ row }) => text("exchange.total", { line: String(row.line), name: clipped(row.name) }));
  return summarised(env, lines, [...notes, ...skipped]);
}
