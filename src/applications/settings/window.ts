import { Refused } from "../../core/refusal";
import { notify } from "../../foundry/chat";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import type { Typed } from "../../queries/kit/form";
import { chosenPacks, PACK_CONTROL, rulesetsInUse } from "../../queries/settings/general";
import { presetText, readPreset } from "../../queries/settings/presets";
import { prefixOf, sectionDraft } from "../../queries/settings/sections";
import { QUESTION_CONTROL, type Samples } from "../../queries/settings/system";
import { rulesetTabs, settingsView, type SettingsView } from "../../queries/settings/window";
import { placeRuleset, rulesets } from "../../rules/registry";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import type { Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { openCheck } from "./check";
import { addStarters, saveSettings, settingsForm } from "./host";

const FIXED_TABS = [
  { id: "general", label: "MAKE_AND_MEND.settings.general" },
  { id: "system", label: "MAKE_AND_MEND.settings.system" },
];

const GATHERING = placeRuleset("gathering");
const RULESET_TABS = [...rulesets(), GATHERING].map(({ id, name }) => ({ id, label: `MAKE_AND_MEND.${name.key}` }));

export class SettingsWindow extends MakeAndMendWindow<SettingsView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-settings"],
    window: { title: "MAKE_AND_MEND.settings.title", icon: "fa-solid fa-gear" },
    position: { width: 660, height: 640 },
    actions: {
      showRuleset: SettingsWindow.#showRuleset,
      fill: SettingsWindow.#fill,
      addStarters: (_event: Event, target: HTMLElement): Promise<unknown> =>
        addStarters(argsOf<{ rulesets: string[] }>(target).rulesets),
      exportPreset: SettingsWindow.#exportPreset,
      checkWorld: openCheck,
    },
    form: { handler: SettingsWindow.#save },
  };

  static override PARTS = { main: { template: templatePath("settings/window") } };
  static override PARTIALS = ["settings/group", "settings/quality"];
  static override TABS = { main: { initial: "general", tabs: [...FIXED_TABS, ...RULESET_TABS] } };

  readonly #samples: Partial<Samples> = {};
  /** A tab that has been shown stays, so that nothing typed on it is lost from sight. */
  readonly #shown = new Set<string>();

  constructor(tab: string) {
    super();
    this.tabGroups.main = tab;
  }

  protected async _query(env: ViewEnv, user: UserData): Promise<SettingsView> {
    const form = settingsForm(env, this.typed);
    const { changes } = await sectionDraft(form, "world");
    for (const { id } of rulesetsInUse(env, changes)) this.#shown.add(id);
    const page = { tab: this.tabGroups.main ?? "general", samples: this.#samples, shown: [...this.#shown] };
    return settingsView(form, user, page);
  }

  protected override _showsTab(id: string): boolean {
    return this.#shown.has(id) || id === GATHERING.id || FIXED_TABS.some((tab) => tab.id === id);
  }

  protected override _hasUnsavedEdits(): boolean {
    return Object.keys(this.typed).length > 0;
  }

  protected override async _onInput(name: string, value: string, control: HTMLInputElement): Promise<void> {
    if (name === "preset") await this.#importPreset(control);
    else if (name.startsWith(QUESTION_CONTROL)) Object.assign(this.typed, JSON.parse(value || "{}"));
    else if (name === "sampleItem") this.#samples.item = value;
    else if (name === "sampleActor") this.#samples.actor = value;
    else if (name.startsWith(PACK_CONTROL)) await this.#tickPack(name.slice(PACK_CONTROL.length), value === "yes");
    else this.typed[name] = value;
  }

  protected override _onDropDocument({ type, uuid }: Drop): void {
    if (type === "Item") this.#samples.item = uuid;
    if (type === "Actor") this.#samples.actor = uuid;
  }

  override otherStates(): (() => unknown)[] {
    return rulesetTabs(liveEnv()).map((id) => () => {
      this.tabGroups.main = id;
    });
  }

  async #tickPack(pack: string, isTicked: boolean): Promise<void> {
    const others = chosenPacks(await sectionDraft(settingsForm(liveEnv(), this.typed), "world")).filter(
      (id) => id !== pack,
    );
    this.typed[`${prefixOf("world")}packs`] = (isTicked ? [...others, pack] : others).join(", ");
  }

  async #importPreset(control: HTMLInputElement): Promise<void> {
    const [file] = control.files ?? [];
    try {
      if (file) Object.assign(this.typed, await readPreset(liveEnv(), file));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      notify("error", say({ sentences: error.reasons }));
    }
    // So that choosing the same file again, once corrected, reads it again.
    control.value = "";
  }

  static async #exportPreset(this: SettingsWindow): Promise<void> {
    const preset = await presetText(settingsForm(liveEnv(), this.typed));
    foundry.utils.saveDataToFile(preset, "application/json", `make-and-mend-${game.system.id}.json`);
  }

  static #showRuleset(this: SettingsWindow, _event: Event, target: HTMLElement): void {
    const { id } = argsOf<{ id: string }>(target);
    this.#shown.add(id);
    this.tabGroups.main = id;
    this.refresh();
  }

  static #fill(this: SettingsWindow, _event: Event, target: HTMLElement): void {
    Object.assign(this.typed, argsOf<{ typed: Typed }>(target).typed);
    this.tabGroups.main = "system";
    this.refresh();
  }

  static async #save(this: SettingsWindow): Promise<void> {
    const sent = { ...this.typed };
    if (!(await saveSettings(settingsForm(liveEnv(), sent)))) return;
    // What was typed while the answer was on its way is still unsaved.
    this.typed = Object.fromEntries(Object.entries(this.typed).filter(([name, value]) => sent[name] !== value));
    this.refresh();
  }
}

export async function openSettings(first: "general" | "system" = "general"): Promise<void> {
  await showWindow("settings", () => new SettingsWindow(first));
}
