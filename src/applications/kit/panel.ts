import { MODULE_ID } from "../../core/flags";
import { Refused } from "../../core/refusal";
import type { Value } from "../../core/text";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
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

type Build = (window: Window) => Content;

const open = new Map<string, Panel>();

export class Panel extends foundry.applications.api.ApplicationV2 {
  readonly #surface = new Surface();
  readonly #options: WindowOptions;
  readonly #content: Content;
  #stop?: () => void;
  #queued = false;

  constructor(options: WindowOptions, build: Build) {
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
      const problems = this.problemsOf(error);
      return this.#surface.draw("refused", () => ({ problems }));
    }
  }

  /** What to show in place of content that could not be drawn. */
  protected problemsOf(error: unknown): string[] {
    if (!(error instanceof Refused)) throw error;
    return error.reasons.map(say);
  }

  protected override _replaceHTML(drawing: Drawing, content: HTMLElement): void {
    this.#surface.show(content, drawing);
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.querySelector<HTMLElement>(".window-content [tabindex='-1']")?.focus({ preventScroll: true });
  }

  protected override _onClose(): void {
    this.#stop?.();
    if (open.get(this.#options.key) === this) open.delete(this.#options.key);
    this.#options.onClose?.();
  }
}

let takeNext: ((options: WindowOptions, build: Build) => void) | undefined;

/** Gives what the window that `opener` opens is made of, and keeps it from opening. For "Check this world". */
export function intercept(opener: () => Promise<unknown>): Promise<[WindowOptions, Build]> {
  return new Promise<[WindowOptions, Build]>((resolve, reject) => {
    takeNext = (...parts) => resolve(parts);
    opener().then(() => reject(new Error("No window was opened.")), reject);
  }).finally(() => {
    takeNext = undefined;
  });
}

/** `build` runs once, and holds the window's own state. */
export async function openWindow(options: WindowOptions, build: Build): Promise<void> {
  if (takeNext) return takeNext(options, build);
  const panel = open.get(options.key) ?? new Panel(options, build);
  open.set(options.key, panel);
  await panel.render(true);
  panel.bringToFront();
}
