import type { Data } from "../../common/data";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function valueOf(control: Control): unknown {
  if (control instanceof HTMLSelectElement && control.multiple)
    return [...control.selectedOptions].map(({ value }) => value);
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    if (!control.hasAttribute("value")) return control.checked;
    if (!control.checked) return null;
  }
  const type = control.dataset.dtype ?? (["number", "range"].includes(control.type) ? "Number" : "String");
  if (type === "Number") return control.value === "" ? null : Number(control.value);
  return type === "Boolean" ? control.value === "true" : control.value;
}

/** Keys stay flat, disabled fields are left out, and fields that share a name give a list. */
export class FormDataExtended extends FormData {
  readonly object: Data = {};

  constructor(form: HTMLFormElement) {
    super(form);
    const controls = [...form.querySelectorAll<Control>(":is(input, select, textarea)[name]:enabled")];
    for (const name of new Set(controls.map((control) => control.name))) {
      const group = controls.filter((control) => control.name === name);
      const radio = group.every(({ type }) => type === "radio");
      const values = group.filter((control) => !radio || control.matches(":checked")).map(valueOf);
      this.object[name] = values.length > 1 ? values : (values[0] ?? null);
    }
  }
}
