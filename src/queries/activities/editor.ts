import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { faceOf } from "../../domain/items/marks";
import { placesOf } from "../../domain/settings/places";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import { RESULT_LISTS, type ResultList } from "../../rules/contract/activity";
import { button, present, submitButton, type Button } from "../kit/buttons";
import { checkbox, controlsFor, type Control } from "../kit/form";
import type { Notice } from "../kit/widgets";
import { placeBox, resultFields, resultPrefix, type ActivityEdits, type EditedResult } from "./edits";

interface ResultView {
  id: number;
  img?: string;
  icon: string;
  name?: Value;
  controls: Control[];
  remove: Button;
}

export interface ActivityEditorView {
  notices: Notice[];
  controls: Control[];
  places: Control[];
  lists: { id: ResultList; heading: Text; results: ResultView[]; adders: Button[] }[];
  problems: Text[];
  buttons: Button[];
  more: Button[];
}

const ICONS: Record<string, string> = {
  coins: "coins",
  item: "cube",
  table: "table-list",
  note: "note-sticky",
  oneOf: "dice",
};

const BLANKS: Values[] = [
  { kind: "coins", amount: "1", perDay: true },
  { kind: "note", text: "" },
  { kind: "oneOf", texts: "" },
];

function resultView(env: Env, { typed }: ActivityEdits, result: EditedResult): ResultView {
  const { kind, uuid, name } = result.values;
  const entry = kind === "item" ? env.world.peek(String(uuid)) : undefined;
  const label = name ? String(name) : text(`activity.result.${String(kind)}`);
  const controls = controlsFor(env, resultFields(result), {
    typed,
    current: result.values,
    prefix: resultPrefix(result),
  });
  return {
    id: result.key,
    img: entry && faceOf(env, entry).img,
    icon: ICONS[String(kind)] ?? "",
    name: name ? label : undefined,
    controls: controls.map((control) => (kind === "oneOf" ? { ...control, type: "textarea" } : control)),
    remove: button(
      text("blueprint.remove"),
      "removeResult",
      { key: result.key },
      { icon: "xmark", look: "icon", about: label },
    ),
  };
}

function listView(env: Env, edits: ActivityEdits, id: ResultList): ActivityEditorView["lists"][number] {
  const heading = text(`activity.list.${id}`);
  const adder = (values: Values): Button =>
    button(
      text(`activity.result.${String(values.kind)}`),
      "addResult",
      { list: id, values },
      { icon: "plus", look: "chip", about: heading },
    );
  const results = edits.results.filter(({ list }) => list === id).map((result) => resultView(env, edits, result));
  return { id, heading, results, adders: BLANKS.map(adder) };
}

export function activityEditorView(env: Env, user: Viewer, edits: ActivityEdits): ActivityEditorView {
  if (!user.isGM) refuse("workshop.gmOnly");
  const { activity, problems } = edits.read(env);
  const origin = edits.activity?.origin;
  const hasCheck = Boolean(activity.skill ?? activity.dc);
  const isShown = (id: ResultList): boolean =>
    id === "success" || hasCheck || edits.results.some(({ list }) => list === id);
  const places = placesOf(env);
  const remove = text(origin === "gm" ? "places.delete" : "activity.reset");
  return {
    notices: present(origin === "game" && { line: text("activity.fromGame") }),
    controls: controlsFor(env, edits.fields(), { typed: edits.typed, current: edits.base }),
    places: places.length > 1 ? places.map(({ id, name }) => checkbox(placeBox(id), name, edits.isAt(id))) : [],
    lists: origin === "game" ? [] : RESULT_LISTS.filter(isShown).map((id) => listView(env, edits, id)),
    problems: [...edits.remarks, ...(edits.hasChanges() ? problems : [])],
    buttons: [submitButton(text("form.save"), { icon: "floppy-disk", disabled: problems.length > 0 })],
    more: present(edits.before && button(remove, "deleteActivity", {}, { icon: "trash" })),
  };
}
