import { refuse } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import { fieldsFor } from "../../domain/settings/configure";
import { offeredRulesets } from "../../domain/settings/offered";
import { optionsOf, type Options } from "../../domain/settings/options";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { button, present, submitButton, type Button } from "../kit/buttons";
import { asTyped, type Control } from "../kit/form";
import type { Notice } from "../kit/widgets";
import { generalGroups } from "./general";
import { fillButton, presetNotices } from "./presets";
import { qualityTableOf, rulesetGroups, type QualityTable } from "./ruleset";
import {
  folded,
  prefixOf,
  sectionDraft,
  typedDrafts,
  type Group,
  type SectionDraft,
  type SettingsForm,
} from "./sections";
import {
  proposalFor,
  questionControls,
  systemControls,
  systemPreview,
  usualSamples,
  type Samples,
  type SystemPreview,
} from "./system";

export interface SettingsView {
  page: string;
  groups: Group[];
  preview?: SystemPreview;
  quality?: QualityTable;
  hasPresets?: boolean;
  /** Above the page. */
  hints: Notice[];
  /** Each shows the tab of a ruleset that is not in use. */
  otherRulesets: Button[];
  tools: Button[];
  problems: Value[];
  buttons: Button[];
}

/** What the GM is looking at: "general", "system" or a ruleset's id. */
export interface SettingsPage {
  tab: string;
  samples: Partial<Samples>;
  /** The ids of the rulesets that have a tab. */
  shown: string[];
}

type Page = Partial<SettingsView>;

async function proposalNotice(form: SettingsForm, ruleset: string): Promise<Notice[]> {
  const proposal = await proposalFor(form.env, ruleset);
  const fields = fieldsFor(form.env, "system").filter(
    ({ name }) => name in proposal && !(prefixOf("system") + name in form.typed),
  );
  if (!fields.length) return [];
  const list = fields.map(({ name, label }) =>
    text("settings.proposed", { field: label, value: String(proposal[name]) }),
  );
  const typed = asTyped(form.env, fields, proposal, prefixOf("system"));
  const use = fillButton(text("settings.useProposal"), typed);
  return [{ id: "proposal", line: text("settings.proposal", { list: { list } }), buttons: [use] }];
}

async function generalPage(form: SettingsForm, world: SectionDraft, { shown }: SettingsPage): Promise<Page> {
  const others = offeredRulesets(form.env.system).filter(({ id }) => !shown.includes(id));
  const { ruleset } = world.changes;
  return {
    hints: [
      ...(await presetNotices(form)),
      ...(typeof ruleset === "string" ? await proposalNotice(form, ruleset) : []),
    ],
    groups: generalGroups(form, world).filter(({ controls }) => controls.length),
    otherRulesets: others.map(({ id, name }) => button(name, "showRuleset", { id }, { look: "chip" })),
    tools: [
      button(text("settings.starters"), "addStarters", { rulesets: shown }, { icon: "seedling" }),
      button(text("check.title"), "checkWorld", {}, { icon: "stethoscope" }),
    ],
  };
}

async function systemPage(form: SettingsForm, ruleset: string, page: SettingsPage): Promise<Page> {
  const draft = await sectionDraft(form, "system");
  const samples = { ...usualSamples(form), ...page.samples };
  const controls = await systemControls(form, draft, samples, form.env.system.configFields?.() ?? []);
  const questions = (await form.env.system.configPreset?.()) ? [] : await questionControls(form, draft, samples);
  const isScale = ({ name }: Control): boolean => questions.length > 0 && name === `${prefixOf("system")}skillScale`;
  const first = {
    id: "questions",
    heading: text("settings.groups.questions"),
    controls: [...questions, ...controls.filter(isScale)],
  };
  const all = {
    id: "system",
    heading: form.host.systemTitle,
    controls: controls.filter((control) => !isScale(control)),
  };
  const groups = questions.length ? [first, folded({ ...all, heading: text("settings.groups.allFields") })] : [all];
  const hasPresets = form.env.system.configPreset !== undefined;
  return {
    hints: [...(await presetNotices(form)), ...(await proposalNotice(form, ruleset))],
    preview: await systemPreview(form, draft, samples),
    groups: controls.length ? groups : [],
    hasPresets,
    tools: present(hasPresets && button(text("settings.preset.export"), "exportPreset", {}, { icon: "file-export" })),
  };
}

async function pageOf(form: SettingsForm, page: SettingsPage): Promise<Page> {
  const world = await sectionDraft(form, "world");
  const options = { ...optionsOf(form.env), ...world.changes } as Options;
  if (page.tab === "general") return generalPage(form, world, page);
  if (page.tab === "system") return systemPage(form, options.ruleset, page);
  return {
    groups: await rulesetGroups(form, page.tab),
    quality: await qualityTableOf(form, page.tab, options.quality),
  };
}

export async function settingsView(form: SettingsForm, user: UserData, page: SettingsPage): Promise<SettingsView> {
  if (!user.isGM) refuse("workshop.gmOnly");
  const drafts = await typedDrafts(form);
  const problems = drafts.flatMap((draft) => draft.problems);
  const disabled = !drafts.length || problems.length > 0;
  return {
    page: page.tab,
    groups: [],
    hints: [],
    otherRulesets: [],
    tools: [],
    ...(await pageOf(form, page)),
    problems: problems.map(({ key, values }) => text(key, values)),
    buttons: [submitButton(text("form.save"), { icon: "floppy-disk", disabled })],
  };
}

export function rulesetTabs(env: Env): string[] {
  return offeredRulesets(env.system).map(({ id }) => id);
}
