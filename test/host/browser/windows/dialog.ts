import { textAt, type Data } from "../../common/data";
import { cleanHTML, escapeHTML } from "../../common/html";
import { h, icon, markup } from "../dom";
import { localize } from "../tab";
import { ApplicationV2 } from "./application";
import { FormDataExtended } from "./form-data";

interface Choice {
  action: string;
  label: string;
  icon?: string;
  default?: boolean;
  callback?(event: Event, button: HTMLButtonElement, dialog: DialogV2): unknown;
}

interface Config extends Data {
  content?: string;
  modal?: boolean;
  rejectClose?: boolean;
  buttons?: Choice[];
  submit?(result: unknown, dialog: DialogV2): unknown;
  yes?: Partial<Choice>;
  no?: Partial<Choice>;
  ok?: Partial<Choice>;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"] };

  readonly #config: Config;
  #closed?: () => void;

  constructor(config: Config) {
    super(config);
    if (!config.buttons?.length) throw new Error("A dialog needs a button.");
    this.#config = config;
  }

  /** Gives null when the dialog is closed. */
  static async wait(config: Config): Promise<unknown> {
    const result = await new Promise((resolve, reject) => {
      const dialog = new DialogV2({ ...config, submit: resolve });
      dialog.#closed = () => resolve(null);
      dialog.render(true).catch(reject);
    });
    if (result === null && config.rejectClose) throw new Error("The dialog was dismissed.");
    return result;
  }

  static confirm(config: Config): Promise<unknown> {
    const yes = { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...config.yes };
    const no = {
      action: "no",
      label: "No",
      icon: "fa-solid fa-xmark",
      default: true,
      callback: () => false,
      ...config.no,
    };
    return DialogV2.wait({ position: { width: 400 }, ...config, buttons: [yes, no] });
  }

  static input(config: Config): Promise<unknown> {
    const callback = (_: Event, { form }: HTMLButtonElement) => form && new FormDataExtended(form).object;
    const ok = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, callback, ...config.ok };
    return DialogV2.wait({ position: { width: 400 }, ...config, buttons: [ok] });
  }

  protected override _renderHTML(): HTMLElement {
    const { content = "", buttons = [] } = this.#config;
    const footer = buttons.map((choice) => {
      const attributes = { type: "submit", "data-action": choice.action, autofocus: choice.default };
      return h("button", attributes, choice.icon && icon(choice.icon), localize(choice.label));
    });
    return h(
      "form",
      { class: "dialog-form standard-form", submit: (event: SubmitEvent) => this.#submit(event) },
      markup(cleanHTML(content), { class: "dialog-content standard-form" }),
      h("footer", { class: "form-footer" }, ...footer),
    );
  }

  protected override _replaceHTML(form: HTMLElement, content: HTMLElement): void {
    content.replaceChildren(form);
  }

  protected override _onFirstRender(): void {
    const element = this.element as HTMLDialogElement;
    if (this.#config.modal) element.showModal();
    else element.show();
  }

  protected override _onClose(): void {
    this.#closed?.();
  }

  async #submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const button = event.submitter as HTMLButtonElement;
    const choice = this.#config.buttons?.find(({ action }) => action === button.dataset.action);
    const result = (await choice?.callback?.(event, button, this)) ?? choice?.action;
    await this.#config.submit?.(result, this);
    await this.close({ submitted: true });
  }
}

/** There are no files to browse, so it asks for a path. */
export class FilePicker {
  constructor(private readonly options: { current?: string; callback?(path: string): void }) {}

  async render(): Promise<void> {
    const value = escapeHTML(this.options.current ?? "");
    const content = `<label>Path <input type="text" name="path" value="${value}"></label>`;
    const answer = await DialogV2.input({ window: { title: "File Browser" }, content, ok: { label: "Select File" } });
    if (answer) this.options.callback?.(textAt(answer, "path"));
  }
}
