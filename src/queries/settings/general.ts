import type { Values } from "../../core/json";
import { text } from "../../core/text";
import { blueprintAt, blueprintKeys } from "../../domain/items/blueprint-for";
import { storedSection } from "../../domain/settings/configure";
import { offeredRulesets } from "../../domain/settings/offered";
import { optionFields, optionsOf, type Options } from "../../domain/settings/options";
import { WEAR_OPTIONS, wearChosenBy } from "../../domain/settings/wear";
import type { Env } from "../../model/ports/env";
import { allProjects } from "../../model/records/project-list";
import type { Ruleset } from "../../rules/contract/ruleset";
import { checkbox, type Control } from "../kit/form";
import { controlsOf, type Group, type SectionDraft, type SettingsForm } from "./sections";

const OF_WEAR = ["wear", ...WEAR_OPTIONS];
const NOT_PLAIN = ["packs", "welcomed"];

/** The name of the checkbox that puts a compendium in the catalogue. */
export const PACK_CONTROL = "pack:";

/** Those of the world's options, of its blueprints and open projects, and any whose settings the GM has changed. */
export function rulesetsInUse(env: Env, options: Values): Ruleset[] {
  const chosen = { ...optionsOf(env), ...options } as Options;
  const named = new Set([
    chosen.ruleset,
    wearChosenBy(chosen)?.id,
    ...blueprintKeys(env).map((key) => blueprintAt(env, key)?.ruleset),
    ...allProjects(env).map(({ project }) => project.job.ruleset),
  ]);
  const isEdited = (id: string): boolean => Object.keys(storedSection(env, `rules:${id}`)).length > 0;
  return offeredRulesets(env.system).filter(({ id }) => named.has(id) || isEdited(id));
}

export function chosenPacks({ values }: SectionDraft): string[] {
  return Array.isArray(values.packs) ? values.packs.map(String) : [];
}

export function generalGroups(form: SettingsForm, draft: SectionDraft): Group[] {
  const { env, host } = form;
  const actors = host.knownActors.map(({ value, label }) => ({ value, label: text("plain", { text: label }) }));
  const stashes = [{ value: "", label: text("options.stash.party") }, ...actors];
  const unused = wearChosenBy({ ...optionsOf(env), ...draft.changes } as Options) ? [] : WEAR_OPTIONS;
  const fields = optionFields(env.system)
    .filter(({ name }) => ![...NOT_PLAIN, ...unused].includes(name))
    .map((field) => (field.name === "stash" ? { ...field, options: stashes } : field));
  const controls = (ofWear: boolean): Control[] =>
    controlsOf(
      form,
      draft,
      fields.filter(({ name }) => OF_WEAR.includes(name) === ofWear),
    );
  const packs = host.packs.map(({ value, label }) =>
    checkbox(PACK_CONTROL + value, label, chosenPacks(draft).includes(value)),
  );
  return [
    { id: "crafting", heading: text("settings.groups.crafting"), controls: controls(false) },
    { id: "wear", heading: text("settings.groups.wear"), controls: controls(true) },
    { id: "packs", heading: text("options.packs.label"), hint: text("options.packs.hint"), controls: packs },
  ];
}
