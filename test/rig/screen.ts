import { decodeHTML } from "entities";
import * as v from "valibot";
import { flagOf } from "../../src/core/flags";
import { Card } from "../../src/model/records/card";
import type { HostMessage } from "../host";
import type { Player, Rig } from ".";
import { headlessApplications } from "./headless";

// What one seat has on its screen: the module's real windows and cards through their real templates, with no DOM.

type Windows = Awaited<ReturnType<Player["loadWindows"]>>;

/** Long enough for a window to work out its odds and draw again. */
const SETTLE_MS = 100;

export interface Screen {
  /** The title and markup of what `opener` opens, after each of the buttons named is pressed in turn, if it is there. */
  look(opener: (windows: Windows) => Promise<unknown>, ...buttons: string[]): Promise<string>;
  /** The messages in the chat log from the `from`th on, both as drawn and as they read with the module off. */
  chat(from?: number): Promise<string>;
}

/** Markup as it reads. */
export const wordsOf = (html: string) => decodeHTML(html.replace(/<[^>]+>|\u2060/g, " ")).replace(/\s+/g, " ");

export async function screenOf(rig: Rig, player: Player): Promise<Screen> {
  const { api, open } = headlessApplications(player);
  Object.assign(player.globals.foundry.applications, { api });
  const windows = await player.loadWindows();

  async function shown(): Promise<string[]> {
    await rig.clock.pass(SETTLE_MS);
    return [...open].map(({ title, html }) => `${title}\n${html}`);
  }

  const press = (label: string): boolean => [...open].some((window) => window.press(label));

  async function messageText(message: HostMessage): Promise<string> {
    const speaker = `${message.speaker.alias} (${message.rolls.length} rolls)`;
    const stored = flagOf(message._source, "card");
    if (!message.isContentVisible) return speaker;
    const card = typeof stored === "string" ? v.parse(Card, JSON.parse(stored)) : undefined;
    if (!card || !windows.isDrawn(message as never, card)) return `${speaker}\n${message.content}`;
    const html = await windows.cardMarkup(card, message as never);
    return `${speaker}\n${message.content}\n${html}`;
  }

  return {
    async look(opener, ...buttons) {
      await rig.clock.settle(opener(windows));
      const seen = await shown();
      for (const label of buttons) if (press(label)) seen.push(...(await shown()));
      for (const window of [...open]) await window.close({ submitted: true });
      return seen.join("\n");
    },
    async chat(from = 0) {
      const messages = player.globals.game.messages.contents.slice(from).filter(({ visible }) => visible);
      return (await Promise.all(messages.map(messageText))).join("\n");
    },
  };
}

export async function setRollMode(player: Player, mode: "public" | "gm" | "blind" | "self"): Promise<void> {
  const { settings, release } = player.globals.game;
  if (release.generation >= 14) await settings.set("core", "messageMode", mode);
  else await settings.set("core", "rollMode", `${mode}roll`);
}

/** What a player reads in a character's Craft dialog and Workshop. */
export async function windowsOf(rig: Rig, player: Player, actor: string) {
  const screen = await screenOf(rig, player);
  return {
    screen,
    dialog: async (jobInput: object, ...buttons: string[]) =>
      wordsOf(await screen.look((windows) => windows.openCraft(jobInput as never, actor), ...buttons)),
    workshop: async (...buttons: string[]) =>
      wordsOf(await screen.look((windows) => windows.openWorkshop(actor), ...buttons)),
  };
}
