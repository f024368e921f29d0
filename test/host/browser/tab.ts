import type { SeatActions } from "../actions";
import type { Client, Notice } from "../client/client";
import type { Globals } from "../client/globals";
import { messageOf } from "../common/data";
import { escapeHTML } from "../common/html";

export interface Manifest {
  id: string;
  title?: string;
  version: string;
  socket?: boolean;
  esmodules?: string[];
  styles?: (string | { src: string; layer?: string })[];
  languages?: { lang: string; path: string }[];
  packs?: { name: string; label: string; path?: string; type: string; system?: string }[];
}

/** What the page is served with. */
export interface Boot {
  seat: string;
  seats: string[];
  manifest: Manifest;
}

/** `window.standIn`: the handles that browser tests use. */
export interface TestHandles {
  notifications: Notice[];
  actions: SeatActions;
  scriptDice(faces: [face: number, sides: number][]): void;
  disconnect(): void;
}

/** A tab has one client, which is set before any window opens. */
export const tab = {} as { client: Client; globals: Globals; actions: SeatActions };

export const localize = (text: string): string => tab.globals.game.i18n.localize(text);

/** Runs what a click on the stand-in's own controls asks for, and shows a refusal as a notification. */
export function attempt(action: () => unknown): void {
  Promise.resolve()
    .then(action)
    .catch((error: unknown) => tab.client.notify("error", escapeHTML(messageOf(error))));
}

/** Calls back after any write to these kinds of document. */
export function onWrites(names: string[], listener: () => void): void {
  for (const name of names)
    for (const action of ["create", "update", "delete"]) tab.client.hooks.on(action + name, listener);
}
