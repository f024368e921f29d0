import type { HostDocument } from "../client/document";
import { attempt } from "./tab";

type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;
export type Child = Node | string | false | null | undefined;

/** An element. A function among the attributes listens to the event of that name. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export const icon = (classes: string): HTMLElement => h("i", { class: classes, "aria-hidden": "true" });

export function markup(html: string, attributes: Attributes = {}): HTMLElement {
  return Object.assign(h("div", attributes), { innerHTML: html });
}

export function button(label: string, action: () => unknown, attributes: Attributes = {}, ...before: Child[]) {
  return h("button", { type: "button", click: () => attempt(action), ...attributes }, ...before, label);
}

export function iconButton(label: string, symbol: string, action: () => unknown, attributes: Attributes = {}) {
  return button(
    "",
    action,
    { class: "icon", "aria-label": label, title: label, ...attributes },
    icon(`fa-solid fa-${symbol}`),
  );
}

export const field = (label: string, control: HTMLElement): HTMLElement => {
  control.setAttribute("aria-label", label);
  return h("label", { class: "host-field" }, h("span", {}, label), control);
};

export function options(choices: [value: string, label: string][], selected?: string): HTMLOptionElement[] {
  return choices.map(([value, label]) => h("option", { value, selected: value === selected }, label));
}

export function select(choices: [string, string][], selected: string, choose: (value: string) => unknown) {
  const element: HTMLSelectElement = h(
    "select",
    { change: () => attempt(() => choose(element.value)) },
    ...options(choices, selected),
  );
  return element;
}

export function draggable({ documentName, uuid }: Pick<HostDocument, "documentName" | "uuid">): Attributes {
  const data = JSON.stringify({ type: documentName, uuid });
  return { draggable: "true", dragstart: (event: DragEvent) => event.dataTransfer?.setData("text/plain", data) };
}

const nameOf = (element: Element) => element.getAttribute("aria-label") ?? element.textContent;

/** Redraws only what differs in look, so that an unrelated write does not disturb typing or a click. */
export function redraw(container: HTMLElement, ...children: Child[]): void {
  const next = container.cloneNode() as HTMLElement;
  next.append(...h("div", {}, ...children).childNodes);
  if (next.isEqualNode(container)) return;
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...next.childNodes);
  if (!focused) return;
  const candidates = container.querySelectorAll<HTMLElement>(focused.tagName);
  [...candidates].find((candidate) => nameOf(candidate) === nameOf(focused))?.focus();
}
