import { cached } from "../../core/cache";
import type { Values } from "../../core/json";
import type { Value } from "../../core/text";
import { fieldsFor, pathFields, problemsWith, storedSection } from "../../domain/settings/configure";
import { pathWarning } from "../../domain/settings/path-warning";
import { canRoll, formulasToTry } from "../../domain/settings/problems";
import type { SystemAdapter } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { Dice } from "../../model/ports/order";
import type { Currency } from "../../model/ports/system-setup";
import type { Field, FieldProblem } from "../../rules/contract/field";
import { controlsFor, readEdits, type Control, type Option, type Typed } from "../kit/form";

/** What the settings need to know that only Foundry can say. */
export interface SettingsHost {
  systemTitle: string;
  packs: Option[];
  knownActors: Option[];
  /** Every actor in the world, those that are played first. */
  actors: { uuid: string; name: string; source: object; prepared: unknown }[];
  adapterWith(config: Values): SystemAdapter;
  sayMoney(amount: number, currency: Currency): string;
  canRoll(formula: string): Promise<boolean>;
}

/** A form over the settings. Its controls are named `<section>/<field>`. */
export interface SettingsForm {
  env: Env;
  host: SettingsHost;
  typed: Typed;
}

/** One section as it would be saved. */
export interface SectionDraft {
  section: string;
  changes: Values;
  values: Values;
  problems: FieldProblem[];
}

export interface Group {
  id: string;
  heading: Value;
  hint?: Value;
  controls: Control[];
  /** It is closed, unless something in it is wrong. */
  folded?: boolean;
  open?: boolean;
}

export const prefixOf = (section: string): string => `${section}/`;

function sectionsTypedIn(typed: Typed): string[] {
  return [...new Set(Object.keys(typed).flatMap((name) => (name.includes("/") ? name.split("/", 1) : [])))];
}

export async function sectionDraft({ env, host, typed }: SettingsForm, section: string): Promise<SectionDraft> {
  const fields = fieldsFor(env, section);
  const edits = readEdits(env, fields, { typed, prefix: prefixOf(section) });
  const values = { ...storedSection(env, section), ...edits.values };
  const problems = [...edits.problems, ...problemsWith(env, section, values)];
  for (const { formula, problem } of formulasToTry(fields, values)) {
    if (!(await host.canRoll(formula))) problems.push(problem);
  }
  return { section, changes: edits.values, values, problems };
}

export function typedDrafts(form: SettingsForm): Promise<SectionDraft[]> {
  return Promise.all(sectionsTypedIn(form.typed).map((section) => sectionDraft(form, section)));
}

function pathWarnings({ env, host }: SettingsForm, { section, values }: SectionDraft): FieldProblem[] {
  return pathFields(env, section).flatMap(({ name, writtenPath }) => {
    const path = values[name];
    if (typeof path !== "string" || !path) return [];
    const stored = host.actors.map(({ source }) => source);
    const prepared = host.actors.map(({ prepared: system }) => ({ system }));
    const documents = writtenPath ? stored : [...prepared, ...stored];
    return pathWarning({ field: name, path, on: "actor", written: writtenPath }, documents);
  });
}

/** A list cannot show a stored value that it lacks, and the GM could then not pick another in its place. */
function withStoredOption({ options, value }: Control): Option[] | undefined {
  const isListed = !value || options?.some((option) => option.value === value);
  return options && !isListed ? [...options, { value, label: value }] : options;
}

/** Each has beside it what is wrong with it, or else what may be. */
export function controlsOf(
  form: SettingsForm,
  draft: SectionDraft,
  fields: Field[],
  more: FieldProblem[] = [],
): Control[] {
  const warnings = [...pathWarnings(form, draft), ...more];
  const state = { typed: form.typed, current: draft.values, prefix: prefixOf(draft.section) };
  return fields.flatMap((field) => {
    const about = (all: FieldProblem[]): FieldProblem[] => all.filter((problem) => problem.field === field.name);
    return controlsFor(form.env, [field], state).map((control) => {
      if (!about(draft.problems).length) return { ...control, warning: { sentences: about(warnings) } };
      return { ...control, problem: { sentences: about(draft.problems) }, options: withStoredOption(control) };
    });
  });
}

export function folded(group: Group): Group {
  return { ...group, folded: true, open: group.controls.some(({ problem }) => problem) };
}

/** Tries each formula once, since a form is read again at every key press. */
export function formulaTester(dice: Pick<Dice, "roll">): SettingsHost["canRoll"] {
  return cached(Infinity, (formula: string) => canRoll(dice, formula));
}
