import Handlebars from "handlebars";
import { isData, type Data } from "../common/data";
import { escapeHTML } from "../common/html";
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

function foundryHelpers(i18n: I18n): Handlebars.HelperDeclareSpec {
  const safe = (html: string) => new Handlebars.SafeString(html);
  return {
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

/** `foundry.applications.handlebars`. Every loaded template is also a partial, under its path or its given name. */
export function createTemplates(read: (path: string) => Promise<string>, i18n: I18n) {
  const handlebars = Handlebars.create();
  handlebars.registerHelper(foundryHelpers(i18n));
  const compiled = new Map<string, Promise<Handlebars.TemplateDelegate>>();

  async function getTemplate(path: string, name = path): Promise<Handlebars.TemplateDelegate> {
    const loading = compiled.get(path) ?? read(path).then((text) => handlebars.compile(text, { preventIndent: true }));
    compiled.set(path, loading);
    const template = await loading;
    handlebars.registerPartial(name, template);
    return template;
  }

  function loadTemplates(paths: string[] | Record<string, string>): Promise<unknown> {
    const named = Array.isArray(paths) ? paths.map((path) => [path, path] as const) : Object.entries(paths);
    return Promise.all(named.map(([name, path]) => getTemplate(path, name)));
  }

  async function renderTemplate(path: string, context: object): Promise<string> {
    const template = await getTemplate(path);
    return template(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
  }

  return { getTemplate, loadTemplates, renderTemplate };
}

export type Templates = ReturnType<typeof createTemplates>;
