import { HostActor } from "../../client/actors";
import { HostItem } from "../../client/items";
import type { HostDocument } from "../../client/document";
import { listAt, numberAt, textAt, type Data } from "../../common/data";
import { cleanHTML } from "../../common/html";
import { containerOf } from "../../systems/inventory";
import { counter, type Counter } from "../../systems/system";
import { button, draggable, field, h, iconButton, markup, type Child } from "../dom";
import { attempt, tab } from "../tab";
import { actorTools, itemTools } from "./sheet-tools";

export function getDragEventData(event: DragEvent): Data {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "") as Data;
  } catch {
    return {};
  }
}

export function takeDrop(target: HostDocument, event: DragEvent): void {
  const uuid = textAt(getDragEventData(event), "uuid");
  attempt(async () => {
    const item = await tab.globals.fromUuid(uuid);
    if (target instanceof HostActor && item instanceof HostItem) await tab.actions.dropItem(item, target);
  });
}

function counters(label: string, list: Counter[], editable: boolean): Child {
  const fields = list.map(({ label, value, set }) => {
    const change = () => attempt(() => set?.(Number(input.value)));
    const input: HTMLInputElement = h("input", { type: "number", value, readonly: !editable || !set, change });
    return field(label, input);
  });
  return list.length > 0 && h("div", { class: "host-counters", role: "group", "aria-label": label }, ...fields);
}

function controlsOf(item: HostItem): Child[] {
  const { sheets, actions } = tab.client.system;
  const equipped = sheets.equipped?.(item);
  const toggle = () => item.update(sheets.equipped?.(item)?.toggle ?? {});
  return [
    equipped && iconButton(`Equip ${item.name}`, "shield-halved", toggle, { "aria-pressed": String(equipped.value) }),
    iconButton(`Use ${item.name}`, "dice-d20", () => actions.use(item)),
    iconButton(`Delete ${item.name}`, "trash", () => item.delete()),
  ];
}

function rowsOf(items: HostItem[], container: string, depth = 0): HTMLElement[] {
  const holderOf = (item: HostItem) => items.find(({ id }) => id === containerOf(item))?.id ?? "";
  return items
    .filter((item) => holderOf(item) === container)
    .flatMap((item) => {
      const open = { class: "host-link", style: `margin-left: ${depth}rem` };
      const row = h(
        "tr",
        { "data-uuid": item.uuid, ...draggable(item) },
        h(
          "td",
          {},
          button(item.name, () => item.sheet?.render(true), open),
        ),
        h("td", {}, String(numberAt(item.system, "quantity"))),
        h("td", {}, priceOf(item)),
        h("td", {}, h("div", { class: "host-controls" }, ...(item.isOwner ? controlsOf(item) : []))),
      );
      return [row, ...rowsOf(items, item.id, depth + 1)];
    });
}

function actorBody(actor: HostActor): Child[] {
  const { sheets } = tab.client.system;
  const things = actor.items.filter(({ system }) => "quantity" in system);
  const headings = ["Item", "Quantity", "Price", "Actions"].map((heading) => h("th", { scope: "col" }, heading));
  return [
    counters("Statistics", sheets.stats(actor), actor.isOwner),
    counters("Purse", sheets.purse(actor), actor.isOwner),
    h(
      "table",
      { "aria-label": "Inventory" },
      h("thead", {}, h("tr", {}, ...headings)),
      h("tbody", {}, ...rowsOf(things, "")),
    ),
    ...actorTools(actor),
  ];
}

function priceOf(item: HostItem): string {
  const { system, user } = tab.client;
  return (system.disguise?.(item._source) && !user.isGM ? "?" : system.sheets.price(item)) || "none";
}

function itemBody(item: HostItem): Child[] {
  const { system, user } = tab.client;
  const details = system.disguise?.(item._source) && !user.isGM ? {} : system.sheets.details(item);
  const effects = item.effects.map(({ name }) => name).join(", ");
  const rows = Object.entries({ Type: item.type, Price: priceOf(item), ...details, Effects: effects });
  const quantity = counter(item, "Quantity", "system.quantity", numberAt(item.system, "quantity"));
  return [
    h("div", { class: "host-heading" }, h("img", { src: item.img, alt: "" }), h("h2", {}, item.name)),
    h("dl", {}, ...rows.flatMap(([term, value]) => (value ? [h("dt", {}, term), h("dd", {}, value)] : []))),
    counters("Stack", [quantity], item.isOwner && !item.pack),
    markup(cleanHTML(system.sheets.description(item))),
    ...itemTools(item),
  ];
}

function journalBody(journal: HostDocument): Child[] {
  return listAt(journal._source, "pages").flatMap((page) => [
    h("h2", {}, textAt(page, "name")),
    markup(cleanHTML(textAt(page, "text.content"))),
  ]);
}

export function sheetBody(document: HostDocument): Child[] {
  if (document instanceof HostActor) return actorBody(document);
  return document instanceof HostItem ? itemBody(document) : journalBody(document);
}
