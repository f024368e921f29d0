import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { describeNeed } from "../../domain/blueprints/allotment";
import { keyOf, nameOf } from "../../domain/inventory/stacks";
import { faceOf, plainName } from "../../domain/items/marks";
import { harvestOf, isMarked } from "../../domain/places/creatures";
import { entryOfFind } from "../../domain/places/finds";
import { usesLeft } from "../../domain/places/uses";
import type { Viewer } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import type { Material } from "../../model/records/material";
import type { Find, ItemFind } from "../../model/records/source";
import { itemNamesLike } from "../blueprints/list-view";
import { FIND_ICONS } from "../gather/figures";
import { button, commandButton, present, submitButton, type Button } from "../kit/buttons";
import { checkbox, controlsFor, select, textbox, type Control, type Option } from "../kit/form";
import type { Notice } from "../kit/widgets";
import { findFields, findPrefix, materialsOnOffer, sourceFields, type SourceEdits } from "./source-edits";

export const SOURCE_CONTROLS = { find: "addFind", tool: "addTool", table: "table", marked: "marked" };

interface FindView {
  id: string;
  img?: string;
  icon: string;
  name?: Value;
  note?: Value;
  material?: Control;
  controls: Control[];
  share: Value;
  remove: Button;
}

export interface SourceView {
  notices: Notice[];
  controls: Control[];
  columns: Value[];
  finds: FindView[];
  entry: Control;
  adders: Button[];
  table?: Control;
  tool: { name?: Value; remove?: Button; entry: Control; add: Button };
  remarks: Text[];
  problems: Value[];
  buttons: Button[];
  more: Button[];
}

function materialPicker(env: Env, { material, ...find }: Values): Control {
  const own = material ? [material as Material] : [];
  const kinds = new Map([...materialsOnOffer(env), ...own].map((kind) => [keyOf(kind), nameOf(kind)]));
  const options = [
    { value: "", label: text("places.usualMaterials") },
    ...[...kinds].map(([value, label]) => ({ value, label })),
  ];
  return select(`${findPrefix(find)}material`, text("market.material"), options, own.map(keyOf).join());
}

function findView(env: Env, edits: SourceEdits, find: Values, total: number): FindView {
  const { kind, id } = find as Find;
  const entry = kind === "item" ? entryOfFind(env, find as ItemFind) : undefined;
  const name = kind === "item" ? ((entry && plainName(entry)) ?? String(find.name)) : text(`places.kind.${kind}`);
  const controls = controlsFor(env, findFields(find, edits), {
    typed: edits.typed,
    current: find,
    prefix: findPrefix(find),
  });
  return {
    id,
    img: entry && faceOf(env, entry).img,
    icon: FIND_ICONS[kind],
    name: kind === "item" || kind === "nothing" ? name : undefined,
    note: kind === "item" && !entry ? text(find.uuid ? "blueprint.gone" : "places.newItem") : undefined,
    material: kind === "materials" ? materialPicker(env, find) : undefined,
    controls: controls.map((control) => ({
      ...control,
      placeholder: control.label,
      label: text("card.named", { what: control.label, name }),
    })),
    share: edits.isEvery ? "" : { percent: (100 * Number(find.weight ?? 1)) / total },
    remove: button(text("blueprint.remove"), "removeFind", { id }, { icon: "xmark", look: "icon", about: name }),
  };
}

function creatureParts(env: Env, edits: SourceEdits, uuid: string): Pick<SourceView, "notices" | "controls" | "more"> {
  const actor = actorOf(env, uuid);
  const followed = edits.before ? undefined : harvestOf(env, actor);
  const marked = edits.typed[SOURCE_CONTROLS.marked] ?? (isMarked(actor) ? "yes" : "no");
  const again = commandButton(text("places.harvest.again"), {
    type: "refillSource",
    actor: null,
    input: { source: uuid },
  });
  const isSpent = !usesLeft(env, { id: uuid, uses: 1, renewDays: null });
  return {
    notices: present<Notice>(
      isSpent && { id: "spent", line: text("gather.harvested", { name: actor.name }), buttons: [again] },
      followed && { id: "rule", line: text("places.harvest.follows", { name: followed.name }) },
    ),
    controls: [
      {
        ...checkbox(SOURCE_CONTROLS.marked, text("places.harvest.marked.label"), marked === "yes"),
        hint: text("places.harvest.marked.hint"),
      },
    ],
    more: present(edits.before && button(text("places.harvest.useRule"), "deleteSource", {}, { icon: "rotate-left" })),
  };
}

