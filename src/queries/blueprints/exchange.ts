import type { InputOf } from "../../commands";
import { clamp } from "../../core/numbers";
import { stringAt } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { deletedAt, deletedKeys } from "../../domain/blueprints/archive";
import { shownNeeds } from "../../domain/blueprints/compare";
import { titleOf } from "../../domain/blueprints/labels";
import { optionsIn } from "../../domain/blueprints/patch";
import { placesIn } from "../../domain/exchange/places-file";
import type { ImportOutcome, Preview } from "../../domain/exchange/preview";
import { listedBlueprints, renamedRows, type Keyed } from "../../domain/exchange/stored";
import { blueprintAt } from "../../domain/items/blueprint-for";
import { faceOf } from "../../domain/items/marks";
import { BLANK_IMG } from "../../domain/projects/known-projects";
import { clipped } from "../../domain/typing/fields";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { entryIn } from "../../model/records/blueprint-key";
import { findRuleset } from "../../rules/registry";
import { fold } from "../catalogue";
import { button, present, type Button } from "../kit/buttons";
import { checkbox, controlsFor, type Control, type Typed } from "../kit/form";
import type { Chip, Empty, Notice, Row } from "../kit/widgets";
import { restoreButton } from "./editor";

const PAGE_SIZE = 50;

/** What replaces something is shown first. */
const EFFECTS: ImportOutcome[] = ["changed", "created", "added"];

export const ANSWER_PREFIX = "answer ";

/** Another module's data, or a compendium of roll tables. `id` is what the window loads it by. */
export interface ImportOffer {
  id: string;
  line: Text;
}

export interface ExchangeState {
  tab: string;
  search: string;
  /** From 0. */
  page: number;
  creates: boolean;
  /** The keys of the blueprints that have been picked for a book. */
  book: string[];
  /** The file that was chosen: what importing it would do, or why it cannot be read. */
  file?: { name: string; preview?: Preview; problems: Text[] };
  /** What is in the world that could be imported. */
  offers: ImportOffer[];
  /** The GM's answers to the file's questions. */
  typed: Typed;
  /** The ids of the places and harvest rules that the GM leaves out of the import. */
  leftOut: string[];
}

export interface ExchangeView {
  search?: Control;
  notices?: Notice[];
  paste?: Control;
  preview?: { heading: Value; creates: Control; lines: Value[]; questions: Control[] };
  rows: Row[];
  /** Absent while all fits on one page. */
  pager?: { label: Value; previous: Button; next: Button };
  empty?: Empty;
  problems: Value[];
  buttons: Button[];
}

function paged<Entry>(
  entries: Entry[],
  wanted: number,
  rowOf: (entry: Entry) => Row,
): Pick<ExchangeView, "rows" | "pager"> {
  const last = Math.max(0, Math.ceil(entries.length / PAGE_SIZE) - 1);
  const page = clamp(wanted, 0, last);
  const from = page * PAGE_SIZE;
  const rows = entries.slice(from, from + PAGE_SIZE).map(rowOf);
  if (!last) return { rows };
  const turn = (label: Text, icon: string, to: number): Button =>
    button(label, "turnPage", { page: to }, { icon, look: "icon", disabled: to < 0 || to > last });
  const pager = {
    label: text("exchange.page", { from: from + 1, to: from + rows.length, total: entries.length }),
    previous: turn(text("exchange.previous"), "chevron-left", page - 1),
    next: turn(text("exchange.next"), "chevron-right", page + 1),
  };
  return { rows, pager };
}

function searchBox({ search }: ExchangeState): Control {
  const label = text("exchange.search");
  return { name: "search", label, placeholder: label, type: "search", value: search };
}

function blueprintRow(env: Env, { key, blueprint }: Keyed, book: string[]): Row {
  const { hidden, ingredients, formulas = [] } = blueprint;
  const name = titleOf(blueprint);
  const item = env.world.peek(entryIn(key));
  const picking = { icon: "book", look: "icon", about: name, pressed: book.includes(key) } as const;
  const ruleset = findRuleset(blueprint.ruleset);
  return {
    id: key,
    img: (item && faceOf(env, item).img) || BLANK_IMG,
    name,
    detail: ingredients.length ? shownNeeds(ingredients) : undefined,
    chips: present<Chip>(
      ruleset && { label: ruleset.name },
      hidden && { label: text("blueprint.field.hidden.label"), icon: "eye-slash" },
      formulas.length > 0 && { label: text("formula.count", { count: formulas.length }), icon: "scroll" },
      !item && { label: text("blueprint.gone"), tone: "bad" },
    ),
    buttons: [
      button(text("formula.pick"), "pickForBook", { key }, picking),
      button(text("blueprint.edit"), "edit", { key }, { icon: "pen", about: name }),
    ],
  };
}

function listView(env: Env, state: ExchangeState): ExchangeView {
  const sought = fold(state.search.trim());
  const all = listedBlueprints(env);
  const matches = all.filter(({ blueprint }) => {
    const needed = optionsIn(blueprint).map((option) => ("tag" in option ? `#${option.tag}` : option.name));
    return [titleOf(blueprint), ...needed].some((name) => fold(name).includes(sought));
  });
  const line = text(all.length ? "exchange.noMatch" : "exchange.none");
  const makeBook = button(
    text("formula.makeBook", { count: state.book.length }),
    "makeBook",
    {},
    { icon: "book", look: "primary" },
  );
  const exports = ["csv", "json"].map((kind) =>
    button(text(`exchange.export.${kind}`), "download", { kind }, { icon: "file-export" }),
  );
  return {
    search: searchBox(state),
    notices: all.length ? [] : importNotices(state.offers),
    ...paged(matches, state.page, (entry) => blueprintRow(env, entry, state.book)),
    empty: matches.length ? undefined : { icon: "scroll", line },
    problems: [],
    buttons: present(
      state.book.length > 0 && makeBook,
      button(text("blueprint.new"), "newBlueprint", {}, { icon: "plus" }),
      ...exports,
    ),
  };
}

