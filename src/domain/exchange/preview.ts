import { groupedBy } from "../../core/groups";
import type { Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { MOST_FOR_AN_ITEM, type Blueprint, type Formula, type Option } from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import type { Field } from "../../rules/contract/field";
import { describeDifference, differences } from "../blueprints/compare";
import { formulaMeant, worldFormulas } from "../blueprints/formulas";
import { keysForLabels, titleOf } from "../blueprints/labels";
import { optionFor } from "../blueprints/options";
import { blankBlueprint, optionsIn, patched, withOptions } from "../blueprints/patch";
import { offerProblems, storedAt, type ImportRow } from "../blueprints/saving";
import { unmeetable } from "../blueprints/unmeetable";
import { blueprintAt, keyToEdit, withLiveNames } from "../items/blueprint-for";
import { hasOnlyHidden } from "../items/known-items";
import { plainName } from "../items/marks";
import type { ItemToCreate } from "../places/item-maker";
import { keysUnder } from "../settings/entries";
import { optionsOf } from "../settings/options";
import { clipped, localeOf } from "../typing/fields";
import { foldTypedName } from "../typing/names";
import { finder, type Finder, type Found } from "./finder";
import { readJobColumns } from "./job-columns";
import type { Row } from "./rows";
import { nameCheck } from "./unknown-names";

export type ImportOutcome = "added" | "changed" | "unchanged" | "created";

/** A place or harvest rule, as the import command takes it. `warnings` say what it removes, or names wrongly. */
export interface PlaceChange {
  list: "places" | "harvestRules" | "activities";
  values: Values;
  warnings: Text[];
}

export interface Preview {
  /** What the import command takes. */
  rows: ImportRow[];
  /** The items that it creates. */
  items: ItemToCreate[];
  /** What each of those does, field by field. `kind` and `entry` are given for what is no blueprint. */
  changes: { line: number; name: string; kind?: Text; effect: ImportOutcome; fields: Text[]; entry?: PlaceChange }[];
  counts: Record<ImportOutcome, number>;
  bad: (Pick<Row, "line" | "name" | "problems"> & { kind?: Text })[];
  /** About the file as a whole. */
  notes: Text[];
  /** Why none of it can be imported as it is being read. */
  problems: Text[];
  /** What the GM can decide about how it is read. */
  questions: Field[];
  hasHarvestRules?: boolean;
}

/** "Total", "Subtotal:", "Total (12 items)", and what Excel's Subtotal command writes: "Weapon Total". */
const TOTAL = /(?:^sum|(?:^| )(?:sub-?)?totals?) ?(?::|\([^()]*\))?$/i;

/** Of one kind. */
const MOST_NOTES = 20;

/** A row being worked out. `key` is null while it has no item, and `before` is what that item's blueprint says now. */
interface Line extends Row {
  key: string | null;
  before?: Blueprint;
  after?: Blueprint;
  /** The names of what it needs and no item answers to. Another row may create them. */
  unfound: string[];
}

/** The key of the blueprint that each row is about. A row whose item is not found has none. */
function keysOfRows(env: Env, rows: { row: Row; item: Found }[]): Map<Row, string | undefined> {
  const byEntry = groupedBy(rows, ({ item: { item, uuid = "" } }) => entryIn(item ? keyToEdit(env, item) : uuid));
  byEntry.delete("");
  return new Map(
    [...byEntry].flatMap(([uuid, group]) => {
      const keys = keysForLabels(
        env,
        uuid,
        group.map(({ row }) => row.label),
      );
      return group.map(({ row }, place) => [row, keys[place]] as const);
    }),
  );
}

function placed(env: Env, row: Row, { uuid, item, problem }: Found, key: string | undefined, creates: boolean): Line {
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
  for (const { key, name, label, line, problems } of lines.filter(({ name }) => name)) {
    const subject = key ?? `${foldTypedName(name)}#${foldTypedName(label)}`;
    const first = seen.get(subject);
    if (first) problems.push(text("exchange.rowTwice", { line: String(first) }));
    else seen.set(subject, line);
  }
}

function refuseCrowds(env: Env, lines: Line[]): void {
  for (const [uuid, group] of groupedBy(lines, ({ key, name }) => (key ? entryIn(key) : foldTypedName(name)))) {
    const room = MOST_FOR_AN_ITEM - keysUnder(env, uuid).length;
    const added = group.filter(({ before, problems }) => !before && !problems.length);
    for (const { problems } of added.slice(room)) problems.push(text("blueprint.tooMany", { limit: MOST_FOR_AN_ITEM }));
  }
}

/** Gives each formula that the world knows its id. The others will be created. */
function withKnownFormulas(blueprint: Blueprint, known: Formula[]): Blueprint {
  const meant = blueprint.formulas?.map((given) => formulaMeant(known, given) ?? given);
  const formulas = meant && [
    ...new Map(meant.map((formula) => [formula.id || foldTypedName(formula.name), formula])).values(),
  ];
  return formulas ? { ...blueprint, formulas } : blueprint;
}

/** Gives each option its item. One that no item answers to keeps a blank UUID. */
function resolved(env: Env, { before, problems, unfound }: Line, blueprint: Blueprint, find: Finder): Blueprint {
  const had = (before ? optionsIn(before) : []).map(({ instead, ...option }) => option);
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
function refuseDependents(lines: Line[], creates: boolean): void {
  const makers = new Map(lines.toReversed().flatMap((line) => (line.key ? [] : [[foldTypedName(line.name), line]])));
  const dependents = new Map<Line, Set<Line>>();
  for (const line of lines) {
    for (const name of line.unfound) {
      const maker = makers.get(foldTypedName(name));
      if (maker) dependents.set(maker, (dependents.get(maker) ?? new Set<Line>()).add(line));
      else if (!creates) line.problems.push(text("exchange.noIngredient", { name }));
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

function effectOf({ key, before }: Line, differs: boolean): ImportOutcome {
  if (!key) return "created";
  if (!before) return "added";
  return differs ? "changed" : "unchanged";
}

function summarised(env: Env, lines: Line[], notes: Text[]): Preview {
  const counts = { added: 0, changed: 0, unchanged: 0, created: 0 };
  const preview: Preview = { rows: [], items: [], changes: [], counts, bad: [], notes, problems: [], questions: [] };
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
    preview.changes.push({ line, name: titleOf(after), effect, fields });
  }
  return preview;
}

/** Each is named once, at the first row that has it. */
function unknownNames(env: Env, items: ItemData[], lines: Line[]): Text[] {
  const sound = lines.flatMap(({ line, after, problems }) => (after && !problems.length ? { line, after } : []));
  const check = nameCheck(
    env,
    items,
    sound.flatMap(({ after }) => after.tags),
  );
  const found = sound.flatMap(({ line, after }) => check.blueprint(after).map((why) => ({ line, why })));
  return [...groupedBy(found, ({ why }) => JSON.stringify(why)).values()]
    .slice(0, MOST_NOTES)
    .flatMap(([first]) => (first ? text("exchange.rowWarning", { line: String(first.line), why: first.why }) : []));
}

/** What importing the rows would do. `items` are those that a row may refer to. */
export function previewOf(env: Env, items: ItemData[], rows: Row[], creates: boolean): Preview {
  const find = finder(env, items);
  const found = rows.map((row) => ({ row, item: find(row.uuid, row.name) }));
  const totals = new Set(found.filter(({ row, item }) => !item.uuid && TOTAL.test(row.name)));
  const kept = found.filter((one) => !totals.has(one));
  const keys = keysOfRows(env, kept);
  const lines = kept.map(({ row, item }) => placed(env, row, item, keys.get(row), creates));
  refuseRepeats(lines);
  refuseCrowds(env, lines);
  const formulas = worldFormulas(env);

  const given = lines.map(({ own, fields, before }) => {
    const ruleset = "ruleset" in own ? own.ruleset : before?.ruleset;
    return { ruleset: String(ruleset ?? ""), fields };
  });
  const { rows: read, notes } = readJobColumns(given, optionsOf(env).ruleset, localeOf(env));
  for (const [place, line] of lines.entries()) {
    const { fields = {}, problems = [] } = read[place] ?? {};
    const base = line.before ?? { ...blankBlueprint(""), label: line.label };
    const startsHidden =
      !line.before && (line.own.hidden ?? null) === null && hasOnlyHidden(env, entryIn(line.key ?? ""));
    const own = startsHidden ? { ...line.own, hidden: true } : line.own;
    const result = patched({ ...base, name: line.name }, { own, fields });
    line.problems.push(...problems, ...result.problems);
    line.after =
      result.blueprint &&
      withKnownFormulas(resolved(env, line, result.blueprint, find), [...(base.formulas ?? []), ...formulas]);
  }
  refuseDependents(lines, creates);

  const skipped = [...totals]
    .slice(0, MOST_NOTES)
    .map(({ row }) => text("exchange.total", { line: String(row.line), name: clipped(row.name) }));
  return summarised(env, lines, [...notes, ...skipped, ...unknownNames(env, items, lines)]);
}