function entryBox(edits: SourceEdits, name: string, label: string, placeholder: string): Control {
  const typed = edits.typed[name] ?? "";
  return textbox(name, text(label), typed, {
    placeholder: text(placeholder),
    suggestions: itemNamesLike(edits.catalogue, typed),
  });
}

function toolView(env: Env, edits: SourceEdits): SourceView["tool"] {
  const name = edits.tool ? describeNeed(env, { count: 1, any: [edits.tool] }) : undefined;
  const entry = entryBox(edits, SOURCE_CONTROLS.tool, "places.tool", "blueprint.itemOrTag");
  return {
    name,
    entry,
    remove: name && button(text("blueprint.remove"), "removeTool", {}, { icon: "xmark", look: "icon", about: name }),
    add: button(
      text("blueprint.addNew"),
      "addTyped",
      { zone: "tool" },
      { icon: "plus", about: text("places.tool"), disabled: !entry.value.trim() },
    ),
  };
}

/** `tables` are the world's roll tables. */
export function sourceView(env: Env, user: Viewer, edits: SourceEdits, tables: Option[]): SourceView {
  if (!user.isGM) refuse("workshop.gmOnly");
  const { home, typed, base, table } = edits;
  const { source, problems } = edits.read(env);
  const finds = source.finds as Values[];
  const total = finds.reduce((sum, { weight = 1 }) => sum + Number(weight), 0) || 1;
  const creature = home.creature ? creatureParts(env, edits, home.creature) : undefined;
  const entry = entryBox(edits, SOURCE_CONTROLS.find, "places.addFind", "blueprint.itemName");
  const unadded = [SOURCE_CONTROLS.find, SOURCE_CONTROLS.tool]
    .flatMap((name) => typed[name]?.trim() || [])
    .map((name) => text("blueprint.unadded", { name }));
  const adder = (kind: Find["kind"]): Button =>
    button(text(`places.kind.${kind}`), "addKind", { kind }, { icon: "plus", look: "chip" });
  const isUntouched = !edits.before && !edits.hasChanges(env);
  return {
    notices: creature?.notices ?? [],
    controls: [...(creature?.controls ?? []), ...controlsFor(env, sourceFields(env, edits), { typed, current: base })],
    finds: finds.map((find) => findView(env, edits, find, total)),
    entry,
    adders: present(
      button(
        text("blueprint.addNew"),
        "addTyped",
        { zone: "finds" },
        { icon: "plus", about: text("gather.finds"), disabled: !entry.value.trim() },
      ),
      ...(["materials", "hazard", "nothing"] as const).map(adder),
      table &&
        button(
          text("places.table.again", { name: table.name }),
          "readTable",
          { uuid: table.uuid },
          { icon: "rotate-right", look: "chip" },
        ),
    ),
    table: tables.length
      ? select(
          SOURCE_CONTROLS.table,
          text("places.table.fill"),
          [{ value: "", label: text("places.table.fill") }, ...tables],
          "",
        )
      : undefined,
    columns: findFields({ kind: "item" }, edits).map(({ label }) => label),
    tool: toolView(env, edits),
    remarks: edits.remarks,
    problems: isUntouched ? [] : [...problems, ...unadded],
    buttons: [submitButton(text("form.save"), { icon: "floppy-disk", disabled: problems.length + unadded.length > 0 })],
    more:
      creature?.more ?? present(edits.before && button(text("places.delete"), "deleteSource", {}, { icon: "trash" })),
  };
}
