import type { Notice } from "../client/client";
import { field, h, icon, iconButton, markup, redraw, select } from "./dom";
import { chatPanel } from "./panels/chat";
import { combatPanel, scenePanel } from "./panels/combat";
import { packDirectory, worldDirectory } from "./panels/directories";
import { settingsPanel } from "./panels/settings";
import { tab, type Boot } from "./tab";

const NOTICE_MILLISECONDS = 5000;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const notices = h("div", { id: "notifications" });

const noticeElements = new WeakMap<Notice, HTMLElement>();

export function removeNotice(notice: Notice): void {
  noticeElements.get(notice)?.remove();
}

export function showNotice(notice: Notice): void {
  const { type, message, permanent } = notice;
  const element = markup(message, { class: `notification ${type}`, role: type === "info" ? "status" : "alert" });
  if (permanent) element.append(iconButton("Dismiss", "xmark", () => element.remove()));
  else setTimeout(() => element.remove(), NOTICE_MILLISECONDS);
  document.body.append(notices);
  notices.append(element);
  noticeElements.set(notice, element);
}

function urlWith(key: string, value: string): string {
  const url = new URL(location.href);
  url.searchParams.set(key, value);
  return url.href;
}

function setTheme(theme: string): void {
  for (const name of ["dark", "light"]) document.body.classList.toggle(`theme-${name}`, name === theme);
}

function banner({ seat, seats }: Boot): HTMLElement {
  const { users, hooks } = tab.client;
  const theme = new URLSearchParams(location.search).get("theme") === "light" ? "light" : "dark";
  setTheme(theme);
  const themes = select(
    [
      ["dark", "Dark"],
      ["light", "Light"],
    ],
    theme,
    (chosen) => {
      setTheme(chosen);
      history.replaceState(null, "", urlWith("theme", chosen));
    },
  );
  const switcher = select(
    seats.map((name) => [name, name]),
    seat,
    (name) => location.assign(urlWith("user", name)),
  );
  const online = h("span", { class: "hint" });
  const draw = () =>
    redraw(
      online,
      `Online: ${users
        .filter(({ active }) => active)
        .map(({ name }) => name)
        .join(", ")}`,
    );
  hooks.on("userConnected", draw);
  draw();
  return h(
    "header",
    { id: "banner" },
    h("h1", {}, icon("fa-solid fa-flask"), " This is a stand-in host, not Foundry VTT."),
    online,
    field("Seat", switcher),
    field("Theme", themes),
  );
}

function sidebar(): HTMLElement {
  const packs = tab.client.packs.filter((pack) => pack.visible);
  const macros = packs.filter(({ documentName }) => documentName === "Macro");
  const others = packs.filter((pack) => !macros.includes(pack));
  const sections: [label: string, symbol: string, content: HTMLElement[]][] = [
    ["Actors", "user", worldDirectory("Actor")],
    ["Items", "suitcase", worldDirectory("Item")],
    ["Tables", "table-list", tab.client.user.isGM ? worldDirectory("RollTable") : []],
    ["Compendiums", "book-atlas", packDirectory("compendiums", others)],
    ["Combat", "hand-fist", combatPanel()],
    ["Macros", "code", macros.length ? packDirectory("macros", macros) : []],
    ["Settings", "gears", settingsPanel()],
  ];
  const shown = sections.filter(([, , content]) => content.length);
  const panels = shown.map(([label, , content]) =>
    h("div", { class: "host-panel", role: "tabpanel", "aria-label": label }, ...content),
  );
  const tabs = shown.map(([label, symbol], index) => {
    const attributes = { type: "button", role: "tab", click: () => choose(index) };
    return h("button", attributes, icon(`fa-solid fa-${symbol}`), label);
  });

  function choose(chosen: number): void {
    tabs.forEach((element, index) => {
      Object.assign(element, { ariaSelected: String(index === chosen), tabIndex: index === chosen ? 0 : -1 });
      panels[index]?.toggleAttribute("hidden", index !== chosen);
    });
  }

  function keydown({ key, target }: KeyboardEvent): void {
    const next = tabs.at((tabs.indexOf(target as HTMLButtonElement) + (ARROWS[key] ?? 0)) % tabs.length);
    next?.focus();
    next?.click();
  }

  choose(0);
  const list = h("div", { class: "host-tabs", role: "tablist", "aria-label": "Sidebar", keydown }, ...tabs);
  return h("nav", { id: "sidebar", class: "host-side", "aria-label": "World" }, list, ...panels);
}

/** Chat has a column of its own, so that cards show while another tab of the sidebar is in use. */
export function renderShell(boot: Boot): void {
  document.body.prepend(h("div", { id: "interface" }, banner(boot), sidebar(), scenePanel(), chatPanel()));
}
