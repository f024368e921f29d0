import { withWindows, type Windows } from "../../applications/load";
import { formulaIdOf, isModuleItem } from "../../domain/items/formula-id";
import { packOf } from "../../foundry/packs";
import { currentSystem } from "../../foundry/system";
import { t } from "../../foundry/words";
import type { ItemData } from "../../model/ports/world";

/** A way from an actor or an item to one of our windows. */
export interface Entrance<Subject> {
  name: string;
  label: string;
  icon: string;
  appliesTo(subject: Subject): boolean;
  open(all: Windows, uuid: string): unknown;
}

export function enter<Subject>({ open }: Entrance<Subject>, uuid: string): Promise<void> {
  return withWindows((all) => open(all, uuid));
}

function isProduct(item: ItemData): boolean {
  return currentSystem().facts(item)?.money === false && !isModuleItem(item);
}

/** A spell stands for its scroll. */
function isCraftable(item: ItemData): boolean {
  return isProduct(item) || currentSystem().products?.spell?.(item) !== undefined;
}

export function isCarried(item: ItemData): boolean {
  return isProduct(item) && item.actor !== null && !packOf(item.uuid);
}

export function actorEntrances(): Entrance<FoundryActor>[] {
  return [
    {
      name: "workshop",
      label: t("bench.button"),
      icon: "toolbox",
      appliesTo: (actor) => actor.isOwner && !actor.pack,
      open: (all, uuid) => all.openWorkshop(uuid),
    },
    {
      name: "harvest",
      label: t("places.harvest.button"),
      icon: "bone",
      appliesTo: (actor) => game.user.isGM && !actor.pack && !actor.hasPlayerOwner,
      open: (all, uuid) => all.openHarvest(uuid),
    },
  ];
}

export function itemEntrances(): Entrance<ItemData>[] {
  return [
    {
      name: "craft",
      label: t("rules.task.craft"),
      icon: "hammer",
      appliesTo: isCraftable,
      open: (all, item) => all.openCraft({ item }),
    },
    {
      name: "learn",
      label: t("formula.learn"),
      icon: "graduation-cap",
      appliesTo: (item) => formulaIdOf(item) !== undefined && item.actor !== null && !packOf(item.uuid),
      open: (all, item) => all.learnFrom(item),
    },
    {
      name: "condition",
      label: t("condition.button"),
      icon: "heart-crack",
      appliesTo: isCarried,
      open: (all, item) => all.openCondition(item),
    },
    {
      name: "blueprint",
      label: t("blueprint.button"),
      icon: "scroll",
      appliesTo: (item) => game.user.isGM && isProduct(item),
      open: (all, item) => all.openBlueprint(item),
    },
  ];
}
