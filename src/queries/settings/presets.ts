// A preset is a whole set of values for the Game system tab. Using one only fills in the form, so the GM sees its preview first.

import * as v from "valibot";
import { same, type Values } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
import { AnyValues } from "../../core/schemas";
import { text, type Text } from "../../core/text";
import { fieldsFor } from "../../domain/settings/configure";
import type { Env } from "../../model/ports/env";
import { readFields } from "../../rules/contract/values";
import { button, type Button } from "../kit/buttons";
import { asTyped, type Typed } from "../kit/form";
import type { Notice } from "../kit/widgets";
import { prefixOf, sectionDraft, type SettingsForm } from "./sections";

const MOST_PRESET_BYTES = 100_000;

const PresetFile = v.object({ system: v.optional(v.string()), settings: AnyValues });

/** Fields that the preset leaves out are reset. */
function presetAsTyped(env: Env, preset: Values): Typed {
  const fields = fieldsFor(env, "system");
  const values = Object.fromEntries(fields.map(({ name, initial }) => [name, preset[name] ?? initial]));
  return asTyped(env, fields, values, prefixOf("system"));
}

export function fillButton(label: Text, typed: Typed): Button {
  return button(label, "fill", { typed });
}

/** For a world whose prices or purses are not read as its system's preset reads them. */
export async function presetNotices(form: SettingsForm): Promise<Notice[]> {
  const preset = await form.env.system.configPreset?.();
  const { values } = await sectionDraft(form, "system");
  if (!preset || Object.entries(preset).every(([name, value]) => same(values[name], value))) return [];
  const use = fillButton(text("settings.preset.use"), presetAsTyped(form.env, preset));
  return [{ id: "preset", line: text("settings.preset.offer", { system: form.host.systemTitle }), buttons: [use] }];
}

/** What is on the form, as a file. */
export async function presetText(form: SettingsForm): Promise<string> {
  const { values } = await sectionDraft(form, "system");
  const set = fieldsFor(form.env, "system").filter(({ name, initial }) => !same(values[name] ?? initial, initial));
  const settings = Object.fromEntries(set.map(({ name }) => [name, values[name]]));
  return JSON.stringify({ system: form.env.system.id, settings }, null, 2);
}

export async function readPreset(env: Env, file: { size: number; text(): Promise<string> }): Promise<Typed> {
  if (file.size > MOST_PRESET_BYTES) refuse("exchange.tooLarge", { megabytes: MOST_PRESET_BYTES / 1e6 });
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), PresetFile), await file.text());
  if (!read.success) refuse("settings.preset.bad");
  const { system = env.system.id, settings } = read.output;
  if (system !== env.system.id) refuse("settings.preset.otherSystem", { system, own: env.system.id });
  const fields = fieldsFor(env, "system");
  const unknown = Object.keys(settings).find((key) => !fields.some(({ name }) => name === key));
  if (unknown !== undefined) refuse("settings.preset.unknown", { name: unknown });
  const [problem] = readFields(fields, settings).problems;
  if (problem) throw new Refused([problem]);
  return presetAsTyped(env, settings);
}
