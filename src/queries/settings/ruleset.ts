import { text, type Value } from "../../core/text";
import { fieldsFor } from "../../domain/settings/configure";
import { BONUSES, gradeField } from "../../domain/settings/wear";
import type { SettingField } from "../../rules/contract/field";
import { findWear } from "../../rules/registry";
import type { Control } from "../kit/form";
import { controlsOf, folded, sectionDraft, type Group, type SettingsForm } from "./sections";

export interface QualityTable {
  hint?: Value;
  columns: Value[];
  rows: { id: string; label: Value; controls: Control[] }[];
}

function kindOf({ place, house }: SettingField): "play" | "place" | "house" {
  if (place) return "place";
  return house ? "house" : "play";
}

export async function rulesetGroups(form: SettingsForm, id: string): Promise<Group[]> {
  const [rules, paths] = await Promise.all([sectionDraft(form, `rules:${id}`), sectionDraft(form, `paths:${id}`)]);
  const fields = fieldsFor(form.env, rules.section);
  const group = (kind: ReturnType<typeof kindOf>): Group => ({
    id: kind,
    heading: text(`settings.groups.${kind}`),
    controls: controlsOf(
      form,
      rules,
      fields.filter((field) => kindOf(field) === kind),
    ),
  });
  const mapped = {
    id: "paths",
    heading: text("settings.groups.paths"),
    hint: text("settings.pathsHint"),
    controls: controlsOf(form, paths, fieldsFor(form.env, paths.section)),
  };
  const house = { ...group("house"), hint: text("settings.houseHint") };
  return [group("play"), group("place"), folded(house), folded(mapped)].filter(({ controls }) => controls.length);
}

export async function qualityTableOf(form: SettingsForm, id: string, isOn: boolean): Promise<QualityTable | undefined> {
  const grades = findWear(id)?.grades;
  if (!grades?.length) return undefined;
  const draft = await sectionDraft(form, `quality:${id}`);
  return {
    hint: isOn ? undefined : text("settings.qualityOff"),
    columns: BONUSES.map((bonus) => text(`quality.${bonus}`)),
    rows: grades.map((grade) => {
      const fields = BONUSES.map((bonus) => gradeField(grade, bonus));
      // The table has no room for remarks, so its problems are listed in the footer alone.
      const controls = controlsOf(form, { ...draft, problems: [] }, fields);
      return { id: grade.id, label: grade.label, controls };
    }),
  };
}
