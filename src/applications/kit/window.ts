import { MODULE_ID } from "../../core/flags";
import { Refused } from "../../core/refusal";
import { text } from "../../core/text";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import type { Typed } from "../../queries/kit/form";
import { SHARED_ACTIONS } from "./actions";
import { TOPICS, watchWorld } from "./changes";
import { viewEnv, type ViewEnv } from "./dependencies";
import { guardControls, onDropping, onTyping, type Drop } from "./events";
import { keepingFocus, morphElement, morphInto } from "./morph";
import { forgetWindow, keepOnScreen } from "./opening";
import { ask } from "./prompt";
import { inWords, loadPartials, renderView } from "./templates";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

type RenderContext = foundry.applications.api.ApplicationV2.RenderContext;
type RenderOptions = foundry.applications.api.HandlebarsApplicationMixin.RenderOptions;
type CloseOptions = { animate?: boolean; submitted?: boolean };

/** The base of the module's windows. Each draws what its query gives, and again whenever that changes. */
export abstract class MakeAndMendWindow<Context extends object = object> extends HandlebarsApplicationMixin(
  ApplicationV2,
) {
  static override DEFAULT_OPTIONS: object = {
    tag: "form",
    classes: [MODULE_ID],
    window: { resizable: true },
    actions: SHARED_ACTIONS,
  };

  /** The area's own partials, by their path under `templates/`. */
  static PARTIALS: readonly string[] = [];

  typed: Typed = {};
  onTrial = false;
  refusal?: string[];

  #refusalHTML = "";
  #env?: ViewEnv;
  #shown = "";
  #queued = false;
  #stopWatching?: () => void;

  /** What the window shows. A refusal that it throws is shown in the window's place. */
  protected abstract _query(env: ViewEnv, user: UserData): Context | Promise<Context>;

  /** Called at each keystroke in a control that has a name. The window is then refreshed. */
  protected _onInput(name: string, value: string, _control: HTMLInputElement): unknown {
    this.typed[name] = value;
    return undefined;
  }

  protected _onDropDocument(_drop: Drop): unknown {
    return undefined;
  }

  /** Called when the window is closed, except by "Check this world". */
  protected _onDismiss(): unknown {
    return undefined;
  }

  /** While this is true, closing asks first, unless it is `submitted`. */
  protected _hasUnsavedEdits(): boolean {
    return false;
  }

  protected _showsTab(_id: string): boolean {
    return true;
  }

  /** For "Check this world": each puts the window in a state that its tabs do not reach, which is then drawn. */
  otherStates(): (() => unknown)[] {
    return [];
  }

  /** Draws the window again. Many calls make one render. */
  refresh(): void {
    if (this.#queued || !this.#stopWatching || this.onTrial) return;
    this.#queued = true;
    void this.render({ window: { title: this.title } });
  }

  override changeTab(...args: Parameters<foundry.applications.api.ApplicationV2["changeTab"]>): void {
    super.changeTab(...args);
    this.refresh();
  }

  override async close(options: CloseOptions = {}): Promise<this> {
    if (!options.submitted && !this.onTrial && this._hasUnsavedEdits()) {
      const question = { title: text("form.unsaved.title"), lines: [text("form.unsaved.question")] };
      if (!(await ask({ ...question, ok: text("form.unsaved.discard"), key: `${this.id} unsaved` }))) return this;
    }
    await super.close(options);
    return this;
  }

  /** The tabs of the window's one group, and `tab.<id>` for the one that is open. */
  #tabs(): object {
    const [group] = Object.keys((this.constructor as typeof MakeAndMendWindow).TABS);
    if (!group) return {};
    const tabs = Object.values(this._prepareTabs(group)).filter(({ id }) => this._showsTab(id));
    return { tabs, tab: { [this.tabGroups[group] ?? ""]: true } };
  }

  async #look(): Promise<Record<string, unknown>> {
    const env = viewEnv();
    // Lists of characters come from Foundry's own collections.
    env.dependOn(TOPICS.roster, TOPICS.users, TOPICS.held);
    this.#env = env;
    // Foundry fills in `tabGroups` as it prepares the tabs.
    this.#tabs();
    try {
      return { ...inWords(await this._query(env, me())), ...this.#tabs(), uid: this.id };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { refusal: error.reasons.map(say) };
    }
  }

  async #followWorld(): Promise<void> {
    if (this.#queued || this.onTrial || !this.#env?.isStale()) return;
    if (JSON.stringify(await this.#look()) !== this.#shown) this.refresh();
  }

  protected override async _prepareContext(options: { parts?: string[] }): Promise<RenderContext> {
    this.#queued = false;
    this.#stopWatching ??= watchWorld(() => void this.#followWorld());
    await loadPartials((this.constructor as typeof MakeAndMendWindow).PARTIALS);
    const context = await this.#look();
    this.#shown = JSON.stringify(context);
    this.refusal = context.refusal as string[] | undefined;
    if (this.refusal) {
      options.parts = [];
      this.#refusalHTML = await renderView("refused", context);
    }
    return context;
  }

  /** A part that is there already is changed in place, which keeps focus, typing, open folds and scrolling. */
  protected override _replaceHTML(parts: Record<string, HTMLElement>, content: HTMLElement, options: object): void {
    if (this.refusal) return morphInto(content, this.#refusalHTML);
    content.querySelector(":scope > .mm-refused")?.remove();
    const added: Record<string, HTMLElement> = {};
    keepingFocus(content, () => {
      for (const [id, fresh] of Object.entries(parts)) {
        const old = content.querySelector(`[data-application-part="${id}"]`);
        if (old?.nodeName === fresh.nodeName) morphElement(old, fresh);
        else added[id] = fresh;
      }
    });
    super._replaceHTML(added, content, options);
  }

  protected override async _onFirstRender(context: RenderContext, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    const { element } = this;
    if (this.onTrial) return void element.style.setProperty("visibility", "hidden");
    const thenRefresh = async (result: unknown): Promise<void> => {
      await result;
      this.refresh();
    };
    // What is wrong with a value is said in the window, in the module's words.
    element.setAttribute("novalidate", "");
    keepOnScreen(this);
    guardControls(element);
    onTyping(element, (...typed) => void thenRefresh(this._onInput(...typed)));
    onDropping(element, (drop) => thenRefresh(this._onDropDocument(drop)));
    const first = element.querySelector<HTMLElement>("[autofocus]");
    (first ?? element.querySelector<HTMLElement>(".window-content [tabindex='-1']"))?.focus({ preventScroll: true });
  }

  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    this.#stopWatching?.();
    this.#stopWatching = undefined;
    forgetWindow(this);
    if (!this.onTrial) void this._onDismiss();
  }
}
