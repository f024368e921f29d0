import { HostItem } from "../../client/items";
import { h, icon, markup } from "../dom";
import { localize, tab } from "../tab";

/** The first three are v13's. v14 reads its own names first, and v13 ignores them. */
export interface MenuEntry {
  name?: string;
  condition?: boolean | ((row: HTMLElement) => boolean);
  callback?(row: HTMLElement): unknown;
  label?: string;
  visible?: boolean | ((row: HTMLElement) => boolean);
  onClick?(event: Event, row: HTMLElement): unknown;
  /** HTML on v13. v14 takes class names too. */
  icon?: string;
}

let close = (): void => undefined;

function itemFor(entry: MenuEntry, row: HTMLElement): HTMLElement | [] {
  const newer: MenuEntry = tab.client.generation >= 14 ? entry : {};
  const shown = newer.visible ?? entry.condition ?? true;
  if (!(typeof shown === "function" ? shown(row) : shown)) return [];
  const symbol = newer.icon && !newer.icon.includes("<") ? icon(newer.icon) : markup(entry.icon ?? "", { inert: true });
  function click(event: Event): void {
    close();
    if (newer.onClick) newer.onClick(event, row);
    else entry.callback?.(row);
  }
  const label = localize(newer.label ?? entry.name ?? "");
  return h("button", { type: "button", role: "menuitem", class: "context-item", click }, symbol, label);
}

/** Shows the entries that apply to the row, until a click or Escape. With none, it shows nothing. */
export function showMenu(event: MouseEvent, row: HTMLElement, entries: MenuEntry[]): void {
  event.preventDefault();
  close();
  const items = entries.flatMap((entry) => itemFor(entry, row));
  if (!items.length) return;
  const menu = h("div", { id: "context-menu", role: "menu", "aria-label": "Context menu" }, ...items);
  const listening = new AbortController();
  close = () => {
    listening.abort();
    menu.remove();
  };
  const options = { signal: listening.signal, capture: true };
  addEventListener("pointerdown", ({ target }) => menu.contains(target as Node) || close(), options);
  addEventListener(
    "keydown",
    (pressed) => {
      if (pressed.key !== "Escape") return;
      pressed.stopPropagation();
      close();
    },
    options,
  );
  document.body.append(menu);
  menu.style.left = `${Math.min(event.clientX, innerWidth - menu.offsetWidth)}px`;
  menu.style.top = `${Math.min(event.clientY, innerHeight - menu.offsetHeight)}px`;
  items[0]?.focus();
}

/** dnd5e builds the menu of an inventory's row at each click. The other systems offer no such hook. */
export function watchInventories(): void {
  const { client } = tab;
  if (client.system.id !== "dnd5e") return;
  addEventListener("contextmenu", (event) => {
    const row = (event.target as Element).closest<HTMLElement>(".host-sheet tr[data-uuid]");
    const item = client.find(row?.dataset.uuid ?? "");
    if (!row || !(item instanceof HostItem)) return;
    const view = { name: "View Item", icon: '<i class="fa-solid fa-eye fa-fw"></i>' };
    const entries: MenuEntry[] = [{ ...view, callback: () => item.sheet?.render(true) }];
    client.hooks.callAll("dnd5e.getItemContextOptions", item, entries);
    showMenu(event, row, entries);
  });
}
