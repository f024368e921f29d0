import { say } from "../../foundry/words";
import type { Field } from "../../rules/field";
import { text, type Text, type Values } from "../../rules/text";
import type { Env } from "../../workshop/env";
import { fieldsFor, problemsWith, storedSection } from "../../workshop/settings/configure";
import { act } from "../kit/act";
import { Form, type Control } from "../kit/form";
import type { Window } from "../kit/panel";
import type { View } from "../kit/view";

/** The form for one section of the settings. */
export interface SectionEditor {
  section: string;
  form: Form;
  controls(view: View, env: Env, fields?: Field[], current?: Values): Control[];
  /** The section as it would be saved. */
  draft(env: Env): { changes: Values; values: Values; problems: Text[] };
  footer(view: View, env: Env): object;
}

export function sectionEditor(window: Window, section: string): SectionEditor {
  const form = new Form(window.refresh);
  const editor: SectionEditor = {
    section,
    form,
    controls: (view, env, fields = fieldsFor(env, section), current = storedSection(env, section)) =>
      form.controls(view, fields, current),
    draft(env) {
      const { values: changes, problems } = form.read(fieldsFor(env, section));
      const values = { ...storedSection(env, section), ...changes };
      return { changes, values, problems: [...problems, ...problemsWith(env, section, values)] };
    },
    footer: (view, env) => saveFooter(view, env, [editor]),
  };
  return editor;
}

/** Saves what was typed in all the editors as one command. */
export async function saveSections(env: Env, editors: SectionEditor[]): Promise<boolean> {
  const touched = editors.filter(({ form }) => form.touched);
  const saved = await act(
    "configure",
    null,
    Object.fromEntries(touched.map((editor) => [editor.section, editor.draft(env).changes])),
  );
  if (saved !== undefined) for (const { form } of touched) form.clear();
  return saved !== undefined;
}

export function saveFooter(view: View, env: Env, editors: SectionEditor[]): object {
  const touched = editors.filter(({ form }) => form.touched);
  const problems = touched.flatMap((editor) => editor.draft(env).problems);
  const save = view.button(text("form.save"), () => saveSections(env, editors), {
    icon: "floppy-disk",
    primary: true,
    disabled: !touched.length || problems.length > 0,
  });
  return { problems: problems.map(say), buttons: [save] };
}
