import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createActions, type SeatActions } from "./actions";
import { Client, type Environment, type Notice } from "./client/client";
import { createGlobals, type Globals } from "./client/globals";
import { scriptDice } from "./client/roll";
import type { Data } from "./common/data";
import type { Generation, SystemId, ToClient, World } from "./common/protocol";
import { demoWorld } from "./demo";
import { Link } from "./link";
import { Server } from "./server/server";

export type { HostActor, HostUser } from "./client/actors";
export type { HostItem } from "./client/items";
export type { HostEffect } from "./client/effects";
export type { HostMessage } from "./client/messages";
export type { HostToken } from "./client/scenes";
export { idFor, type Data, type Source } from "./common/data";
export type { Generation, Globals, Notice, Server, SystemId, World };
export { demoWorld, Link };

const MODULE = { id: "make-and-mend", version: "0.0.0", socket: true };
const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface ServerOptions {
  system?: SystemId;
  generation?: Generation;
  /** Each part that is left out comes from the system's demo world. */
  world?: Partial<World>;
}

/** With `DND5E_VERSION=6`, a test that asks for dnd5e gets that version, which runs only on v14. */
export function createServer({ system: asked = "dnd5e", generation = 13, world }: ServerOptions = {}): Server {
  const system = asked === "dnd5e" && process.env.DND5E_VERSION === "6" ? "dnd5e-6" : asked;
  return new Server(system, system === "dnd5e-6" ? 14 : generation, { ...demoWorld(system), ...world });
}

export interface ConnectOptions {
  /** The module's language file, parsed. */
  language?: Data;
  lang?: string;
  link?: Link;
  /** Where `modules/make-and-mend/` is, for templates. The repository by default. */
  moduleDir?: string;
  /** Takes errors thrown by listeners. By default they become unhandled rejections, which fail the test run. */
  onError?: (error: unknown) => void;
}

/** One tab, with no DOM. */
export interface Seat {
  globals: Globals;
  notifications: Notice[];
  link: Link;
  /** What a user does through Foundry, the game system or another module. */
  actions: SeatActions;
  /** Call it before a module's script runs: there is then no `game.user` until `setup`. */
  boot(): void;
  /** Fires init, i18nInit, setup and ready. */
  start(): void;
  disconnect(): void;
  /** Makes the next dice show these faces, each given as `[face, sides]`. */
  scriptDice(...faces: [face: number, sides: number][]): void;
}

function headless(link: Link, notifications: Notice[], options: ConnectOptions): Environment {
  const stored = new Map<string, string>();
  const prefix = `modules/${MODULE.id}/`;
  return {
    transport: link,
    module: MODULE,
    language: options.language ?? {},
    lang: options.lang,
    storage: { getItem: (key) => stored.get(key) ?? null, setItem: (key, value) => stored.set(key, value) },
    // Reading synchronously keeps real I/O from racing fake timers.
    readTemplate: (path) =>
      path.startsWith(prefix)
        ? Promise.resolve().then(() => readFileSync(join(options.moduleDir ?? ROOT, path.slice(prefix.length)), "utf8"))
        : Promise.reject(new Error(`The template ${path} is outside the module.`)),
    notify: (notice) => notifications.push(notice),
    onError: options.onError ?? ((error) => void Promise.reject(error as Error)),
  };
}

export async function connect(server: Server, seat: string, options: ConnectOptions = {}): Promise<Seat> {
  const { link = new Link() } = options;
  const notifications: Notice[] = [];
  const client = await new Promise<Client>((resolve) => {
    let welcomed: Client | undefined;
    link.open(server, seat, (text) => {
      const packet = JSON.parse(text) as ToClient;
      if (packet.kind === "welcome") resolve((welcomed = new Client(packet, headless(link, notifications, options))));
      else welcomed?.receive(packet);
    });
  });
  void link.closed.then(() => client.socketEvents.callAll("disconnect"));
  return {
    globals: createGlobals(client),
    notifications,
    link,
    actions: createActions(client),
    boot: () => client.boot(),
    start: () => client.start(),
    disconnect: () => link.cut(),
    scriptDice: (...faces) => scriptDice(client.dice, faces),
  };
}
