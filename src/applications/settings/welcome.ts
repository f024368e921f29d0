import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import type { ImportOffer } from "../../queries/blueprints/exchange";
import {
  CONTENT,
  isWelcomed,
  starterRulesets,
  STARTERS,
  welcomeView,
  withProposals,
  type WelcomeView,
} from "../../queries/settings/welcome";
import { openExchange } from "../blueprints/exchange";
import { addStarterContent, foreignOffers } from "../blueprints/offers";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { addStarters, saveSettings, settingsForm } from "./host";
import { openSettings } from "./window";

/** Shown to a GM once. Closing it does what Begin does. If that cannot be done, it comes back at the next login. */
export class WelcomeWindow extends MakeAndMendWindow<WelcomeView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-welcome"],
    window: { title: "MAKE_AND_MEND.welcome.title", icon: "fa-solid fa-hammer" },
    position: { width: 580 },
    actions: {
      adjust: (): Promise<void> => openSettings("system"),
      openOffer: (_event: Event, target: HTMLElement): Promise<void> => openExchange(argsOf<{ id: string }>(target).id),
    },
    form: { handler: WelcomeWindow.#begin },
  };

  static override PARTS = { main: { template: templatePath("settings/welcome") } };

  readonly #wasAnswered = isWelcomed(liveEnv());
  #offers?: Promise<ImportOffer[]>;
  #isSaving = false;

  protected async _query(env: ViewEnv, user: UserData): Promise<WelcomeView> {
    // Another GM has answered it.
    if (isWelcomed(env) && !this.#wasAnswered && !this.#isSaving) void this.close();
    this.#offers ??= foreignOffers();
    return welcomeView(settingsForm(env, this.typed), user, await this.#offers);
  }

  protected override async _onDismiss(): Promise<void> {
    if (!isWelcomed(liveEnv())) await this.#save();
  }

  async #save(): Promise<boolean> {
    if (this.#isSaving) return false;
    this.#isSaving = true;
    try {
      const form = await withProposals(settingsForm(liveEnv(), this.typed));
      if (!(await saveSettings(form, { welcomed: true }))) return false;
      if (form.typed[STARTERS.name] !== "no") await addStarters(starterRulesets(liveEnv()));
      if (form.typed[CONTENT.name] === "yes") await addStarterContent();
      return true;
    } finally {
      this.#isSaving = false;
    }
  }

  static async #begin(this: WelcomeWindow): Promise<void> {
    if (await this.#save()) await this.close({ submitted: true });
  }
}

export async function openWelcome(): Promise<void> {
  await showWindow("welcome", () => new WelcomeWindow());
}
