import type { HostDocument } from "../../client/document";
import { getSpeaker } from "../../client/messages";
import type { Pack } from "../../client/packs";
import { textAt } from "../../common/data";
import { button, draggable, h, icon, redraw } from "../dom";
import { onWrites, tab } from "../tab";

type Entry = Pick<HostDocument, "documentName" | "uuid" | "name">;

const SYMBOLS: Record<string, string> = { Actor: "user", Item: "suitcase", Macro: "code", JournalEntry: "book-open" };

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
      return h("li", { "data-uuid": entry.uuid, ...draggable(entry) }, open);
    });
  return rows.length ? h("ul", { class: "host-list" }, ...rows) : h("p", { class: "hint" }, "Nothing here.");
}

/** A search box over whatever `content` draws. */
function directory(label: string, watched: string[], content: (query: string) => HTMLElement[]): HTMLElement[] {
  const results = h("div", { class: "host-scroll" });
  const draw = (): void => redraw(results, ...content(search.value.trim().toLowerCase()));
  const search = h("input", { type: "search", "aria-label": `Search ${label}`, placeholder: "Search", input: draw });
  let timer: ReturnType<typeof setTimeout>;
  onWrites(watched, () => {
    clearTimeout(timer);
    timer = setTimeout(draw, 50);
  });
  draw();
  return [search, results];
}

export function worldDirectory(name: "Actor" | "Item"): HTMLElement[] {
  const collection = name === "Actor" ? tab.client.actors : tab.client.items;
  const visible = () => collection.contents.filter((document) => document.visible);
  return directory(`${name.toLowerCase()}s`, [name], (query) => [listOf(visible(), query)]);
}

export function packDirectory(label: string, packs: Pack[]): HTMLElement[] {
  return directory(label, [], (query) =>
    packs.map(({ title, documentName, index }) => {
      const entries = index.map(({ uuid, name }) => ({ uuid, name, documentName }));
      return h("section", { "aria-label": title }, h("h2", {}, title), listOf(entries, query));
    }),
  );
}
