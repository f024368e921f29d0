import type { Collection } from "../../client/collection";
import type { HostDocument } from "../../client/document";
import { getSpeaker } from "../../client/messages";
import type { Pack } from "../../client/packs";
import { textAt } from "../../common/data";
import { COLLECTIONS } from "../../common/protocol";
import { button, draggable, h, icon, redraw } from "../dom";
import { onWrites, tab } from "../tab";
import { showMenu, type MenuEntry } from "./context-menu";

type Entry = Pick<HostDocument, "documentName" | "id" | "uuid" | "name">;

const SYMBOLS: Record<string, string> = {
  Actor: "user",
  Item: "suitcase",
  RollTable: "table-list",
  Macro: "code",
  JournalEntry: "book-open",
};

function runMacro(macro: HostDocument): unknown {
  const { client, globals } = tab;
  const [token] = globals.canvas.tokens.controlled;
  const { character } = client.user;
  const scope = { speaker: getSpeaker(client), actor: token?.actor ?? character, token, character };
  const body = `return (async () => {\n${textAt(macro._source, "command")}\n})();`;
  const script = new Function(...Object.keys(scope), body) as (...values: unknown[]) => unknown;
  return script(...Object.values(scope));
}

async function openEntry({ uuid }: Entry): Promise<void> {
  const document = await tab.globals.fromUuid(uuid);
  await (document?.documentName === "Macro" ? runMacro(document) : document?.sheet?.render(true));
}

function listOf(entries: Entry[], query: string): HTMLElement {
  const rows = entries
    .filter(({ name }) => name.toLowerCase().includes(query))
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((entry) => {
      const symbol = icon(`fa-solid fa-fw fa-${SYMBOLS[entry.documentName] ?? "file"}`);
      const open = button(entry.name, () => openEntry(entry), { class: "host-link" }, symbol);
      return h("li", { "data-uuid": entry.uuid, "data-entry-id": entry.id, ...draggable(entry) }, open);
    });
  return rows.length ? h("ul", { class: "host-list" }, ...rows) : h("p", { class: "hint" }, "Nothing here.");
}

/** Asks modules for the entries of a list's menu, once. Gives the listener that shows it. */
function menuOf(documentName: string, app: { collection: object }): (event: MouseEvent) => void {
  const entries: MenuEntry[] = [];
  tab.client.hooks.callAll(`get${documentName}ContextOptions`, app, entries);
  return (event) => {
    const row = (event.target as Element).closest<HTMLElement>("[data-entry-id]");
    if (row) showMenu(event, row, entries);
  };
}

/** A search box over whatever `content` draws. The header stays while the list is drawn again. */
function directory(label: string, content: (query: string) => HTMLElement[]) {
  const results = h("div", { class: "host-scroll" });
  const draw = (): void => redraw(results, ...content(search.value.trim().toLowerCase()));
  const search = h("input", { type: "search", "aria-label": `Search ${label}`, placeholder: "Search", input: draw });
  const header = h("div", { class: "directory-header" }, h("div", { class: "header-actions" }), search);
  draw();
  return { element: h("div", { class: "directory" }, header, results), draw };
}

export function worldDirectory(name: "Actor" | "Item" | "RollTable"): HTMLElement[] {
  const app = { collection: tab.client[COLLECTIONS[name]] as Collection<HostDocument> };
  const visible = () => app.collection.contents.filter((document) => document.visible);
  const { element, draw } = directory(`${name.toLowerCase()}s`, (query) => [listOf(visible(), query)]);
  element.addEventListener("contextmenu", menuOf(name, app));

  function render(): void {
    draw();
    tab.client.hooks.callAll(`render${name}Directory`, app, element);
  }

  let timer: ReturnType<typeof setTimeout>;
  onWrites([name], () => {
    clearTimeout(timer);
    timer = setTimeout(render, 50);
  });
  render();
  return [element];
}

export function packDirectory(label: string, packs: Pack[]): HTMLElement[] {
  const menus = new Map(packs.map((pack) => [pack, menuOf(pack.documentName, { collection: pack })]));
  const { element } = directory(label, (query) =>
    packs.map((pack) => {
      const { title, documentName, index } = pack;
      const entries = index.map(({ _id: id, uuid, name }) => ({ id, uuid, name, documentName }));
      const attributes = { "aria-label": title, contextmenu: menus.get(pack) };
      return h("section", attributes, h("h2", {}, title), listOf(entries, query));
    }),
  );
  return [element];
}
