// A helper beats a context value of its name. Called bare, it gets Handlebars' options as its first argument and
// nothing after, so most of these throw, as Foundry's do.
import Handlebars from "handlebars";
import { isData, type Data } from "../common/data";
import { escapeHTML } from "../common/html";
import type { Generation } from "../common/protocol";
import type { I18n } from "./i18n";

interface Call {
  hash: Data;
}

function selectOptions(choices: Data | unknown[], { hash }: Call, i18n: I18n): string {
  const { valueAttr = "value", labelAttr = "label" } = hash as Record<string, string | undefined>;
  const chosen = hash.selected instanceof Set ? [...hash.selected] : [hash.selected ?? []].flat();
  const options = Object.entries(choices).map(([key, choice]) => {
    const fields = isData(choice) ? choice : { [labelAttr]: choice };
    // A list of plain strings gives their indexes as values.
    const value = Array.isArray(choices) || hash.valueAttr ? (fields[valueAttr] ?? key) : key;
    return { value: String(value), label: String(fields[labelAttr]), disabled: Boolean(fields.disabled) };
  });
  if (typeof hash.blank === "string") options.unshift({ value: "", label: hash.blank, disabled: false });
  const html = options.map(({ value, label, disabled }) => {
    const state = (chosen.map(String).includes(value) ? " selected" : "") + (disabled ? " disabled" : "");
    const text = hash.localize ? i18n.localize(label) : label;
    return `<option value="${escapeHTML(value)}"${state}>${escapeHTML(text)}</option>`;
  });
  return html.join("");
}

function numberFormat(value: unknown, { hash }: Call): string {
  const digits = Number(hash.decimals ?? 0);
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return (hash.sign && Number(value) >= 0 ? "+" : "") + Number(value).toLocaleString("en", options);
}

const safe = (html: string) => new Handlebars.SafeString(html);
const text = (value: unknown) => escapeHTML(String(value ?? ""));

function input(type: string, fields: Data): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== false);
  return `<input type="${type}"${given.map(([name, value]) => ` ${name}="${text(value)}"`).join("")}>`;
}

function radioBoxes(name: string, choices: Data, { hash }: Call): Handlebars.SafeString {
  const boxes = Object.entries(choices).map(([value, label]) => {
    const box = input("radio", { name, value, checked: value === hash.checked });
    return `<label class="checkbox">${box} ${text(label)}</label>`;
  });
  return safe(boxes.join(""));
}

/** These draw a data model's field, and the stand-in has none to give them. */
const fieldHelper =
  (method: string) =>
  (field: Record<string, (config: Data) => { outerHTML: string }>, { hash }: Call) =>
    safe(field[method]?.(hash).outerHTML ?? "");

const FORM_HELPERS = {
  editor: (content: unknown, { hash }: Call) =>
    safe(
      `<div class="editor"><div class="editor-content" data-edit="${text(hash.target)}">${String(content ?? "")}</div></div>`,
    ),
  numberInput: (value: unknown, { hash }: Call) => safe(input("number", { ...hash, value })),
  rangePicker: ({ hash }: Call) => safe(input("range", hash)),
  radioBoxes,
  formInput: fieldHelper("toInput"),
  formGroup: fieldHelper("toFormGroup"),
  formField: fieldHelper("toFormGroup"),
};

const V13_HELPERS = {
  colorPicker: ({ hash }: Call) => safe(input("color", hash)),
  filePicker({ hash }: Call) {
    if (!hash.target) throw new Error("A file picker needs a target.");
    return safe(`<button type="button" class="file-picker" data-target="${text(hash.target)}"></button>`);
  },
  select(this: unknown, selected: unknown, block: Handlebars.HelperOptions) {
    const value = ` value="${text(selected)}"`;
    return block.fn(this).replace(value, () => `${value} selected`);
  },
};

export function foundryHelpers(i18n: I18n, generation: Generation): Handlebars.HelperDeclareSpec {
  return {
    ...FORM_HELPERS,
    ...(generation < 14 && V13_HELPERS),
    object: ({ hash }: Call) => hash,
    timeSince: (time: number) => `${Math.round((Date.now() - Number(time)) / 1000)}s ago`,
    localize: (key: unknown, { hash }: Call) =>
      Object.keys(hash).length ? i18n.format(String(key), hash) : i18n.localize(String(key)),
    selectOptions: (choices: Data, call: Call) => safe(selectOptions(choices, call, i18n)),
    numberFormat,
    // Foundry's does not escape what it joins.
    concat: (...values: unknown[]) => safe(values.slice(0, -1).join("")),
    checked: (value: unknown) => (value ? "checked" : ""),
    disabled: (value: unknown) => (value ? "disabled" : ""),
    ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
    eq: (a: unknown, b: unknown) => a === b,
    ne: (a: unknown, b: unknown) => a !== b,
    lt: (a: number, b: number) => a < b,
    gt: (a: number, b: number) => a > b,
    lte: (a: number, b: number) => a <= b,
    gte: (a: number, b: number) => a >= b,
    not: (value: unknown) => !value,
    and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
    or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
  };
}
