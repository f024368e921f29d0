import type { Data } from "../../common/data";
import { h, icon } from "../dom";
import { localize, tab } from "../tab";
import { FormDataExtended } from "./form-data";
import { Frame, type Position } from "./frame";
import { classesOf, optionsFor, prepareTabs, type TabGroup } from "./options";

export { classesOf };

type Action = (this: ApplicationV2, event: Event, target: HTMLElement) => unknown;

interface HeaderControl {
  action?: string;
  icon: string;
  label: string;
  visible?: boolean | (() => boolean);
  onClick?(event: Event): unknown;
}

interface FormOptions {
  handler?(event: Event, form: HTMLFormElement, data: FormDataExtended): unknown;
  submitOnChange?: boolean;
  closeOnSubmit?: boolean;
}

interface Options extends Data {
  id: string;
  tag: "div" | "form" | "dialog";
  classes: string[];
  window: { title: string; icon: string; resizable: boolean; controls: HeaderControl[]; contentClasses: string[] };
  position: Position;
  actions: Record<string, Action | { handler: Action }>;
  form: FormOptions;
}

export interface RenderOptions extends Data {
  force?: boolean;
  isFirstRender?: boolean;
  parts?: string[];
  position?: Position;
  window?: { title?: string };
}

export const instances = new Map<string, ApplicationV2>();
let lastId = 0;

export class ApplicationV2 {
  static DEFAULT_OPTIONS: Data = {
    id: "app-{id}",
    tag: "div",
    classes: ["application"],
    window: { title: "", icon: "", resizable: false, controls: [], contentClasses: [] },
    position: { width: "auto", height: "auto" },
    actions: {},
    form: {},
  };

  static TABS: Record<string, TabGroup> = {};

