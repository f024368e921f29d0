import { strict } from "../../common/strict";
import { localize, tab } from "../tab";

interface Binding {
  /** A `KeyboardEvent#code`. */
  key: string;
  modifiers?: string[];
}

interface Action {
  name: string;
  editable?: Binding[];
  /** True keeps the key from later actions. */
  onDown?(context: { event: KeyboardEvent }): unknown;
}

const MODIFIERS = ["Alt", "Control", "Shift"];

const actions = new Map<string, Action>();

function matches(event: KeyboardEvent, { key, modifiers = [] }: Binding): boolean {
  const held = (name: string) => event.getModifierState(name) || (name === "Control" && event.metaKey);
  return event.code === key && MODIFIERS.every((name) => held(name) === modifiers.includes(name));
}

function keydown(event: KeyboardEvent): void {
  if (event.repeat || (event.target as Element).closest("input, select, textarea, [contenteditable]")) return;
  const bound = [...actions.values()].filter(({ editable = [] }) => editable.some((key) => matches(event, key)));
  if (bound.some((action) => action.onDown?.({ event }) === true)) event.preventDefault();
}

/** Adds `game.keybindings`, which takes actions only during `init`. Keys that are typed into a field set off none. */
export function watchKeys(): void {
  let closed = false;
  function register(namespace: string, key: string, action: Action): void {
    if (closed) throw new Error("A keybinding must be registered during the init hook.");
    actions.set(`${namespace}.${key}`, action);
  }
  tab.client.hooks.once("setup", () => {
    closed = true;
    // There is no window that lists them, so this is where a missing language key shows.
    for (const { name } of actions.values()) localize(name);
  });
  Object.assign(tab.globals.game, { keybindings: strict("game.keybindings", { register }) });
  addEventListener("keydown", keydown);
}
