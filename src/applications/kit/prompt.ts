import type { Values } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import { say } from "../../foundry/words";
import type { Field } from "../../rules/contract/field";
import { readFields } from "../../rules/contract/values";
import { Form } from "./form";
import { openWindow } from "./panel";

export interface Question {
  title: Value;
  lines?: Value[];
  fields?: Field[];
  values?: Values;
  ok: Text;
  /** More lines, which follow the answers as they are typed. */
  outcome?(values: Values): Value[];
  /** What else is wrong with the answers. */
  check?(values: Values): Text[];
}

let prompts = 0;

/** Gives every field's value, or null when the window is closed. */
export function ask({
  title,
  lines = [],
  fields = [],
  values = {},
  ok,
  outcome,
  check,
}: Question): Promise<Values | null> {
  return new Promise((resolve) => {
    const options = {
      key: `prompt${++prompts}`,
      title,
      icon: "circle-question",
      template: "prompt",
      width: 440,
      onClose: () => resolve(null),
    };
    void openWindow(options, (window) => {
      const form = new Form(window.refresh);
      const read = (): { values: Values; problems: Text[] } => {
        const typed = form.read(fields);
        const all = readFields(fields, { ...values, ...typed.values });
        const problems = [...typed.problems, ...all.problems];
        return { values: all.values, problems: problems.length ? problems : (check?.(all.values) ?? []) };
      };
      const accept = (): void => {
        if (read().problems.length) return;
        resolve(read().values);
        window.close();
      };
      return (view) => ({
        lines: [...lines, ...(read().problems.length ? [] : (outcome?.(read().values) ?? []))].map(say),
        controls: form.controls(view, fields, values),
        problems: form.touched ? read().problems.map(say) : [],
        buttons: [
          view.button(ok, accept, { primary: true, disabled: read().problems.length > 0 }),
          view.button(text("form.back"), window.close),
        ],
      });
    });
  });
}