  /** The open tab of each group. */
  tabGroups: Record<string, string | null> = {};
  readonly options: Readonly<Options>;
  readonly #id: string;
  #frame?: Frame;
  #rendered = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(options: Data = {}) {
    this.options = Object.freeze(optionsFor(this, options) as Options);
    this.#id = this.options.id.replace("{id}", String(++lastId));
  }

  get id(): string {
    return this.#id;
  }

  get title(): string {
    return localize(this.options.window.title);
  }

  /** Null before the first render and after closing. */
  get element(): HTMLElement | null {
    return this.#frame?.element ?? null;
  }

  /** False while any render is under way, not only the first. */
  get rendered(): boolean {
    return this.#rendered;
  }

  get position(): Position {
    return this.#frame?.position ?? this.options.position;
  }

  render(options: boolean | RenderOptions = {}, more: RenderOptions = {}): Promise<this> {
    return this.#inTurn(() =>
      this.#render(typeof options === "boolean" ? { ...more, force: options } : { ...options }),
    );
  }

  close(options: Data = {}): Promise<this> {
    return this.#inTurn(() => {
      if (!this.#frame) return;
      this.#frame.remove();
      this.#frame = undefined;
      this.#rendered = false;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  bringToFront(): void {
    if (!this.#frame) throw new Error(`${this.constructor.name} has no window to bring to the front.`);
    this.#frame.bringToFront();
  }

  setPosition(position: Position = {}): void {
    this.#frame?.place(position);
  }

  /** Switches classes, and renders nothing. The tab's control must be on the page, inside a `.tabs`. */
  changeTab(tab: string, group: string, { force = false }: { force?: boolean } = {}): void {
    if (this.tabGroups[group] === tab && !force) return;
    const all = (selector: string) => [...(this.#frame?.content.querySelectorAll<HTMLElement>(selector) ?? [])];
    const controls = all(`.tabs [data-group="${group}"]`);
    if (!controls.some(({ dataset }) => dataset.tab === tab))
      throw new Error(`The group "${group}" has no tab "${tab}".`);
    for (const element of [...controls, ...all(`.tab[data-group="${group}"]`)]) {
      element.classList.toggle("active", element.dataset.tab === tab);
    }
    this.tabGroups[group] = tab;
  }

  protected _prepareTabs(group: string): Record<string, Data> {
    return prepareTabs(this, group);
  }

  // These do nothing, and are here for subclasses to override and to call through `super`.
  protected _prepareContext(_options: RenderOptions): Promise<Data> {
    return Promise.resolve({});
  }
  protected _renderHTML(_context: Data, _options: RenderOptions): unknown {
    throw new Error(`${this.constructor.name} cannot be rendered: it needs HandlebarsApplicationMixin.`);
  }
  protected _replaceHTML(_result: unknown, _content: HTMLElement): void {}
  protected _configureRenderOptions(_options: RenderOptions): void {}
  protected _preRender(_context: Data, _options: RenderOptions): Promise<void> | void {}
  protected _onFirstRender(_context: Data, _options: RenderOptions): Promise<void> | void {}
  protected _onRender(_context: Data, _options: RenderOptions): Promise<void> | void {}
  protected _onClose(_options: Data): void {}

  protected _onChangeForm(form: FormOptions, event: Event): void {
    if (form.submitOnChange) void this._onSubmitForm(form, event);
  }

  protected async _onSubmitForm(form: FormOptions, event: Event): Promise<void> {
    event.preventDefault();
    const element = event.currentTarget as HTMLFormElement;
    await form.handler?.call(this, event, element, new FormDataExtended(element));
    if (form.closeOnSubmit) await this.close({ submitted: true });
  }

  /** Renders and closes share one queue, so awaiting either from inside a render never ends. */
  #inTurn(step: () => unknown): Promise<this> {
    const turn = this.#queue.then(step);
    this.#queue = turn.catch(() => undefined);
    return turn.then(() => this);
  }

  #callHooks(prefix: string, ...args: unknown[]): void {
    for (const { name } of classesOf(this)) tab.client.hooks.callAll(prefix + name, this, ...args);
  }

  async #render(options: RenderOptions): Promise<void> {
    const first = (options.isFirstRender = !this.#frame);
    if (first && !options.force) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    await this._preRender(context, options);
    this.#rendered = false;
    const result = await this._renderHTML(context, options);
    const frame = (this.#frame ??= this.#createFrame());
    this._replaceHTML(result, frame.content);
    // The title is read once, unless a render names another.
    const title = options.window?.title ?? (first ? this.title : undefined);
    if (title !== undefined) frame.setTitle(title);
    if (first) frame.show({ ...this.options.position, ...options.position });
    else frame.place();
    if (options.force) frame.bringToFront();
    instances.set(this.id, this);
    this.#rendered = true;
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", frame.element, context, options);
  }

  #createFrame(): Frame {
    const { tag, classes, window, form } = this.options;
    const element: HTMLElement = h(tag, { id: this.id, class: classes.join(" ") });
    const frame = new Frame(element, { ...window, close: () => this.close() });
    frame.content.classList.add(...window.contentClasses);
    this.#addControls(frame);
    frame.header.append(headerButton("close", "Close Window", "xmark"));
    element.addEventListener("click", (event) => this.#onClick(event));
    if (tag === "form") {
      element.setAttribute("autocomplete", "off");
      element.addEventListener("submit", (event) => void this._onSubmitForm(form, event));
      element.addEventListener("change", (event) => this._onChangeForm(form, event));
    }
    return frame;
  }

  #addControls({ header }: Frame): void {
    const controls = [...this.options.window.controls];
    this.#callHooks("getHeaderControls", controls);
    const shown = controls.filter(({ visible = true }) =>
      typeof visible === "function" ? visible.call(this) : visible,
    );
    if (!shown.length) return;
    const toggle = headerButton("toggleControls", "Toggle Controls", "ellipsis-vertical");
    const menu = h("menu", { class: "controls-dropdown", hidden: true });
    for (const control of shown) {
      const click = (event: Event) => control.onClick?.(event);
      const attributes = { type: "button", class: "control", "data-action": control.action, click };
      const entry = h("button", attributes, icon(`fa-fw ${control.icon}`), localize(control.label));
      menu.append(h("li", { class: "header-control" }, entry));
    }
    for (const part of [toggle, menu]) {
      part.addEventListener("click", () => (toggle.ariaExpanded = String(!menu.toggleAttribute("hidden"))));
    }
    header.append(toggle, menu);
  }

  #onClick(event: Event): void {
    const target = (event.target as Element).closest<HTMLElement>("[data-action]");
    const name = target?.dataset.action ?? "";
    // Foundry keeps these names for itself, whatever `actions` says.
    if (name === "close") return void this.close();
    if (name === "tab") return this.changeTab(target?.dataset.tab ?? "", target?.dataset.group ?? "");
    const action = this.options.actions[name];
    if (target && action) (typeof action === "function" ? action : action.handler).call(this, event, target);
  }
}

function headerButton(action: string, label: string, symbol: string): HTMLElement {
  const attributes = { type: "button", class: "header-control icon", "data-action": action, "aria-label": label };
  return h("button", attributes, icon(`fa-solid fa-${symbol}`));
}
