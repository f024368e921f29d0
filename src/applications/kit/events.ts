// How buttons, menus and keys behave in every window and card.

const closest = (event: Event, selector: string): HTMLElement | null => (event.target as Element).closest(selector);

/** By the second click of a double click, the button may stand for the next step. */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !closest(event, "button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A menu is a popover, so that no scrolling list can clip it. It opens towards the middle of the screen. */
function placeMenu(event: Event): void {
  const toggle = closest(event, ".mm-more") as HTMLButtonElement | null;
  const menu = toggle?.nextElementSibling as HTMLElement | null | undefined;
  if (!toggle || !menu) return;
  const { top, bottom, right } = toggle.getBoundingClientRect();
  const { clientWidth, clientHeight } = toggle.ownerDocument.documentElement;
  const fromRight = `${Math.max(0, clientWidth - right)}px`;
  const opensUp = top > clientHeight / 2;
  menu.style.inset = opensUp ? `auto ${fromRight} ${clientHeight - top}px auto` : `${bottom}px ${fromRight} auto auto`;
  toggle.popoverTargetElement = menu;
}

function closeMenu(event: Event): void {
  if (closest(event, "button")) closest(event, ".mm-menu")?.hidePopover();
}

function keepKeys(event: KeyboardEvent): void {
  const menu = (event.currentTarget as Element).querySelector<HTMLElement>(".mm-menu:popover-open");
  if (event.key === "Escape" && menu) {
    // Foundry would close the window too.
    event.preventDefault();
    event.stopPropagation();
    menu.hidePopover();
  }
  // A held key would press whatever gets the focus next.
  if (event.key === "Enter" && event.repeat && !closest(event, "textarea")) event.preventDefault();
  // Foundry would take these for its own keybindings.
  if (["Tab", " ", "Enter"].includes(event.key)) event.stopPropagation();
}

export function guardControls(root: HTMLElement): void {
  root.addEventListener("click", dropSecondClick, { capture: true });
  root.addEventListener("click", placeMenu);
  root.addEventListener("click", closeMenu);
  root.addEventListener("keydown", keepKeys);
}

function typedIn(control: HTMLInputElement): string {
  if (control.type === "checkbox") return control.checked ? "yes" : "no";
  // A number input keeps to itself what is no number, and it must not pass for a blank.
  return control.validity.badInput ? "?" : control.value;
}

/** A number input drops a comma, and would make 25 of "2,5". */
function keepDecimalComma(event: InputEvent): void {
  const input = event.target as HTMLInputElement;
  if (input.type !== "number" || !event.data?.includes(",")) return;
  event.preventDefault();
  // Nothing else can write at a number input's caret.
  input.ownerDocument.execCommand("insertText", false, event.data.replaceAll(",", "."));
}

export function onTyping(
  root: HTMLElement,
  typed: (name: string, value: string, control: HTMLInputElement) => void,
): void {
  root.addEventListener("beforeinput", keepDecimalComma);
  root.addEventListener("input", ({ target }) => {
    const control = target as HTMLInputElement;
    if (control.name) typed(control.name, typedIn(control), control);
  });
}

/** A document that was dropped on an element with `data-drop="zone"`. */
export interface Drop {
  zone: string;
  uuid: string;
  type: string;
}

export function onDropping(root: HTMLElement, dropped: (drop: Drop) => unknown): void {
  root.addEventListener("dragover", (event) => {
    if (closest(event, "[data-drop]")) event.preventDefault();
  });
  root.addEventListener("drop", (event) => {
    const zone = closest(event, "[data-drop]")?.dataset.drop;
    if (zone === undefined) return;
    event.preventDefault();
    const data: unknown = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
    const { uuid, type } = (data ?? {}) as { uuid?: unknown; type?: unknown };
    if (typeof uuid === "string") void dropped({ zone, uuid, type: String(type) });
  });
}

/** Enter in one of these fields adds what was typed, where in any other it saves. `add` gives what is left in the field. */
export function onEnterIn(root: HTMLElement, names: string[], add: (name: string) => string): void {
  root.addEventListener("keydown", (event) => {
    const control = event.target as HTMLInputElement;
    if (!names.includes(control.name) || event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    // A redrawing leaves the field that has the focus alone.
    control.value = add(control.name);
  });
}
