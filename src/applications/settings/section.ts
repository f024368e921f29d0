import type { Values } from "../../core/json";
import { text } from "../../core/text";
import { fieldsFor, pathFields, problemsWith, storedSection } from "../../domain/settings/configure";
import { pathWarning } from "../../domain/settings/path-warning";
import { canRoll, formulasToTry } from "../../domain/settings/problems";
import { dice } from "../../foundry/dice";
import { say } from "../../foundry/words";
import type { Env } from "../../model/ports/env";
import type { Field, FieldProblem } from "../../rules/contract/field";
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
  draft(env: Env): { changes: Values; values: Values; problems: FieldProblem[] };
  footer(view: View, env: Env): object;
}

/** What is to be said beside one field. */
export function saidOf({ name }: Field, problems: FieldProblem[]): string {
  return say({ sentences: problems.filter(({ field }) => field === name) });
}

/** A list cannot show a stored value that it lacks, and the GM could then not pick another in its place. */
function withStoredOption({ options, value }: Control): Control["options"] {
  if (!options || !value || options.some(({ selected }) => selected)) return options;
  return [...options, { value, label: value, selected: true }];
}

function pathWarnings(env: Env, section: string, values: Values): FieldProblem[] {
  return pathFields(env, section).flatMap(({ name, writtenPath }) => {
    const path = values[name];
    if (typeof path !== "string" || !path) return [];
    const stored = game.actors.contents.map(({ _source }) => _source);
    const documents = writtenPath ? stored : [...game.actors.contents.map(({ system }) => ({ system })), ...stored];
    return pathWarning({ field: name, path, on: "actor", written: writtenPath }, documents);
  });
}

export function sectionEditor(window: Window, section: string): SectionEditor {
  const form = new Form(window.refresh);
  const rollable = new Map<string, boolean>();

  /** A formula passes until its trial roll is in. Saving tries it again. */
  function unrollable(fields: Field[], values: Values): FieldProblem[] {
    return formulasToTry(fields, values).flatMap(({ formula, problem }) => {
      if (rollable.has(formula)) return rollable.get(formula) ? [] : problem;
      rollable.set(formula, true);
      void canRoll(dice, formula).then((rolled) => {
        rollable.set(formula, rolled);
        if (!rolled) window.refresh();
      });
      return [];
    });
  }

  const editor: SectionEditor = {
    section,
    form,
    controls(view, env, fields = fieldsFor(env, section), current = storedSection(env, section)) {
      const { changes, values, problems } = editor.draft(env);
      const untouched = fields.filter(({ name }) => !(name in changes));
      const wrong = [...problems, ...unrollable(untouched, values)];
      const warnings = fields.some(({ type }) => type === "text") ? pathWarnings(env, section, values) : [];
      return fields.flatMap((field) =>
        form.controls(view, [field], current).map((control) => {
          const problem = saidOf(field, wrong);
          if (problem) return { ...control, problem, options: withStoredOption(control) };
          return { ...control, warning: saidOf(field, warnings) };
        }),
      );
    },
    draft(env) {
      const fields = fieldsFor(env, section);
      const { values: changes, problems: unread } = form.read(fields);
      const values = { ...storedSection(env, section), ...changes };
      const problems = [...unread, ...problemsWith(env, section, values), ...unrollable(fields, changes)];
      return { changes, values, problems };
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
