import type { HostActor } from "../../client/actors";
import type { HostItem } from "../../client/items";
import { enchantmentsOf } from "../../systems/dnd5e/enchant";
import { isPolymorphed } from "../../systems/dnd5e/transform";
import { button, field, h, options, type Child } from "../dom";
import { tab } from "../tab";

type Choice = [label: string, action: () => unknown];

const row = (...children: Child[]) => children.some(Boolean) && h("div", { class: "host-row host-tools" }, ...children);

/** A list, and the button that does what is chosen in it. */
function chooser(label: string, press: string, choices: Choice[]): Child {
  if (!choices.length) return false;
  const list = h("select", {}, ...options(choices.map(([text], index) => [String(index), text])));
  const act = button(press, () => choices[list.selectedIndex]?.[1]());
  return row(field(label, list), act);
}

function enchantments(item: HostItem): Choice[] {
  const templates = [...(item.actor?.items ?? []), ...tab.client.items].filter((other) => other.visible);
  return templates.flatMap((template) =>
    enchantmentsOf(template).map((name): Choice => [name, () => tab.actions.enchant(template, item, name)]),
  );
}

function holders(item: HostItem): Choice[] {
  const others = item.actor?.items.filter((other) => other !== item && "subitems" in other.system) ?? [];
  return others.map((holder) => [holder.name, () => tab.actions.attachItem(item, holder)]);
}

function receivers(item: HostItem): Choice[] {
  const others = item.actor ? tab.client.actors.filter((actor) => actor.isOwner && actor !== item.actor) : [];
  return others.map((actor) => [actor.name, () => tab.actions.pileTransfer(item, actor)]);
}

/** What Foundry, the system and Item Piles offer in menus and dialogs of their own. */
export function itemTools(item: HostItem): Child[] {
  const { client, actions } = tab;
  const mayCreate = client.user.can("ITEM_CREATE");
  if (item.pack) return [row(mayCreate && button("Import", () => actions.importItem(item)))];
  if (!item.isOwner) return [];
  return [
    client.system.id === "dnd5e" && chooser("Enchantment", "Enchant", enchantments(item)),
    chooser("Holder", "Attach", holders(item)),
    chooser("Item Piles", "Transfer", receivers(item)),
    row((item.isEmbedded || mayCreate) && button("Duplicate", () => actions.duplicateItem(item))),
  ];
}

export function actorTools(actor: HostActor): Child[] {
  const { client, actions } = tab;
  if (client.system.id !== "dnd5e" || !actor.isOwner || !actor.system.attributes) return [];
  const show = (shaped: HostActor) => shaped.sheet?.render(true);
  if (isPolymorphed(actor)) return [row(button("Restore Transformation", () => actions.revertForm(actor).then(show)))];
  const forms = client.actors.filter(({ type, visible, id }) => type === "npc" && visible && id !== actor.id);
  const choices = forms.map((form): Choice => [form.name, () => actions.transform(actor, form).then(show)]);
  return [chooser("Wild Shape", "Transform", choices)];
}
