import { h, icon } from "../dom";

export interface Position {
  left?: number;
  top?: number;
  width?: number | "auto";
  height?: number | "auto";
}

export interface FrameOptions {
  icon?: string;
  resizable?: boolean;
  close(): unknown;
}

const open: Frame[] = [];
let topLayer = 100;

const clamp = (value: number, most: number) => Math.max(0, Math.min(value, most));
const pixels = (value: number | "auto" | undefined) => (typeof value === "number" ? `${value}px` : "");

/** A window's chrome, for both generations of application: it drags, resizes and stays inside the viewport. */
export class Frame {
  readonly title = h("h1", { class: "window-title" });
  readonly header: HTMLElement;
  readonly content = h("section", { class: "window-content" });
  readonly position: Position = {};
  #opener: Element | null = null;

  constructor(
    readonly element: HTMLElement,
    readonly options: FrameOptions,
  ) {
    const symbol = options.icon && icon(`window-icon fa-fw ${options.icon}`);
    this.header = h("div", { class: "window-header" }, symbol, this.title);
    element.append(this.header, this.content);
    element.setAttribute("role", "dialog");
    element.tabIndex = -1;
    element.addEventListener("pointerdown", () => this.bringToFront(), { capture: true });
    this.#onDrag(this.header, (from, x, y) => ({ left: from.left + x, top: from.top + y }));
    if (!options.resizable) return;
    const handle = element.appendChild(h("div", { class: "window-resize-handle" }));
    this.#onDrag(handle, (from, x, y) => ({ width: from.width + x, height: from.height + y }));
  }

  setTitle(title: string): void {
    this.title.textContent = title;
    this.element.setAttribute("aria-label", title);
  }

  show(position: Position): void {
    this.#opener = document.activeElement;
    document.getElementById(this.element.id)?.remove();
    document.body.append(this.element);
    this.place(position);
    this.bringToFront();
    (this.element.querySelector<HTMLElement>("[autofocus]") ?? this.element).focus();
  }

  remove(): void {
    const focused = this.element.contains(document.activeElement);
    this.element.remove();
    if (open.includes(this)) open.splice(open.indexOf(this), 1);
    if (focused && this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  bringToFront(): void {
    if (open.includes(this)) open.splice(open.indexOf(this), 1);
    open.push(this);
    this.element.style.zIndex = String(++topLayer);
  }

  /** A window starts in the middle. */
  place(changes: Position = {}): void {
    const position = Object.assign(this.position, changes);
    const { element } = this;
    Object.assign(element.style, { width: pixels(position.width), height: pixels(position.height) });
    const [spareWidth, spareHeight] = [innerWidth - element.offsetWidth, innerHeight - element.offsetHeight];
    position.left = clamp(position.left ?? Math.round(spareWidth / 2), spareWidth);
    position.top = clamp(position.top ?? Math.round(spareHeight / 2), spareHeight);
    Object.assign(element.style, { left: pixels(position.left), top: pixels(position.top) });
  }

  #onDrag(handle: HTMLElement, moved: (from: DOMRect, x: number, y: number) => Position): void {
    handle.addEventListener("pointerdown", (start) => {
      if ((start.target as Element).closest("button, a")) return;
      const from = this.element.getBoundingClientRect();
      handle.setPointerCapture(start.pointerId);
      handle.onpointermove = ({ clientX, clientY }) =>
        this.place(moved(from, clientX - start.clientX, clientY - start.clientY));
      handle.onlostpointercapture = () => (handle.onpointermove = null);
    });
  }
}

export function watchWindows(): void {
  addEventListener("resize", () => open.forEach((frame) => frame.place()));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.preventDefault();
    open.at(-1)?.options.close();
  });
}
