import { MODULE_ID } from "../../core/flags";
import { Refused } from "../../core/refusal";
import type { Value } from "../../core/text";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import { watchWorld } from "./changes";
import { forgetWindow, showWindow } from "./opening";
import { loadPartials } from "./templates";
import { Surface, type Drawing, type View } from "./view";

export interface Window {
  refresh(): void;
  close(): void;
}

/** Works out a template's context. A refusal is shown in the window's place. */
export type Content = (view: View, env: Env) => object | Promise<object>;

export interface WindowOptions {
  /** Opening the same key again brings that window forward. */
  key: string;
  title: Value;
  icon: string;
  template: string;
  width: number;
  height?: number;
  onClose?(): void;
}

type Build = (window: Window) => Content;

export class Panel extends foundry.applications.api.ApplicationV2 {
  onTrial = false;
  refusal?: string[];
  readonly #surface = new Surface();
  readonly #options: WindowOptions;
  readonly #content: Content;
  #stop?: () => void;
  #queued = false;

  constructor(options: WindowOptions, build: Build) {
    const { title, icon, width, height = "auto" } = options;
    super({
      classes: [MODULE_ID, "mm-old"],
      window: { title: say(title), icon: `fa-solid fa-${icon}`, resizable: true },
      position: { width, height },
    });
    this.#options = options;
    this.#content = build({ refresh: () => this.#refresh(), close: () => void this.close() });
  }

  #refresh(): void {
    if (this.#queued || !this.#stop || this.onTrial) return;
    this.#queued = true;
    void this.render();
  }

  protected override async _renderHTML(): Promise<Drawing> {
    this.#queued = false;
    this.refusal = undefined;
    this.#stop ??= watchWorld(() => this.#refresh());
    try {
      return await this.#surface.draw(this.#options.template, (view) => this.#content(view, liveEnv()));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const refusal = error.reasons.map(say);
      this.refusal = refusal;
      await loadPartials();
      return this.#surface.draw("refused", () => ({ refusal }));
    }
  }

  protected override _replaceHTML(drawing: Drawing, content: HTMLElement): void {
    this.#surface.show(content, drawing);
  }

  protected override async _onFirstRender(): Promise<void> {
    if (this.onTrial) return void this.element.style.setProperty("visibility", "hidden");
    this.element.querySelector<HTMLElement>(".window-content [tabindex='-1']")?.focus({ preventScroll: true });
  }

  protected override _onClose(): void {
    this.#stop?.();
    forgetWindow(this);
    if (!this.onTrial) this.#options.onClose?.();
  }
}

/** `build` runs once, and holds the window's own state. */
export async function openWindow(options: WindowOptions, build: Build): Promise<void> {
  await showWindow(options.key, () => new Panel(options, build));
}
