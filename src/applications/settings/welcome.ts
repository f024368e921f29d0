import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import {
  isWelcomed,
  proposedRuleset,
  starterRulesets,
  STARTERS,
  welcomeView,
  withProposals,
  type WelcomeView,
} from "../../queries/settings/welcome";
import { act } from "../kit/act";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { addStarters, saveSettings, settingsForm } from "./host";
import { openSettings } from "./window";

/** Shown to a GM once. Closing it keeps the ruleset that it proposed, and all other defaults. */
export class WelcomeWindow extends MakeAndMendWindow<WelcomeView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-welcome"],
    window: { title: "MAKE_AND_MEND.welcome.title", icon: "fa-solid fa-hammer" },
    position: { width: 580 },
    actions: { adjust: (): Promise<void> => openSettings("system") },
    form: { handler: WelcomeWindow.#begin },
  };

  static override PARTS = { main: { template: templatePath("settings/welcome") } };

  protected _query(env: ViewEnv, user: UserData): Promise<WelcomeView> {
    return welcomeView(settingsForm(env, this.typed), user);
  }

  protected override async _onDismiss(): Promise<void> {
    const env = liveEnv();
    if (!isWelcomed(env)) await act("configure", null, { world: { welcomed: true, ruleset: proposedRuleset(env) } });
  }

  static async #begin(this: WelcomeWindow): Promise<void> {
    const form = await withProposals(settingsForm(liveEnv(), this.typed));
    if (!(await saveSettings(form, { welcomed: true }))) return;
    if (this.typed[STARTERS.name] !== "no") await addStarters(starterRulesets(liveEnv()));
    await this.close({ submitted: true });
  }
}

export async function openWelcome(): Promise<void> {
  await showWindow("welcome", () => new WelcomeWindow());
}
