import { MODULE_ID } from "../../core/flags";
import type { Value } from "../../core/text";
import { say } from "../../foundry/words";
import { morph } from "./morph";

/** By folder. Each is the partial `mm-<name>`. */
const PARTIALS = {
  "parts/old":
    "button buttons chart crew field fields figure footer groups head lines notices odds problems progress project roll rows tabs",
};

export interface ButtonOptions {
  /** A Font Awesome name. */
  icon?: string;
  primary?: boolean;
  disabled?: boolean;
  /** Shows only the icon. */
  bare?: boolean;
  /** Says what the button is for, where several have the same label. */
  about?: string;
  pressed?: boolean;
}

export type Button = ButtonOptions & { id: string; label: string; toggle: boolean };

/** Ties a template's controls to functions. Each method gives what the template puts in an attribute. */
export interface View {
  button(label: Value, run: () => unknown, options?: ButtonOptions): Button;
  input(changed: (input: HTMLInputElement) => unknown): string;
  drop(dropped: (uuid: string, type: string) => unknown): string;
  /** An element id that is the same at each drawing. */
  id(name: string): string;
}

type Handler = (target: HTMLInputElement, event: Event) => unknown;

export interface Drawing {
  html: string;
  handlers: Map<string, Handler>;
}

const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

function partialPaths(folder: keyof typeof PARTIALS): Record<string, string> {
  const names = PARTIALS[folder].split(" ");
  return Object.fromEntries(names.map((name) => [`mm-${name}`, templatePath(`${folder}/${name}`)]));
}

let partials: Promise<unknown> | undefined;
let surfaces = 0;

/** Some part of the page that is drawn again and again from a template. */
export class Surface {
  readonly #prefix = `${MODULE_ID}-${++surfaces}`;
  #handlers = new Map<string, Handler>();
  #root?: HTMLElement;
  #html = "";

  async draw(template: string, context: (view: View) => object | Promise<object>): Promise<Drawing> {
    const { loadTemplates, renderTemplate } = foundry.applications.handlebars;
    partials ??= loadTemplates(partialPaths("parts/old"));
    await partials;
    const handlers = new Map<string, Handler>();
    const add = (handler: Handler, name = ""): string => {
      let id = name;
      for (let copy = 1; handlers.has(id) || !id; copy++) id = `${name}${copy}`;
      handlers.set(id, handler);
      return id;
    };
    const view: View = {
      // Named by its words, so that a button which takes another's place does not also take a click begun on it.
      button: (words, run, options = {}) => {
        const label = say(words);
        return {
          ...options,
          label,
          toggle: options.pressed !== undefined,
          id: add(run, `${label}${options.about ?? ""}`),
        };
      },
      input: add,
      drop: (dropped) =>
        add((_, event) => {
          const data = foundry.applications.ux.TextEditor.implementation.getDragEventData(event as DragEvent);
          const { uuid, type } = data as PlainData;
          return typeof uuid === "string" && dropped(uuid, String(type));
        }),
      id: (name) => `${this.#prefix}-${name}`,
    };
    return { html: await renderTemplate(templatePath(template), { ...(await context(view)) }), handlers };
  }

  /** The markup and its handlers change together, so a click always does what was on the screen. */
  show(root: HTMLElement, { html, handlers }: Drawing): void {
    if (root !== this.#root) this.#listen(root);
    this.#handlers = handlers;
    if (html === this.#html) return;
    this.#html = html;
    const focused = root.contains(root.ownerDocument.activeElement) && root.ownerDocument.activeElement;
    morph(root, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    // Someone working by keyboard carries on from here when their button goes.
    if (focused && !root.contains(root.ownerDocument.activeElement)) {
      (focused.isConnected ? (focused as HTMLElement) : root.querySelector<HTMLElement>("[tabindex='-1']"))?.focus({
        preventScroll: true,
      });
    }
  }

  #listen(root: HTMLElement): void {
    [this.#root, this.#html] = [root, ""];
    (root.closest(`.${MODULE_ID}`) ?? root).classList.add("mm-old");
    const on = (type: string, attribute: string): void =>
      root.addEventListener(type, (event) => {
        const target = (event.target as Element).closest<HTMLInputElement>(`[${attribute}]`);
        // By the second click of a double click, the button may stand for the next step.
        if (!target || (type === "click" && (event as MouseEvent).detail > 1)) return;
        if (type !== "input") event.preventDefault();
        if (type !== "dragover") void this.#handlers.get(target.getAttribute(attribute) ?? "")?.(target, event);
      });
    on("click", "data-do");
    on("input", "data-input");
    on("dragover", "data-drop");
    on("drop", "data-drop");
    root.addEventListener("keydown", (event) => {
      // Outside a form, Foundry would take these for its own keybindings.
      if (["Tab", " ", "Enter"].includes(event.key)) event.stopPropagation();
      const field = event.key === "Enter" && (event.target as Element).closest("input[type=text]");
      if (!field) return;
      // Otherwise the same keystroke would press whatever gets the focus next.
      event.preventDefault();
      field.closest("[data-enter]")?.querySelector<HTMLElement>("footer .primary")?.click();
    });
  }
}
