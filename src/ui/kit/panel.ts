import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { MODULE_ID } from "../../ledger/paths";
import { Refused, type Value } from "../../rules/text";
import type { Env } from "../../workshop/env";
import { watchWorld } from "./changes";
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

const open = new Map<string, Panel>();

class Panel extends foundry.applications.api.ApplicationV2 {
  readonly #surface = new Surface();
  readonly #options: WindowOptions;
  readonly #content: Content;
  #stop?: () => void;
  #queued = false;

  constructor(options: WindowOptions, build: (window: Window) => Content) {
    const { title, icon, width, height = "auto" } = options;
    super({
      classes: [MODULE_ID],
      window: { title: say(title), icon: `fa-solid fa-${icon}`, resizable: true },
      position: { width, height },
    });
    this.#options = options;
    this.#content = build({ refresh: () => this.#refresh(), close: () => void this.close() });
  }

  #refresh(): void {
    if (this.#queued || !this.#stop) return;
    this.#queued = true;
    void this.render();
  }

  protected override async _renderHTML(): Promise<Drawing> {
    this.#queued = false;
    this.#stop ??= watchWorld(() => this.#refresh());
    try {
      return await this.#surface.draw(this.#options.template, (view) => this.#content(view, liveEnv()));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return this.#surface.draw("refused", () => ({ problems: error.reasons.map(say) }));
    }
  }

  protected override _replaceHTML(drawing: Drawing, content: HTMLElement): void {
    this.#surface.show(content, drawing);
  }

  protected override _onFirstRender(): void {
    this.element.querySelector<HTMLElement>(".window-content [tabindex='-1']")?.focus({ preventScroll: true });
  }

  protected override _onClose(): void {
    this.#stop?.();
    if (open.get(this.#options.key) === this) open.delete(this.#options.key);
    this.#options.onClose?.();
  }
}

/** `build` runs once, and holds the window's own state. */
export async function openWindow(options: WindowOptions, build: (window: Window) => Content): Promise<void> {
  const panel = open.get(options.key) ?? new Panel(options, build);
  open.set(options.key, panel);
  await panel.render(true);
  panel.bringToFront();
}