function deletedView(env: Env, state: ExchangeState): ExchangeView {
  const all = deletedKeys(env).map((id) => {
    const stored = deletedAt(env, id)?.blueprint;
    return { id, name: titleOf({ name: stringAt(stored, "name") ?? id, label: stringAt(stored, "label") ?? "" }) };
  });
  const matches = all
    .filter(({ name }) => fold(name).includes(fold(state.search.trim())))
    .sort((a, b) => a.name.localeCompare(b.name));
  const line = text(all.length ? "exchange.noMatch" : "exchange.noneDeleted");
  return {
    search: searchBox(state),
    ...paged(matches, state.page, ({ id, name }) => ({ id, name, buttons: [restoreButton(id, name)] })),
    empty: matches.length ? undefined : { icon: "trash", line },
    problems: [],
    buttons: [],
  };
}

function idOf({ kind, line }: { kind?: Text; line: number }): string {
  return `${kind?.key}${line}`;
}

function chosenChanges({ changes }: Preview, leftOut: string[]): Preview["changes"] {
  return changes.filter((change) => !leftOut.includes(idOf(change)));
}

function changeRow(change: Preview["changes"][number], leftOut: string[]): Row {
  const { name, kind, effect, fields } = change;
  const id = idOf(change);
  const isLeftOut = leftOut.includes(id);
  const chip: Chip = { label: text(`exchange.effect.${effect}`), tone: effect === "changed" ? "accent" : "good" };
  const toggle = button(
    text(isLeftOut ? "exchange.include" : "exchange.leaveOut"),
    "leaveOut",
    { id },
    { about: name },
  );
  return {
    id,
    name: kind ? text("card.named", { what: kind, name }) : name,
    chips: [isLeftOut ? { label: text("exchange.leftOut") } : chip],
    detail: kind ? { sentences: fields } : { list: fields },
    buttons: kind && [toggle],
  };
}

function previewRows({ bad, changes }: Preview, leftOut: string[]): Row[] {
  const refused = bad.map(({ line, name, kind, problems }): Row => ({
    id: idOf({ kind, line }),
    name: kind ? text("card.named", { what: kind, name }) : text("exchange.row", { line: String(line), name }),
    chips: [{ label: text("exchange.leftOut"), tone: "bad", icon: "triangle-exclamation" }],
    detail: { sentences: problems },
  }));
  const sorted = EFFECTS.flatMap((effect) => changes.filter((change) => change.effect === effect));
  return [...refused, ...sorted.map((change) => changeRow(change, leftOut))];
}

const MOST_ITEMS_NAMED = 12;

function newItemsNote({ items }: Preview): Text[] {
  const list = items.slice(0, MOST_ITEMS_NAMED).map(({ name }) => clipped(name));
  const rest = items.length > list.length ? [text("supplies.more", { count: items.length - list.length })] : [];
  return items.length ? [text("exchange.newItems", { count: items.length, names: { list: [...list, ...rest] } })] : [];
}

export function importNotices(offers: ImportOffer[]): Notice[] {
  return offers.map(({ id, line }) => ({
    id,
    line,
    buttons: [button(text("exchange.look"), "openOffer", { id }, { icon: "file-import", about: line })],
  }));
}

function importView(env: Env, { file, creates, page, leftOut, offers, typed }: ExchangeState): ExchangeView {
  if (!file?.preview) {
    const label = text("exchange.paste");
    return {
      notices: importNotices(offers),
      paste: { name: "paste", label, type: "textarea", value: "", placeholder: label },
      rows: [],
      empty: { icon: "file-import", line: text("exchange.how") },
      problems: file?.problems ?? [],
      buttons: [],
    };
  }
  const { counts, bad, notes, items, problems, questions } = file.preview;
  const changes = chosenChanges(file.preview, leftOut);
  const isMixed = changes.some(({ kind }) => kind) || !changes.length;
  const label = text(isMixed ? "exchange.importMixed" : "exchange.import", { count: changes.length || items.length });
  const disabled = changes.length + items.length === 0;
  return {
    preview: {
      heading: text("exchange.previewOf", { name: file.name }),
      creates: checkbox("creates", text("exchange.creates"), creates),
      lines: [text("exchange.counts", { ...counts, bad: bad.length }), ...newItemsNote(file.preview), ...notes],
      questions: controlsFor(env, questions, { typed, prefix: ANSWER_PREFIX }),
    },
    ...paged(previewRows(file.preview, leftOut), page, (row) => row),
    problems,
    buttons: [
      button(label, "importFile", {}, { icon: "file-import", look: "primary", disabled }),
      button(text("form.back"), "closeFile"),
    ],
  };
}

export function exchangeView(env: Env, user: UserData, state: ExchangeState): ExchangeView {
  if (!user.isGM) refuse("workshop.gmOnly");
  if (state.tab === "import") return importView(env, state);
  return state.tab === "deleted" ? deletedView(env, state) : listView(env, state);
}

export function importInput(preview: Preview, leftOut: string[]): InputOf<"importBlueprints"> {
  return { rows: preview.rows, items: preview.items, ...placesIn(chosenChanges(preview, leftOut)) };
}

/** A name that has been stored is remembered, so an exported file still imports after the next rename. */
export function namesToStore(env: Env): InputOf<"importBlueprints"> | undefined {
  const rows = renamedRows(env);
  return rows.length ? { rows } : undefined;
}

export function stillSaved(env: Env, keys: Iterable<string>): string[] {
  return [...keys].filter((key) => blueprintAt(env, key));
}
