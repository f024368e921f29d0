import { MODULE_ID } from "../../core/flags";
import { isRecord } from "../../core/json";
import type { Value } from "../../core/text";
import { say } from "../../foundry/words";

const SHARED = [
  "bar button buttons chart chips empty field fields figures footer head input lines",
  "menu needs notices picture problems progress rows stepper tabs terms tiles",
].flatMap((names) => names.split(" "));

/** The kinds of `Value`: the property that marks each, and then all others that it may have. */
const WORD_SHAPES = [
  ["key", "values", "secret", "bookkeeping", "code", "field"],
  ["minutes", "day"],
  ["money"],
  ["percent"],
  ["signed"],
  ["list"],
  ["sentences"],
];

const loaded = new Map<string, Promise<unknown>>();

export function templatePath(name: string): string {
  return `modules/${MODULE_ID}/templates/${name}.hbs`;
}

function loadPartial(name: string, file: string): Promise<unknown> {
  const loading =
    loaded.get(name) ?? foundry.applications.handlebars.loadTemplates({ [`mm/${name}`]: templatePath(file) });
  loaded.set(name, loading);
  return loading;
}

/** `parts/button.hbs` is the partial `mm/button`, and an area's `workshop/row.hbs` is `mm/workshop/row`. */
export function loadPartials(own: readonly string[] = []): Promise<unknown> {
  return Promise.all([
    ...SHARED.map((name) => loadPartial(name, `parts/${name}`)),
    ...own.map((name) => loadPartial(name, name)),
  ]);
}

function isWords(value: object): boolean {
  const keys = Object.keys(value);
  return WORD_SHAPES.some((shape) => keys.includes(shape[0] ?? "") && keys.every((key) => shape.includes(key)));
}

function saidValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(saidValue);
  if (!isRecord(value)) return value;
  return isWords(value) ? say(value as Value) : inWords(value);
}

/** A query's result with each `Value` in it put into the user's words. No secret of another's reaches a template. */
export function inWords(context: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(context).map(([name, value]) => [name, saidValue(value)]));
}

export async function renderView(template: string, context: object, partials?: readonly string[]): Promise<string> {
  await loadPartials(partials);
  return foundry.applications.handlebars.renderTemplate(templatePath(template), inWords(context));
}
