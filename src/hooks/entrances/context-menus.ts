import { MODULE_ID } from "../../core/flags";
import { findActor } from "../../foundry/documents";
import { peek } from "../../foundry/entries";
import type { Directory } from "../../foundry/types/hooks";
import { actorEntrances, enter, itemEntrances, type Entrance } from "./entrances";

/** A menu is built once, and asks about each row as it is clicked. Its fields have other names on v14. */
export function menuEntries<Subject extends { uuid: string }>(
  entrances: Entrance<Subject>[],
  subjectOf: (row: HTMLElement) => Subject | undefined,
): object[] {
  return entrances.map((entrance) => {
    const { label } = entrance;
    const icon = `fa-solid fa-fw fa-${entrance.icon}`;
    function visible(row: HTMLElement): boolean {
      const subject = subjectOf(row);
      return subject !== undefined && entrance.appliesTo(subject);
    }
    function open(row: HTMLElement): void {
      const subject = subjectOf(row);
      if (subject) void enter(entrance, subject.uuid);
    }
    if (game.release.generation >= 14)
      return { label, icon, group: MODULE_ID, visible, onClick: (_event: Event, row: HTMLElement) => open(row) };
    return { name: label, icon: `<i class="${icon}"></i>`, group: MODULE_ID, condition: visible, callback: open };
  });
}

/** An import keeps its id, so a compendium's row must not be looked up in the world. Other packages' sheets have no collection. */
function uuidIn({ collection }: Partial<Directory>, row: HTMLElement): string {
  const listed = collection && "index" in collection ? collection.index : collection;
  return listed?.get(row.dataset.entryId ?? "")?.uuid ?? "";
}

/** The directories build their menus before `ready`. */
export function addContextMenus(): void {
  Hooks.on("getActorContextOptions", (directory, entries) => {
    entries.push(...menuEntries(actorEntrances(), (row) => findActor(uuidIn(directory, row))));
  });
  Hooks.on("getItemContextOptions", (directory, entries) => {
    entries.push(...menuEntries(itemEntrances(), (row) => peek(uuidIn(directory, row))));
  });
}
