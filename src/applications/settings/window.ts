import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { fieldsFor } from "../../domain/settings/configure";
import { optionFields } from "../../domain/settings/options";
import { itemPacks } from "../../foundry/catalogue";
import { notify } from "../../foundry/chat";
import { t } from "../../foundry/words";
import { me } from "../../foundry/world";
import type { Field, SettingField } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { rulesets } from "../../rules/registry";
import { act } from "../kit/act";
import { knownActors } from "../kit/actors";
import { checkbox, named } from "../kit/form";
import { openWindow, type Content, type Window } from "../kit/panel";
import { tabs, type Page } from "../kit/tabs";
import { openCheck } from "./check";
import { saveFooter, sectionEditor, type SectionEditor } from "./section";
import { systemPage } from "./system";

export async function addStarters(ids: string[]): Promise<void> {
  const count = await act("addStarters", null, { rulesets: ids });
  if (typeof count === "number") notify("info", t("workshop.startersAdded", { count }));
}

function generalPage(editor: SectionEditor): Content {
  return (view, env) => {
    const actors = [
      { value: "", label: text("options.stash.party") },
      ...knownActors().map(({ value, label }) => named(value, label)),
    ];
    const fields = optionFields(env.system)
      .filter(({ name }) => name !== "packs" && name !== "welcomed")
      .map((field): Field => (field.name === "stash" ? { ...field, options: actors } : field));
    const chosen = (editor.draft(env).values.packs ?? []) as string[];
    const packs = itemPacks().map(({ collection, title }, place) => {
      const tick = (on: boolean): void =>
        editor.form.set("packs", [...chosen.filter((id) => id !== collection), ...(on ? [collection] : [])].join(", "));
      return checkbox(view, `pack${place}`, title, chosen.includes(collection), tick);
    });
    return {
      groups: [
        { heading: t("settings.general"), controls: editor.controls(view, env, fields) },
        { heading: t("options.packs.label"), hint: t("options.packs.hint"), controls: packs },
      ],
      tools: [
        view.button(text("settings.starters"), () => addStarters(rulesets().map(({ id }) => id)), { icon: "seedling" }),
        view.button(text("check.title"), openCheck, { icon: "stethoscope" }),
      ],
    };
  };
}

function rulesetPage(window: Window, ruleset: Ruleset, editors: SectionEditor[]): Page {
  const [rules, paths] = [sectionEditor(window, `rules:${ruleset.id}`), sectionEditor(window, `paths:${ruleset.id}`)];
  editors.push(rules, paths);
  const kindOf = ({ place, house }: SettingField): string => (place ? "place" : house ? "house" : "play");
  const content: Content = (view, env) => {
    const groups = ["play", "place", "house"].map((kind) => ({
      heading: t(`settings.groups.${kind}`),
      hint: kind === "house" && t("settings.houseHint"),
      controls: rules.controls(
        view,
        env,
        fieldsFor(env, rules.section).filter((field) => kindOf(field) === kind),
      ),
    }));
    const mapped = {
      heading: t("settings.groups.paths"),
      hint: t("settings.pathsHint"),
      controls: paths.controls(view, env),
    };
    return { groups: [...groups, mapped].filter(({ controls }) => controls.length) };
  };
  return { id: `rules-${ruleset.id}`, label: ruleset.name, content };
}

export function openSettings(first: "general" | "system" = "general"): Promise<void> {
  return openWindow(
    { key: "settings", title: text("settings.title"), icon: "gear", template: "settings", width: 680, height: 640 },
    (window) => {
      const [general, system] = [sectionEditor(window, "world"), sectionEditor(window, "system")];
      const editors = [general, system];
      const pages = tabs(
        window,
        [
          { id: "general", label: text("settings.general"), content: generalPage(general) },
          { id: "system", label: text("settings.system"), content: systemPage(window, system) },
          ...rulesets().map((ruleset) => rulesetPage(window, ruleset, editors)),
        ],
        first,
      );
      return async (view, env) => {
        if (!me().isGM) refuse("workshop.gmOnly");
        return { ...(await pages(view, env)), ...saveFooter(view, env, editors) };
      };
    },
  );
}
