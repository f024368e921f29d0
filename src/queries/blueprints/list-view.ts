import { text, type Value } from "../../core/text";
import { withLiveName } from "../../domain/items/blueprint-for";
import { faceOf } from "../../domain/items/marks";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Option } from "../../model/records/blueprint";
import { OUTPUT_ROLES } from "../../rules/contract/recipe";
import { button, type Button } from "../kit/buttons";
import { select, textbox, type Control } from "../kit/form";
import type { BlueprintEdits } from "./edits";
import type { ListName, ListRow } from "./lists";

/** A browser grows slow over a longer list of suggestions. */
const MOST_SUGGESTED = 500;

export interface OptionView {
  name: Value;
  img?: string;
  /** In place of a picture. */
  icon: string;
  note?: Value;
  remove: Button;
}

export interface RowView {
  id: string;
  zone: string;
  count: Control;
  options: OptionView[];
  role?: Control;
  alternative?: Button;
}

export interface ListView {
  id: ListName;
  heading: Value;
  rows: RowView[];
  hint?: Value;
  entry: Control;
  add: Button;
}

/** A row, or with none, the list itself. */
export type ListPlace = { list: ListName; row?: string; place?: number };

function optionView(env: Env, stored: Option, at: ListPlace): OptionView {
  const option = withLiveName(env, stored);
  const plain = "tag" in option ? text("blueprint.anyTagged", { tag: option.tag }) : option.name;
  const name = option.instead ? text("card.several", { count: option.instead, name: plain }) : plain;
  const remove = button(text("blueprint.remove"), "remove", at, { icon: "xmark", look: "icon", about: name });
  if ("tag" in option) return { name, icon: "hashtag", remove };
  const entry = env.world.peek(option.uuid);
  if (!entry) return { name, icon: "question", note: text("blueprint.gone"), remove };
  return { name, img: faceOf(env, entry).img, icon: "cube", remove };
}

function roleControl({ id, role = "by-product" }: ListRow, name: Value): Control {
  const options = OUTPUT_ROLES.map((value) => ({ value, label: text(`blueprint.role.${value}`) }));
  return select(`role-${id}`, text("blueprint.whenOf", { name }), options, role);
}

function rowView(env: Env, list: ListName, row: ListRow, isTyping: boolean): RowView {
  const at = { list, row: row.id };
  const options = row.any.map((option, place) => optionView(env, option, { ...at, place }));
  const name = options[0]?.name ?? "";
  const count: Control = {
    name: `count-${row.id}`,
    label: text("blueprint.countOf", { name }),
    type: "number",
    value: row.count,
    min: 1,
  };
  const view = { id: row.id, zone: `${list} ${row.id}`, count, options };
  if (list === "outputs") return { ...view, role: roleControl(row, name) };
  if (!isTyping) return view;
  return { ...view, alternative: button(text("blueprint.addAlternative"), "add", at, { look: "link", about: name }) };
}

function hintFor(list: ListName, rows: ListRow[]): Value | undefined {
  if (!rows.length) return text(`blueprint.empty.${list}`);
  if (list !== "outputs") return text("blueprint.addHint");
  if (rows.some(({ role }) => role === "drawn")) return text("blueprint.drawnHint");
  return rows.some(({ role }) => role === "salvage") ? text("blueprint.salvageHint") : undefined;
}

export function itemNamesLike(entries: ItemData[], typed: string): string[] {
  const names = [...new Set(entries.map(({ source }) => source.name))];
  return names.filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase())).slice(0, MOST_SUGGESTED);
}

export function listView(env: Env, edits: BlueprintEdits, list: ListName): ListView {
  const { typed = "", problem } = edits.entries[list] ?? {};
  const isTyping = typed.trim() !== "";
  const rows = edits.lists[list];
  const heading = text(`blueprint.${list}`);

  return {
    id: list,
    heading,
    rows: rows.map((row) => rowView(env, list, row, isTyping)),
    hint: hintFor(list, rows),
    entry: textbox(`add-${list}`, text(`blueprint.add.${list}`), typed, {
      placeholder: text(list === "outputs" ? "blueprint.itemName" : "blueprint.itemOrTag"),
      suggestions: itemNamesLike(edits.catalogue, typed),
      problem,
    }),
    add: button(text("blueprint.addNew"), "add", { list }, { icon: "plus", disabled: !isTyping, about: heading }),
  };
}
